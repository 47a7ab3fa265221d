import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.standings import bookings, ledger, race, seasons
from league.standings.bookings import Finisher
from league.standings.models import LedgerRow
from league.standings.ratings import update_ratings
from league.standings.scope import ALL_TIME
from tests.conftest import member
from tests.dealing import DOUBLE_BLUFF, LIARS_CLUE, deal, won_by
from tests.league.standings.common import (
    imported,
    links_of,
    march,
    night_won_by,
    noon,
    take_back,
    text_of,
)

pytestmark = pytest.mark.slow

PAGES = [
    "/standings/",
    "/standings/?season=march",
    "/standings/?game=liars-clue",
    "/standings/seasons/",
    "/standings/results/?season=march",
    "/standings/results/export/",
    "/standings/export/?season=march",
    "/players/1/",
    "/players/1/ledger/",
    "/players/1/ledger/?show=games",
]


def test_the_standings_open_on_all_time_with_the_season_one_tap_away(cast, client):
    march()
    won_by(cast[0], cast[:4])
    night_won_by(cast[1], cast[:4])
    page = client.get("/standings/")
    assert "1 Ada Latest places: 1 2 2 1 1.50 5" in text_of(page)
    assert "/standings/?season=march" in links_of(page)
    words = text_of(client.get("/standings/?season=march"))
    assert "In the lead: Ben" in words
    assert "2 Ada Latest places: 2 1 0 2.00 0" in words
    assert "then the most wins, then the best average place" in words


def test_form_is_the_last_five_games_that_stand(cast):
    for day, place in enumerate([6, 5, 4, 3, 2, 1, 7], start=1):
        imported(cast[0], 0, noon(2, 20 - day), place=place)
    imported(cast[0], 9)
    take_back(place=4)
    assert [place for place, _won in ledger.find_standing(cast[0]).form] == [1, 2, 3, 5, 6]


def test_each_total_leads_to_rows_that_add_up_to_it(cast, client):
    march()
    won_by(cast[0], cast[:4])
    won, lost, void = (night_won_by(cast[winner], cast[:4]) for winner in (0, 1, 0))
    take_back(table=void.id)
    imported(cast[0], 7, game="Poker & Pie")
    links = links_of(client.get("/standings/?season=march"))
    games, wins, chips = (client.get(link) for link in links if "/players/1/ledger/" in link)
    for page, tables in ((games, [won, lost]), (wins, [won])):
        listed = {link for link in links_of(page) if re.fullmatch(r"/tables/\w+/", link)}
        assert listed == {table.url for table in tables}
    assert [row.chips for row in chips.context["page"]] == [7, -5, 5, 0, 5]
    assert text_of(chips).endswith("In all 12")
    pie = next(link for link in links if "Pie" in link)
    assert "1 Ada 0 0 – 7" in text_of(client.get(pie))


def test_the_race_runs_from_nothing_to_each_total(cast):
    for day, chips in ((1, 5), (2, -7), (3, 4)):
        imported(cast[0], chips, noon(2, day))
    imported(cast[1], 1, noon(2, 2))
    won_by(cast[1], cast[:4], private=True)
    drawn = race.build_race(ALL_TIME, [*ledger.list_standings()])
    assert drawn.chart.series == [[0, 0, 1, 6], [0, 5, -2, 2]]
    assert (drawn.first_day, drawn.last_day) == (noon(2, 1).date(), noon(2, 3).date())


def test_a_long_race_is_drawn_in_few_steps(cast):
    for month in (1, 2):
        for day in range(1, 29):
            imported(cast[0], 1_000_000, noon(month, day))
    chart = race.build_race(ALL_TIME, [*ledger.list_standings()]).chart
    assert chart.series == [[*range(0, 56_000_001, 2_000_000)]]
    assert len(chart.levels()) <= 7


def test_an_outsider_learns_nothing_of_private_games_but_the_chips(cast, client, clock):
    def pages():
        update_ratings()
        return [text_of(client.get(path)) for path in PAGES]

    march(counts_all_ranked=True)
    won_by(cast[1], [*cast[1:4], member("Fay")])
    before = pages()
    table = deal([cast[0], cast[4], cast[2], cast[3]], LIARS_CLUE, private=True)
    table.expire(clock)
    table.expire(clock)
    table.ask(table.view(0).turn)
    table.guess(table.players.index(cast[0]))
    assert "Eve Lyn" not in text_of(client.get("/standings/"))
    assert text_of(client.get("/players/1/ledger/")).endswith("Other chips 5 In all 5")
    assert client.get(f"{table.url}export/").status_code == 404
    take_back(table=table.id)
    assert pages() == before
    client.force_login(cast[4])
    assert table.url in links_of(client.get("/players/1/ledger/"))


