from datetime import UTC, date, datetime

import pytest

from games.exceptions import Conflict, Illegal
from games.moderation.models import DeskEntry, HouseRules
from games.notices.models import Notice
from league.standings import ledger, seasons
from league.standings.models import Season
from league.standings.scope import Scope
from league.transfer import personal_data
from tests.dealing import LIARS_CLUE, deal, won_by
from tests.league.standings.common import (
    APRIL,
    MARCH,
    as_dealers,
    chips,
    imported,
    march,
    night_won_by,
    noon,
    take_back,
)
from tests.refusals import refused

pytestmark = pytest.mark.django_db


def table_of(season):
    return [
        (line.rank, line.username, line.chips, line.games, line.wins, line.average_place)
        for line in ledger.list_title_race(Scope(season))
    ]


@pytest.mark.parametrize(
    ("name", "first", "last", "refusal"),
    [
        ("Next", date(2030, 3, 31), date(2030, 4, 9), Conflict),
        ("Before", date(2030, 2, 1), date(2030, 3, 1), Conflict),
        ("Around", date(2030, 1, 1), date(2030, 12, 1), Conflict),
        (" MARCH ", *APRIL, Conflict),
        ("Backwards", *reversed(APRIL), Illegal),
        ("For ever", APRIL[0], date.max, Illegal),
        ("\u200d", *APRIL, Illegal),
        ("x" * 61, *APRIL, Illegal),
    ],
)
def test_a_season_needs_a_name_and_days_of_its_own(name, first, last, refusal):
    march()
    with pytest.raises(refusal):
        seasons.create_season(None, name, first, last)
    assert Season.objects.count() == DeskEntry.objects.count() == 1


def test_every_season_gets_a_slug_which_outlasts_its_name():
    first, second = (
        seasons.create_season(None, "♠", *MARCH),
        seasons.create_season(None, "♥", *APRIL),
    )
    second = seasons.edit_season(None, second, "Spring", *APRIL)
    assert (first.slug, second.slug) == ("season", "season-2")
    assert Scope.named("season-2", None).season == Scope.named("SPRING", None).season == second


def test_a_table_belongs_to_the_season_of_its_deal(cast, clock):
    first, second = march(), seasons.create_season(None, "April", *APRIL)
    clock.move_to(noon(3, 31))
    table = as_dealers(deal(cast[:4], LIARS_CLUE))
    clock.move_to(noon(4, 1).replace(hour=1))
    table.guess(table.players.index(cast[0]))
    assert (chips(first), chips(second)) == ({"Ada": 5}, {})


def test_a_season_begins_at_the_leagues_midnight(cast):
    HouseRules.objects.create(pk=1, time_zone="Asia/Tokyo")
    first, second = march(), seasons.create_season(None, "April", *APRIL)
    imported(cast[0], 1, datetime(2030, 3, 31, 14, 59, 59, 999999, UTC))
    imported(cast[0], 2, datetime(2030, 3, 31, 15, tzinfo=UTC))
    assert (chips(first), chips(second)) == ({"Ada": 1}, {"Ada": 2})


def test_a_named_season_overrules_the_day_and_a_reversal_follows(cast):
    first, second = march(), seasons.create_season(None, "April", *APRIL)
    imported(cast[0], 3, season=second)
    assert (chips(first), chips(second)) == ({}, {"Ada": 3})
    take_back()
    assert chips(first) == chips(second) == {}
    with pytest.raises(Conflict):
        seasons.remove_season(None, second)


def test_members_own_tables_count_only_if_the_season_says_so(cast):
    season = march()
    won_by(cast[0], cast[:4])
    night_won_by(cast[1], cast[:4])
    take_back(table=won_by(cast[2], cast[:4]).id)
    assert chips(season) == {"Ben": 5}
    season = seasons.edit_season(None, season, "March", *MARCH, counts_all_ranked=True)
    assert chips(season) == chips() == {"Ada": 5, "Ben": 5}


def test_wins_and_then_average_place_decide_the_rank_and_the_title(cast):
    season, (ada, ben, cleo, dev, _eve) = march(), cast
    imported(ada, 5)
    for player, places in {ben: (1, 4), cleo: (1, 2), dev: (2,)}.items():
        imported(player, 5)
        for place in places:
            imported(player, 0, place=place, won=place == 1)
    assert table_of(season) == [
        (1, "Cleo", 5, 2, 1, 1.5),
        (2, "Ben", 5, 2, 1, 2.5),
        (3, "Dev", 5, 1, 0, 2),
        (4, "Ada", 5, 0, 0, None),
    ]
    race = ledger.list_title_race(Scope(season))
    assert [race[start:][0].rank for start in range(4)] == [1, 2, 3, 4]
    assert [*seasons.close_season(None, season, early=True).champions.all()] == [cleo]


def test_a_title_is_shared_by_equals_and_needs_a_chip(cast):
    scope = Scope(march())
    imported(cast[2], 0)
    assert ledger.find_leaders(scope) == []
    night_won_by(cast[0], cast[:4])
    night_won_by(cast[1], cast[:4])
    assert [line.username for line in ledger.find_leaders(scope)] == ["Ada", "Ben"]


def test_a_final_table_stays_whatever_happens_later(cast, clock):
    season = march()
    take_back(table=night_won_by(cast[3], cast[1:]).id)
    night_won_by(cast[0], cast[:4])
    clock.move_to(noon(4, 1))
    season = seasons.close_season(None, season)
    losers = [(2, name, 0, 1, 0, 2) for name in ("Ben", "Cleo", "Dev")]
    assert table_of(season) == [(1, "Ada", 5, 1, 1, 1), *losers]
    assert Notice.objects.filter(path="/standings/?season=march").count() == 4

    take_back()
    imported(cast[1], 50, noon(3, 9), season=season)
    HouseRules.objects.create(pk=1, time_zone="Pacific/Kiritimati")
    personal_data.delete_member(cast[0])
    assert table_of(season) == [(1, "#01", 5, 1, 1, 1), *losers]
    assert (chips(season, LIARS_CLUE), chips()) == ({"#01": 5}, {"Ben": 50})
    for change in (
        seasons.close_season,
        seasons.remove_season,
        lambda *it: seasons.edit_season(*it, "May", *APRIL),
    ):
        with pytest.raises(Conflict):
            change(None, season)


def test_closing_waits_for_the_last_day_and_the_last_table(cast, clock):
    season = march()
    clock.move_to(noon(3, 31))
    table = as_dealers(deal(cast[:4], LIARS_CLUE))
    deal(cast[:3])
    with refused(Conflict, "too_early"):
        seasons.close_season(None, season)
    clock.move_to(noon(4, 1).replace(hour=1))
    with refused(Conflict, "tables_in_play"):
        seasons.close_season(None, season)
    table.guess(table.players.index(cast[0]))
    assert chips(seasons.close_season(None, season)) == {"Ada": 5}


def test_closing_early_frees_the_days_that_were_left():
    assert seasons.close_season(None, march(), early=True).ends_on == date(2030, 3, 4)
    following = seasons.create_season(None, "The rest", date(2030, 3, 5), MARCH[1])
    with refused(Conflict, "not_begun"):
        seasons.close_season(None, following, early=True)


def test_a_season_with_a_long_name_in_another_script_closes(cast, client):
    season = seasons.create_season(None, "Весенний чемпионат клуба любителей блефа", *MARCH)
    imported(cast[0], 5)
    seasons.close_season(None, season, early=True)
    path = Notice.objects.get().path
    assert len(path) <= Notice._meta.get_field("path").max_length
    assert season.name in client.get(path).text
