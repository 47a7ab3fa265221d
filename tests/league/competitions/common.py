from datetime import timedelta

from django.utils import timezone

from league.competitions import mending, planning
from league.competitions.jobs import hold_cups
from league.competitions.models import Cup, Deal
from league.competitions.planning import Entry, Rules
from league.competitions.stages import build_stage
from tests.dealing import LIARS_CLUE, Dealt
from tests.league.nights.common import crowd
from tests.league.standings.common import imported

DAY = timedelta(days=1)


def stage(game=LIARS_CLUE, size=4, advancing=0, options=None):
    return build_stage(game, options or {}, size, advancing)


def seeds(count):
    """Members in the order of the standings."""
    players = crowd(count)
    for rank, player in enumerate(players):
        imported(player, 1000 - 20 * rank)
    return players


def set_up(dealer, members, name="Spring Cup", limit=None, final=None, **rules):
    entry = Entry(name, timezone.now() + DAY, limit=limit)
    return planning.create_cup(dealer, entry, Rules(final or stage(), **rules), members)


def begin(dealer, members, **terms):
    cup = set_up(dealer, members, **terms)
    mending.deal_now(dealer, cup.pk)
    hold_cups()
    return fresh(cup)


def fresh(cup):
    return Cup.objects.get(pk=cup.pk)


def wait(clock, time=DAY):
    """The job runs now, and after that time."""
    hold_cups()
    clock.shift(time)
    hold_cups()


def tables(cup):
    """Those in play, in order."""
    deals = Deal.objects.filter(heat__round__cup=cup, table__status="running")
    return [Dealt(each.table_id) for each in deals.order_by("heat__number")]


def seating(cup):
    return [{*table.players} for table in tables(cup)]


def field(cup):
    """Of the latest round, the top seed first."""
    berths = cup.latest_round.berths.order_by("entrant__seed")
    return [each.entrant.member for each in berths]


def win(cup, *winners):
    for table in tables(cup):
        for winner in {*winners} & {*table.players}:
            table.guess(table.players.index(winner))
    hold_cups()


def all_guess_wrong(table):
    for seat in range(4):
        if table.table.is_running:
            table.guess(seat, right=False)
    assert table.table.result.winners == ()
