"""Seating by standing, a night's prizes, and the warning that nights will overlap."""

from datetime import timedelta

import pytest

from league.nights.models import Night
from tests.dealing import DOUBLE_BLUFF, Dealt, deal
from tests.league.nights.common import FRIDAY, crowd, drawn, enter, hold, schedule, seated
from tests.league.standings.common import chips, imported, march, noon
from tests.league.views.browsing import browser, page


def test_the_seasons_leaders_sit_together_and_win_the_nights_prizes(dealer, clock):
    season, players = march(), crowd(12)
    order = players[::2] + players[1::2]
    for rank, player in enumerate(order[:10]):
        imported(player, 20 - rank)
    imported(order[-1], 99, noon(1, 1))
    night = schedule(dealer, seating="standing", prizes=[100, 50, 3, 2, 1])
    enter(night, players)
    tables = [{*order[at : at + 4]} for at in (0, 4, 8)]
    assert drawn(night) == tables
    hold(night, players, clock)
    assert seated(night) == {*map(frozenset, tables)}
    before = sum(chips(season).values())
    Dealt(night.tables.first().pk).guess(0)
    assert sum(chips(season).values()) - before == 100 + 3 * 50


@pytest.mark.slow
def test_double_bluff_lasts_as_long_as_it_says(cast, clock):
    table = deal(cast)
    table.play_out(clock)
    row = table.table
    assert row.ended_at - row.dealt_at == timedelta(hours=row.ruleset.max_hours(None))


def test_the_form_says_how_long_a_game_lasts_and_warns_of_overlaps(dealer):
    client, path = browser(dealer), f"/desk/nights/new/?game={DOUBLE_BLUFF}"
    form = page(client.get(path)).one("main").one("form")
    assert "up to 25 days, or 50 minutes if live" in form.text
    assert form.fields["days_of_play"] == "25"
    weekly = form.fields | {"day": FRIDAY, "hour": "20:00", "every_weeks": 1}

    def check(**changes):
        return page(client.post(path, weekly | changes | {"check": ""})).one(id="overlap").text

    assert "may have 4 in play at once" in check()
    assert "overlaps no other night" in check(pace="live")
    assert "overlaps no other night" in check(every_weeks=4)
    assert not Night.objects.exists()
    schedule(dealer, day=FRIDAY + timedelta(days=24))
    assert "those of: Mon 1 Apr" in check(every_weeks="")
    assert "Nights will overlap" in page(client.post(path, weekly, follow=True)).text
