import csv
import io
import re
from html import unescape
from urllib.robotparser import RobotFileParser

import pytest
from django.db import connection
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from league.common import downloads
from league.standings import ledger, seasons, sheets
from league.standings.scope import Scope
from league.standings.sheets import Sheet, stream_csv
from league.standings.views import exports
from tests.dealing import deal, won_by
from tests.league.standings.common import imported, links_of, march, night_won_by, noon, text_of

MARKUP = st.text("ab1 *_`~|\\[]()<>&;#!/=@:é", min_size=1).map(lambda name: " ".join(name.split()))


def cells(data, **dialect):
    assert data.startswith(b"\xef\xbb\xbf")
    return [*csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), **dialect)]


def as_csv(sheet):
    return "".join(stream_csv(sheet.header, sheet.rows)).encode()


def one(name):
    return Sheet("Title", ["Player", "Chips"], [[name, -3]])


@pytest.mark.parametrize(
    "name",
    [
        *("=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1", " =1", "＝1", "007", "1e5", "3/4"),
        *(".5", "(5)", "£5", "5%", "12:30", "TRUE", "false", "Mar 5", "Sept2", "May-20", "٣"),
    ],
)
def test_a_name_that_a_spreadsheet_would_convert_is_marked_as_text(name):
    [_header, [cell, chips]] = cells(as_csv(one(name)))
    assert (cell[0], cell.replace("'", ""), chips) == ("'", name, "-3")


@pytest.mark.parametrize("name", ["Zoë", "ليلى", 'Ann "Ace", Jr', "Mark", "May", "Player 1"])
def test_any_other_name_is_left_as_it_is(name):
    assert cells(as_csv(one(name)))[1] == [name, "-3"]


def test_no_formula_appears_where_semicolons_part_the_cells():
    assert cells(as_csv(one("a;=1+1;")), delimiter=";")[1][1] == "'=1+1"


@given(MARKUP)
def test_a_name_stays_text_in_markdown(name):
    parser = MarkdownIt().enable(["table", "strikethrough"])
    cell, chips = re.findall(r"<td>(.*)</td>", parser.render(one(name).as_markdown()))
    assert ("<" in cell, unescape(cell), chips) == (False, name, "-3")


def test_a_name_opens_and_closes_no_tag_in_bbcode():
    post = Sheet("[/b]", ["Player"], [["[/code][img]x[/img]"]]).as_bbcode()
    assert re.findall(r"\[.*?\]", post) == ["[b]", "[/b]", "[code]", "[/code]"]


def test_figures_keep_their_order_after_a_name_that_runs_leftwards():
    assert "| ليلى\N{LEFT-TO-RIGHT MARK} | -3 |" in one("ليلى").as_markdown()


def test_a_seasons_standings_and_results_download(cast, client):
    march()
    table = night_won_by(cast[0], cast[:4])
    imported(cast[1], -2, noon(3, 1), game="=Poker")
    imported(cast[1], 50, noon(2, 1))
    standings = client.get("/standings/export/?season=march&format=csv")
    assert standings["Content-Disposition"] == 'attachment; filename="standings-march.csv"'
    assert cells(standings.getvalue())[1::3] == [
        ["1", "1", "Ada", "5", "1", "1", "1.0"],
        ["4", "2", "Ben", "-2", "1", "0", "2.0"],
    ]
    results = cells(client.get("/standings/results/export/?season=march&format=csv").getvalue())
    assert results[1::4] == [
        ["2030-03-04", "Liar's Clue", f"Table {table.table.nickname}", "1", "1", "Ada", "5"],
        ["2030-03-01", "'=Poker", "Imported", "", "2", "Ben", "-2"],
    ]


def test_a_finished_table_offers_its_result(cast, client):
    cast[0].username = "</textarea>"
    cast[0].save()
    table = won_by(cast[0], cast[:4], ranked=False)
    assert f"{table.url}export/" in links_of(client.get(table.url))
    page = client.get(f"{table.url}export/")
    assert page.text.count("</textarea>") == 2
    assert r"| 1 | 1 | \<\/textarea\> | 1 | 0 |" in text_of(page)
    assert client.get(f"{deal(cast[:3]).url}export/").status_code == 409


