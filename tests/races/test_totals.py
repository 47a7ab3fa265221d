"""Each of two writers adds up a player's totals, and must not miss the other's rows."""

from functools import partial

import pytest
from django.db import IntegrityError

from games.tables.faults import Broken
from league.standings import seasons
from league.standings.models import Season, Total
from tests.dealing import LIARS_CLUE, deal
from tests.league.standings.common import MARCH, as_dealers, chips
from tests.races.racing import before_calling, race


def win(table, player):
    try:
        table.guess(table.players.index(player))
    except (IntegrityError, Broken):
        return "clash"


def having_counted(halt):
    return before_calling(Total.objects, "bulk_create")(halt)


class TestTwoGamesOfTheSamePlayersEndAtOnce:
    @pytest.fixture
    def racers(self, cast):
        tables = deal(cast[:4], LIARS_CLUE), deal(cast[3::-1], LIARS_CLUE)
        return [partial(win, table, cast[0]) for table in tables]

    def test_both_are_counted(self, racers):
        assert race(*racers, stop=having_counted).second_waited
        assert chips() == {"Ada": 10}

    def test_without_the_lock_only_the_constraint_stops_a_wrong_total(self, racers):
        assert race(*racers, stop=having_counted, locks=False).first == "clash"


def test_a_season_that_is_added_as_a_game_ends_counts_it(cast):
    ending = partial(win, as_dealers(deal(cast[:4], LIARS_CLUE)), cast[0])
    adding = partial(seasons.create_season, None, "March", *MARCH)
    assert race(ending, adding, stop=having_counted).second_waited
    assert chips(Season.objects.get()) == {"Ada": 5}
