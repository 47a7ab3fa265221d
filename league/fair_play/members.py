"""What the dealers know of a member: how they came, whom they play with, and the dealers' notes."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Count, F, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.exceptions import Conflict, Forbidden
from games.moderation.permissions import require_dealer
from games.tables.models import HIDES_NAMES, Occupancy, Table
from league.fair_play import reports, separations
from league.fair_play.models import Arrival, Finding, Note, Report, Sighting

MAX_NOTES = 100
MAX_COMPANIONS = 8


def record_arrival(member: User, dealer_id: int) -> None:
    Arrival.objects.update_or_create(member=member, defaults={"invited_by_id": dealer_id})


def find_inviter(member: User) -> User | None:
    arrival = Arrival.objects.filter(member=member).select_related("invited_by").first()
    return arrival.invited_by if arrival else None


def list_games(member: User) -> QuerySet[Table]:
    """The public ones that were dealt, with other people, and whose players are known."""
    dealt = Table.objects.filter(occupancies__user=member, dealt_at__isnull=False)
    return dealt.filter(is_practice=False, private=False).exclude(HIDES_NAMES)


def list_companions(member: User) -> QuerySet[Occupancy, dict[str, Any]]:
    """Those with whom they have shared most games."""
    # Read first: PostgreSQL plans it badly as a subquery while its statistics are stale.
    games = [*list_games(member).values_list("pk", flat=True)]
    seats = Occupancy.objects.filter(table__in=games, bot_level="")
    others = seats.exclude(user=member).values(
        name=F("user__username"), number=F("user__gambler_number")
    )
    counted = others.annotate(games=Count("pk"), ranked=Count("pk", filter=Q(table__ranked=True)))
    return counted.order_by("-games", "number")[:MAX_COMPANIONS]


def add_note(dealer: User, member: User, text: str) -> None:
    require_dealer(dealer)
    if dealer == member:
        raise Forbidden(_("Notes on you are for the other dealers."), "involved")
    if Note.objects.filter(member=member).count() >= MAX_NOTES:
        full = _("A member can have %d notes. Remove an old one first.")
        raise Conflict(full % MAX_NOTES, "too_many_notes")
    Note.objects.create(member=member, dealer=dealer, at=timezone.now(), text=text)


def remove_note(dealer: User, member: User, note_id: int) -> None:
    require_dealer(dealer)
    Note.objects.filter(pk=note_id, member=member).exclude(member=dealer).delete()


def export_member(member: User) -> dict[str, Iterable[Any]]:
    """For their download. What others have said of them in confidence is not theirs to read."""
    inviter = find_inviter(member)
    return {
        "invited_by": [inviter.username] if inviter else [],
        "kept_apart_from": [other.username for other in separations.list_kept_from(member)],
        "browsers": Sighting.objects.filter(member=member).order_by("pk").values("day"),
        "reports": [
            {
                "at": each.at,
                "about": each.alias or each.member.username,
                "table": each.table_id,
                **{name: getattr(each, name) for name in ("text", "state", "answer")},
            }
            for each in reports.list_own(member)
        ],
    }


def forget_member(member: User) -> None:
    """A report that knew them by an alias stays, since its going would tell who that was."""
    for model in (Arrival, Note, Sighting):
        model.objects.filter(member=member).delete()
    reports.delete_reports(Report.objects.filter(Q(reporter=member) | Q(member=member, alias="")))
    Finding.objects.filter(Q(player=member) | Q(other=member)).delete()
    separations.list_separations(member).delete()
