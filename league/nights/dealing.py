"""Dealing a night: the draw is made with no lock held, and its tables follow a few at a time."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain

from django.db import InterfaceError, OperationalError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.engine.phrases import phrase
from games.exceptions import ActionError, Conflict
from games.locking import Lock, lock_rows
from games.moderation.models import Work
from games.moderation.work import Draft, Outdated
from games.tables import plugins
from games.tables.actions import opening, seating
from games.tables.models import Pace, Table
from league.fair_play import separations
from league.nights import notifications, substitutes
from league.nights.line_up import LineUp, build_line_up, find_host, read_draw_terms
from league.nights.locks import lock_night
from league.nights.models import LeftOut, Night, SignUp

SEAT_COST = 12


def deal_night(night: Night) -> None:
    """Raises `Outdated` if a dealer or another worker has come first."""
    draft, terms = Draft(night.lane, None), read_draw_terms(night)
    refusals = _find_refusals(night, notifications.list_signed_up(night))
    drawn = build_line_up(night, refused=refusals)
    tables = [[each.member_id for each in table] for table in drawn.tables if table]
    draft.add(deal_tables, tables, SEAT_COST * night.table_size, night_id=night.pk)
    with draft.begin(phrase("Dealing a league night")), lock_night(night.pk) as night:
        if read_draw_terms(night) != terms:
            raise Outdated
        _store_left_out(night, drawn, refusals)
        if plugins.list_playable()[night.game].has_host:
            # Or they would wait as a substitute, for seats that they can never take.
            night.sign_ups.filter(member=find_host(night)).update(confirmed_at=None)
        night.status, night.closes_at, night.fault = Night.Status.DEALT, timezone.now(), ""
        night.save()
        everyone = [*night.sign_ups.values_list("member", flat=True)]
        draft.add(tell_left_out, everyone, night_id=night.pk)


def deal_tables(work: Work, tables: list[list[int]], night_id: int) -> None:
    """A fault in the first step undoes the deal. After it, a table's players are left out."""
    with lock_night(night_id) as night:
        for members in tables:
            try:
                with transaction.atomic():
                    _deal_table(night, members)
            except (InterfaceError, OperationalError):
                raise
            except Exception as error:
                if not work.done:
                    raise
                _give_up_table(night, members, error)


def tell_left_out(_work: Work, members: list[int], night_id: int) -> None:
    night = Night.objects.get(pk=night_id)
    unseated = night.sign_ups.filter(member__in=members).exclude(left_out="")
    alike = defaultdict(list)
    for each in unseated.select_related("member"):
        alike[each.left_out, each.refusal, each.confirmed_at is None].append(each)
    for entries in alike.values():
        why = notifications.explain_left_out(entries[0])
        sentence = phrase("About {night}: {why}", night=notifications.name_night(night), why=why)
        notifications.notify_members(night, [each.member for each in entries], "left-out", sentence)


def _store_left_out(night: Night, drawn: LineUp, refusals: dict[int, str]) -> None:
    reasons = defaultdict(list)
    for each in drawn.left_out:
        refusal = refusals.get(each.member_id, "") if each.left_out == LeftOut.REFUSED else ""
        reasons[each.left_out, refusal].append(each.pk)
    # Whoever confirmed while the draw was being made waits as a substitute.
    late = night.sign_ups.exclude(pk__in=[each.pk for each in chain(*drawn.tables)])
    late.update(left_out=LeftOut.NO_ROOM)
    for (reason, refusal), ids in reasons.items():
        SignUp.objects.filter(pk__in=ids).update(left_out=reason, refusal=refusal)
    confirmed = late.filter(left_out=LeftOut.UNANSWERED).exclude(confirmed_at=None)
    confirmed.update(left_out=LeftOut.NO_ROOM)


def _deal_table(night: Night, drawn: list[int]) -> None:
    """Someone may have withdrawn since the draw, or can sit no more. A substitute stands in."""
    players = _admit(
        night, [*night.sign_ups.filter(member__in=drawn).values_list("member", flat=True)]
    )
    players = _drop_separated(night, players)
    if len(players) < len(drawn):
        for each in substitutes.list_substitutes(night):
            if len(players) < len(drawn) and each.left_out == LeftOut.NO_ROOM:
                players = _drop_separated(night, players + _admit(night, [each.member_id]))
    ruleset = plugins.list_playable()[night.game]
    legal = ruleset.seat_counts_for(ruleset.read_options(night.options))
    seats = max((size for size in legal if size <= len(players)), default=0)
    night.sign_ups.filter(member__in=players[seats:]).update(left_out=LeftOut.NO_ROOM)
    if seats:
        table = opening.open_table(
            _require_host(night),
            night.game,
            seats,
            Pace(night.pace),
            ranked=True,
            prizes=night.prizes and night.prizes[:seats],
            options=night.options,
            by_dealer=True,
            anonymous=night.anonymous,
            people_only=night.people_only,
            players=players[:seats],
        )
        night.tables.add(table)
        night.sign_ups.filter(member__in=players[:seats]).update(table=table, left_out="")


def _admit(night: Night, ids: list[int]) -> list[User]:
    """Those who can sit, locked so that it stays true. The others are left out."""
    members = [*lock_rows(Lock.MEMBER, User.objects.filter(pk__in=ids))]
    refusals = _find_refusals(night, members)
    for member, refusal in refusals.items():
        night.sign_ups.filter(member=member).update(left_out=LeftOut.REFUSED, refusal=refusal)
    return [member for member in members if member.pk not in refusals]


def _drop_separated(night: Night, players: list[User]) -> list[User]:
    """Of a pair that the draw did not know of, the later waits as a substitute."""
    ids = [player.pk for player in players]
    later = {max(pair, key=ids.index) for pair in separations.find_pairs(ids)}
    night.sign_ups.filter(member__in=later).update(left_out=LeftOut.NO_ROOM)
    return [player for player in players if player.pk not in later]


def _find_refusals(night: Night, members: Sequence[User]) -> dict[int, str]:
    trial, refusals = Table(host=_require_host(night), ranked=True, by_dealer=True), {}
    ruleset = plugins.list_playable().get(night.game)
    for member in members:
        if ruleset and ruleset.has_host and member == trial.host:
            refusals[member.pk] = _("You host this night’s tables, and a host takes no seat.")
            continue
        try:
            seating.check_admission(trial, member)
        except ActionError as refusal:
            refusals[member.pk] = str(refusal)
    return refusals


def _require_host(night: Night) -> User:
    host = find_host(night)
    if host is None:
        raise Conflict(_("The league has no dealer to host the tables."), "no_dealer")
    return host


def _give_up_table(night: Night, members: list[int], error: Exception) -> None:
    refusal = _("Your table could not be dealt.")
    night.sign_ups.filter(member__in=members).update(left_out=LeftOut.REFUSED, refusal=refusal)
    sentence = phrase(
        "The site could not deal a table of {night}: {fault}",
        night=notifications.name_night(night),
        fault=notifications.report_fault(night, error),
    )
    notifications.notify_members(night, User.objects.dealers(), "failed", sentence)