def test_a_players_page_adds_up_finished_games_alone(cast, client, clock):
    table = deal(cast[:3])
    table.play_out(clock)
    own = table.table.result.statistics[table.players.index(cast[0])]
    deal(cast[:3]).expire(clock)
    won_by(cast[0], cast[:4], ranked=False)
    update_ratings()
    words, met = text_of(client.get("/players/1/")), cast[0].occupancies.get(table=table.id).met
    assert re.search(rf"Calls that were right \d+% {own['calls_right']} of {own['calls']} ", words)
    assert f"Reliability 100% {met} of {met} deadlines met" in words
    assert re.search(r"Double Bluff Rating -?\d+\.\d from 1 game", words)
    assert "Liar's Clue Rating Not rated yet Games finished here 1" in words
    assert "Guesses that were right 100% 1 of 1" in words


def test_a_count_that_older_results_lack_is_a_share_of_the_newer_alone(cast, client):
    old, _new = (won_by(cast[0], cast[:4]).table for _each in range(2))
    for counts in old.stored_result["statistics"]:
        del counts["guesses_right"]
    old.save()
    assert "Guesses that were right 100% 1 of 1" in text_of(client.get("/players/1/"))


def test_a_champion_is_named_with_the_season_and_on_their_page(cast, client):
    night_won_by(cast[0], cast[:4])
    seasons.close_season(None, march(), early=True)
    assert "Champion: Ada Final table" in text_of(client.get("/standings/?season=March"))
    assert "★ Ada" in text_of(client.get("/standings/seasons/"))
    assert "Champion of March" in text_of(client.get("/players/1/"))


@pytest.mark.parametrize("query", ["season=nope", "game=nope", "season=%00", "game=%00"])
def test_an_unknown_season_or_game_is_not_taken_for_all(db, client, query):
    for path in ("/standings/", "/standings/results/export/", "/api/v1/standings"):
        assert client.get(f"{path}?{query}").status_code == 404


def test_the_api_gives_a_season_or_a_game_by_slug_or_name(cast, client):
    march()
    imported(cast[0], 3, noon(2, 1), game=DOUBLE_BLUFF)
    imported(cast[1], 2, game=LIARS_CLUE)
    for query in ("season=march", "season=MARCH", "game=liars-clue", "game=Liar’s clue"):
        items = [{"rank": 1, "player": "Ben", "chips": 2}]
        assert client.get(f"/api/v1/standings?{query}").json() == {"items": items, "count": 1}


def test_no_page_asks_more_of_the_database_as_the_league_grows(cast, dealer, client):
    def queries(newcomer):
        night_won_by(cast[0], [*cast[:3], newcomer])
        both = [Finisher(cast[0], 1), Finisher(newcomer, 2)]
        bookings.enter_result(dealer, newcomer.username, noon(3, 1).date(), both)
        bookings.reverse_booking(
            dealer, bookings.correct_chips(dealer, cast[0], 1, "Owed").pk, "Not owed"
        )
        update_ratings()
        with CaptureQueriesContext(connection) as asked:
            for path in [*PAGES, "/desk/results/", "/desk/chips/", "/desk/seasons/march/"]:
                assert client.get(path).status_code == 200
        return len(asked)

    march()
    client.force_login(dealer)
    assert queries(member("Fay")) == queries(member("Gus"))


def test_a_players_page_accounts_for_games_played_elsewhere(cast, client):
    assert "Finished games None yet" in text_of(client.get(cast[0].get_absolute_url()))
    for place in range(1, 5):
        imported(cast[0], 0, place=place)
    words = text_of(client.get(cast[0].get_absolute_url()))
    assert "Ranked games 4" in words
    assert words.endswith("Finished games 4 games were played elsewhere, and are in the ledger.")
    won_by(cast[0], cast[:4])
    words = text_of(client.get(cast[0].get_absolute_url()))
    assert "Ranked games 5" in words
    assert "4 games were played elsewhere" in words


def test_the_ledger_gives_the_reason_for_a_reversal_in_a_final_table_too(cast, client):
    season = march()
    table = night_won_by(cast[0], cast[:4])
    seasons.close_season(None, season, early=True)
    ledger.reverse_rows(LedgerRow.objects.filter(table=table.id), "Two shared <a> hand", noon(3, 5))
    for query in ("", "?season=march"):
        page = client.get(f"{cast[0].get_absolute_url()}ledger/{query}")
        assert page.text.count("Two shared &lt;a&gt; hand") == 1
