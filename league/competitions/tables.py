"""What a cup does inside a transaction of one of its tables, where it may not lock itself."""

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.engine.phrases import phrase
from games.exceptions import Forbidden
from games.notices import outbox
from games.tables.models import Occupancy, Table
from league.competitions import reserves
from league.competitions.models import Berth, Cup, Deal
from league.standings.models import Season


def find_deal(table: Table) -> Deal | None:
    """Only a dealer's reserved table costs a query."""
    if not (table.by_dealer and table.is_reserved and table.dealt_at):
        return None
    return Deal.objects.filter(table=table).select_related("heat__round__cup__season").first()


def find_season(table: Table) -> Season | None:
    """A play-off belongs to its closed season, and so adds to no other's table."""
    deal = find_deal(table)
    return deal.heat.round.cup.season if deal else None


def report_end(table: Table) -> None:
    """It has a result, or is void. The job does the rest."""
    if deal := find_deal(table):
        Deal.objects.filter(pk=deal.pk).update(is_news=True)


def refuse_second_seat(member: User, table: Table) -> None:
    if deal := _find_live_deal(table):
        berths = Berth.objects.filter(round=deal.heat.round)
        if berths.filter(entrant__member=member).exists():
            raise Forbidden(
                _("%s is in this round already, and cannot take a second seat.") % member.username,
                "second_seat",
            )


def list_substitutes(table: Table) -> list[User] | None:
    """The reserves, who may take a seat on offer. None if it is no cup's table."""
    deal = _find_live_deal(table)
    return [each.member for each in reserves.list_reserves(deal.heat.round)] if deal else None


def notify_of_free_seat(table: Table, offer: Occupancy) -> None:
    """Once a day for each player's offer."""
    sentence = phrase(
        "A seat has come free at {table}. The first reserve to take it plays.", table=table.name
    )
    key = f"cup-seat-{offer.pk}-{timezone.now().date()}"
    outbox.notify(list_substitutes(table) or (), key, sentence, table.get_absolute_url())


def hand_over_berth(table: Table, substitute: Occupancy) -> None:
    """The substitute plays on in the cup, and the leaver is out. A bot cannot go through."""
    deal = _find_live_deal(table)
    berth = deal and deal.heat.berths.filter(seat=substitute.seat).first()
    if deal and berth:
        reserves.strike_out(berth.entrant)
        if not substitute.bot_level:
            cup = deal.heat.round.cup
            reserves.hand_over_berth(berth, reserves.enter_late(cup, substitute.user))


def _find_live_deal(table: Table) -> Deal | None:
    deal = find_deal(table)
    return deal if deal and deal.heat.round.cup.status == Cup.Status.RUNNING else None