def test_a_long_list_is_cut_for_a_post_but_not_for_a_download(cast, client, monkeypatch):
    monkeypatch.setattr(exports, "MAX_ROWS_IN_A_POST", 2)
    won_by(cast[0], cast[:4])
    assert "the first 2 rows" in text_of(client.get("/standings/results/export/"))
    assert len(cells(client.get("/standings/results/export/?format=csv").getvalue())) == 5


def test_a_download_of_results_holds_no_cursor_open(cast, client, monkeypatch):
    """A transaction pooler would hand the cursor's connection to another client."""
    won_by(cast[0], cast[:4])
    monkeypatch.setattr(connection, "chunked_cursor", lambda: pytest.fail("A cursor was held."))
    assert len(cells(client.get("/standings/results/export/?format=csv").getvalue())) == 5


@pytest.mark.parametrize(
    ("wins", "ranks", "note"),
    [
        ((0, 1, 0), [1, 2, 2, 4], "Final table. Champion, on a tie-break: Ben"),
        ((0, 1, 1), [1, 1, 3, 4], "Final table. Champions, on a tie-break: Ben, Cleo"),
        ((1, 1, 1), [1, 1, 1, 4], "Final table. Champions: Ada, Ben, Cleo"),
    ],
)
def test_a_final_table_names_its_champions_and_ranks_them_first(cast, client, wins, ranks, note):
    season = march()
    for player, won in zip(cast, wins, strict=False):
        imported(player, 5, place=2 - won, won=bool(won))
    imported(cast[3], 1)
    assert "Champion" not in client.get("/standings/export/?season=march").text
    season = seasons.close_season(None, season, early=True)
    sheet = client.get("/standings/export/?season=march").context["sheet"]
    assert [row[0] for row in sheet.rows] == ranks
    assert f"[code]\n{note}\n" in sheet.as_bbcode()
    assert f"<p>{note}</p>" in MarkdownIt().render(sheet.as_markdown())
    for start in range(4):
        assert [line.rank for line in ledger.list_title_race(Scope(season))[start:]] == ranks[
            start:
        ]
    listed = client.get("/api/v1/standings?season=march").json()["items"]
    assert [line["rank"] for line in listed] == [1, 1, 1, 4]


def test_a_final_table_without_a_chip_has_no_champion(cast, client):
    season = march()
    imported(cast[0], 0)
    seasons.close_season(None, season, early=True)
    assert "Nobody won the title" in client.get("/standings/export/?season=march").text


def test_a_download_is_read_a_batch_at_a_time_as_it_stood(
    cast, client, monkeypatch, django_assert_num_queries
):
    monkeypatch.setattr(downloads.split_ids, "__defaults__", (2,))
    monkeypatch.setattr(sheets, "ROWS_IN_A_PIECE", 2)
    for day in range(1, 8):
        imported(cast[0], day, noon(3, day))
    pieces = client.get("/standings/results/export/?format=csv").streaming_content
    first = next(pieces) + next(pieces)
    imported(cast[1], 99, noon(3, 2))
    with django_assert_num_queries(1):
        first += next(pieces)
    assert [row[-1] for row in cells(first + b"".join(pieces))[1:]] == [*"7654321"]


def test_downloads_are_limited_for_each_visitor_and_member(cast, client, clock):
    def ask(address="192.0.2.1", query="?format=csv"):
        return client.get(f"/standings/results/export/{query}", REMOTE_ADDR=address).status_code

    assert [ask() for _ in range(11)] == [200] * 10 + [429]
    assert (ask("192.0.2.2"), ask(query="")) == (200, 200)
    client.force_login(cast[0])
    assert [client.get("/accounts/download/").status_code for _ in range(10)] == [200] * 10
    assert ask() == 429
    clock.shift(60)
    assert ask() == 200


def test_crawlers_are_kept_from_the_downloads(client):
    robots = RobotFileParser()
    robots.parse(client.get("/robots.txt").text.splitlines())
    paths = ["/standings/results/export/", "/standings/export/", "/", "/standings/", "/rules/"]
    assert [robots.can_fetch("*", path) for path in paths] == [False, False, True, True, True]


def test_the_list_of_results_ends_and_points_to_the_download(cast, client, monkeypatch):
    monkeypatch.setattr("league.standings.views.standings.MAX_RESULTS", 2)
    for day in (1, 2, 3):
        imported(cast[0], day, noon(3, day))
    page = client.get("/standings/results/?page=99")
    assert [row.chips for row, _title in page.context["rows"]] == [3, 2]
    assert "Earlier results are" in page.text
