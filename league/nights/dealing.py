"""Seating a night and dealing its tables, in the caller's transaction and under its lock."""

from django.db import transaction
from django.db.models import Case, When
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.engine.phrases import phrase
from games.exceptions import ActionError, Conflict
from games.locking import Lock, lock_rows
from games.tables.actions import opening, seating
from games.tables.locks import LockedTable
from games.tables.models import Pace, Table
from league.nights import notifications
from league.nights.line_up import build_line_up
from league.nights.models import LeftOut, Night, SignUp


def deal_night(night: Night) -> None:
    own_first = Case(When(pk=night.host_id, then=0), default=1)
    host = User.objects.dealers().order_by(own_first, "pk").first()
    if host is None:
        raise Conflict(_("The league has no dealer to host the tables."), "no_dealer")
    refusals = _find_refusals(night, host)
    drawn = build_line_up(night, refused=refusals)
    seated = []
    for entries in filter(None, drawn.tables):
        table = _open_table(night, host, len(entries), [each.member for each in entries])
        night.tables.add(table)
        for each in entries:
            each.table = table
        seated += entries
    name = notifications.name_night(night)
    for each in drawn.left_out:
        if each.left_out == LeftOut.REFUSED:
            each.refusal = refusals.get(each.member_id, "")
        sentence = phrase(
            "About {night}: {why}", night=name, why=notifications.explain_left_out(each)
        )
        notifications.notify_members(night, [each.member], "left-out", sentence)
    SignUp.objects.bulk_update([*seated, *drawn.left_out], ["table", "left_out", "refusal"])
    night.status, night.closes_at, night.fault = Night.Status.DEALT, timezone.now(), ""
    night.save()


def _find_refusals(night: Night, host: User) -> dict[int, str]:
    """Tries each member at a table that is then undone, so that the draw knows who can sit."""
    signed_up = User.objects.filter(pk__in=night.sign_ups.values("member"))
    # Their locks keep the answers true until the deal is committed.
    members, refusals = [*lock_rows(Lock.MEMBER, signed_up)], {}
    with transaction.atomic():
        trial = _open_table(night, host, night.table_size, [])
        for member in members:
            try:
                seating.seat_member(LockedTable(trial, timezone.now()), member)
            except ActionError as refusal:
                refusals[member.pk] = str(refusal)
        transaction.set_rollback(True)
    return refusals


def _open_table(night: Night, host: User, seats: int, players: list[User]) -> Table:
    return opening.open_table(
        host,
        night.game,
        seats,
        Pace(night.pace),
        ranked=True,
        options=night.options,
        by_dealer=True,
        players=players,
    )
