from datetime import date

import pytest

from games.exceptions import Conflict
from games.moderation.tables import void_table
from league.competitions import entries, mending
from league.competitions.jobs import hold_cups
from league.competitions.models import Cup
from league.standings import seasons
from league.standings.models import Season
from league.standings.seasons import Title
from tests.dealing import DOUBLE_BLUFF, LIARS_CLUE, deal
from tests.league.competitions.common import field, seeds, tables, wait, win
from tests.league.nights.common import told
from tests.league.standings.common import (
    APRIL,
    MARCH,
    as_dealers,
    chips,
    march,
    night_won_by,
    noon,
)
from tests.refusals import refused


@pytest.fixture
def season(dealer):
    return march(title=Title("play-offs", 4))


def test_the_season_closes_itself_and_its_play_offs_pay_into_no_season(season, clock):
    p, april = seeds(6), seasons.create_season(None, "April", *APRIL)
    night_won_by(p[0], p[:4])
    late = as_dealers(deal(p[:4], LIARS_CLUE))
    clock.move_to(noon(4, 2))
    hold_cups()
    cup = Cup.objects.get()
    assert (cup.name, cup.status) == ("March play-offs", "coming")
    void_table(None, late.id, "A hand was shown.")
    hold_cups()
    assert Season.objects.get(pk=season.pk).closed_at
    assert "You are in the final of March play-offs" in told(p[3])[-1]
    entries.withdraw_from_cup(p[1], cup.pk)
    assert field(cup) == [p[0], *p[2:5]]
    before = chips(Season.objects.get(pk=season.pk))
    wait(clock)
    assert [table.table.game for table in tables(cup)] == [LIARS_CLUE]
    win(cup, p[4])
    assert [*season.champions.all()] == [p[4]]
    assert (chips(Season.objects.get(pk=season.pk)), chips(april)) == (before, {})
    assert chips()[p[4].username] == before[p[4].username] + 5


def test_the_next_season_does_not_wait_for_a_play_off(season, dealer, clock):
    seeds(4)
    april = seasons.create_season(None, "April", *APRIL)
    clock.move_to(noon(4, 2))
    wait(clock)
    assert len(tables(Cup.objects.get())) == 1
    assert [*seasons.list_tables_in_play(april)] == []


def test_the_dealers_have_a_day_for_corrections(season, clock):
    clock.move_to(noon(4, 1))
    hold_cups()
    assert not Season.objects.get().closed_at


def test_play_offs_that_are_called_off_leave_the_title_to_the_table(season, dealer, clock):
    p = seeds(4)
    hold_cups()
    cup = Cup.objects.get()
    with refused(Conflict, "not_begun"):
        mending.cancel_cup(dealer, cup.pk, "No time.")
    seasons.close_season(dealer, season, early=True)
    wait(clock)
    assert [table.table.game for table in tables(cup)] == [DOUBLE_BLUFF]
    mending.cancel_cup(dealer, cup.pk, "No time.")
    assert [*season.champions.all()] == [p[0]]


def test_play_offs_follow_their_seasons_name_and_rule(season, dealer, client):
    assert client.get("/play-offs/march/").url == Cup.objects.get().get_absolute_url()
    seasons.edit_season(dealer, season, "Lent", *MARCH, title=Title("play-offs", 8))
    hold_cups()
    assert Cup.objects.get().name == "Lent play-offs"
    seasons.edit_season(dealer, season, "Lent", MARCH[0], date(2030, 3, 30))
    hold_cups()
    assert not Cup.objects.exists()
    assert client.get("/play-offs/march/").status_code == 404
