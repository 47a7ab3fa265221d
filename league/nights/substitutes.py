"""Those who confirmed for a night and got no seat."""

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.engine.phrases import phrase
from games.exceptions import Forbidden
from games.notices import outbox
from games.tables.models import Occupancy, Status, Table
from league.nights import absences, notifications
from league.nights.line_up import may_play, sort_by_priority
from league.nights.models import Night, SignUp


def list_substitutes(night: Night) -> list[SignUp]:
    """By priority, without those who are away today, suspended, or have since had a seat there."""
    have_sat = Occupancy.objects.filter(table__in=night.tables.all()).values("user")
    unseated = night.sign_ups.exclude(left_out="").exclude(confirmed_at=None)
    entries = sort_by_priority(
        night, unseated.exclude(member__in=have_sat).select_related("member")
    )
    absent = absences.find_absent_within(timezone.now(), 1, (each.member for each in entries))
    return [each for each in entries if may_play(each.member) and each.member_id not in absent]


def refuse_second_seat(member: User, table: Table) -> None:
    """A night gives a member one game that counts. The caller holds the member's lock."""
    if not table.by_dealer or table.dealt_at is None:
        return
    nights = Night.objects.filter(tables=table).values("pk")
    siblings = Night.tables.through.objects.filter(night__in=nights).values("table")
    seats = Occupancy.objects.filter(user=member, table__in=siblings)
    if seats.exclude(table__status=Status.VOID).exists():
        raise Forbidden(
            _("%s has had a seat at this league night, and cannot take a second.")
            % member.username,
            "second_seat",
        )


def notify_of_free_seat(table: Table) -> None:
    """Once a day for each player's offer, however often they take it back and make it again."""
    offers = table.occupancies.filter(is_on_offer=True).values_list("pk", flat=True)
    for night in Night.objects.filter(tables=table):
        sentence = phrase(
            "A seat has come free at a table of {night}. The first to take it plays.",
            night=notifications.name_night(night),
        )
        members = [each.member for each in list_substitutes(night)]
        for offer in offers:
            key = f"night-seat-{offer}-{timezone.now().date()}"
            outbox.notify(members, key, sentence, table.get_absolute_url())
