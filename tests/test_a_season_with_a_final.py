"""23 members play four weekly nights, and the top ten play off for the title.

Everyone uses the pages, and the site's own jobs run once a day. What the ledger should say is added
up here, from who was seen to win.
"""

from collections import Counter
from datetime import UTC, date, datetime, time, timedelta
from random import Random

import pytest

from accounts.models import User
from games.tables.models import Table
from league.runtime.jobs import JOBS
from league.standings.models import LedgerRow
from tests.conftest import member
from tests.dealing import LIARS_CLUE, Dealt
from tests.league.views.browsing import browser, page, send, tables_linked

pytestmark = pytest.mark.slow

DAY, HOUR = timedelta(days=1), time(20)
FRIDAYS = [date(2030, 3, 8) + timedelta(weeks=week) for week in range(4)]
STANDINGS = "/standings/?season=spring"


class League:
    def __init__(self, clock):
        self.clock, self.today, self.random = clock, date(2030, 3, 4), Random(3)
        self.desk = browser(member("Dot", is_staff=True))
        names = [f"Player {number}" for number in range(1, 24)]
        self.browsers = {name: browser(member(name)) for name in names}
        User.objects.update(wants_mail=False)
        self.chips, self.wins, self.places = Counter(), Counter(), {name: [] for name in names}

    def fills_in(self, path, **typed):
        """The dealer sends the page's first form."""
        form = page(self.desk.get(path)).one("main").all("form")[0]
        page(send(self.desk, form, typed, path), 302)

    def pass_to(self, day):
        while self.today < day:
            self.today += DAY
            self.clock.move_to(datetime.combine(self.today, HOUR, UTC))
            self.run_jobs()

    def run_jobs(self):
        for job in JOBS.values():
            job()

    def in_play(self, path):
        """The tables that the page leads to, in an order that is the same in every run."""
        linked = tables_linked(page(self.desk.get(path)).one("main"))
        running = Table.objects.filter(pk__in=linked, status="running")
        return sorted((Dealt(each.pk) for each in running), key=names_at)

    def win(self, table, winner=None, prizes=(5, 0)):
        """By a right guess, sent from the table's page."""
        winner = winner or self.random.choice(names_at(table))
        client, (number, face) = self.browsers[winner], table.game.view("dealer").hidden
        form = page(client.get(table.url)).one("form", id="guess")
        page(send(client, form, {"number": number, "face": face}), 302)
        self.wins[winner] += 1
        for name in names_at(table):
            self.chips[name] += prizes[name != winner]
            self.places[name].append(1 + (name != winner))
        return winner

    def merit(self, name):
        return self.chips[name], self.wins[name], -sum(self.places[name]) / len(self.places[name])


def names_at(table):
    return [player.username for player in table.players]


def read_standings(path):
    """Each line as rank, name and chips, and None for the qualifying line."""
    rows = page(browser().get(path)).one(id="standings").one("tbody").all("tr")
    return [
        (int(cells[0].text), row.one("bdi").text, int(cells[-1].text)) if row.all("th") else None
        for row in rows
        for cells in [row.all("td")]
    ]


def test_a_season_of_weekly_nights_ends_in_a_final_with_a_substitute(db, clock):
    league = League(clock)
    days = {"starts_on": league.today, "ends_on": FRIDAYS[-1]}
    league.fills_in(
        "/desk/seasons/", name="Spring", title_rule="play-offs", title_number=10, **days
    )
    weekly = {"day": FRIDAYS[0], "hour": HOUR, "every_weeks": 1, "until": FRIDAYS[-1]}
    league.fills_in(f"/desk/nights/new/?game={LIARS_CLUE}", seating="standing", **weekly)
    desk = league.desk.get("/desk/seasons/spring/play-offs/").url
    games = {"round1-game": LIARS_CLUE, "round1-table_size": 4, "round1-advancing": 1}
    games |= {"final-game": LIARS_CLUE, "final-table_size": 4}
    league.fills_in(f"{desk}change/", prizes="20, 4", **games)

    for friday in FRIDAYS:
        league.pass_to(friday - DAY)
        night = page(browser().get("/")).one(id="next-night").all("a")[0]["href"]
        for client in league.browsers.values():
            page(client.post(night, {"do": "sign-up"}), 302)
        league.pass_to(friday)
        winners = [league.win(table) for table in league.in_play(night)]
        assert len(winners) == 5

    # The table is in the order of its tie-breaks, with the line under the tenth.
    table = read_standings(STANDINGS)
    assert table.index(None) == 10
    lines = [*filter(None, table)]
    merits = [league.merit(name) for _rank, name, _chips in lines]
    assert (len(lines), merits) == (23, sorted(merits, reverse=True))
    assert [(rank, chips) for rank, _name, chips in lines] == [
        (1 + merits.index(merit), merit[0]) for merit in merits
    ]
    seeds = [name for _rank, name, _chips in lines]

    # The season closes by itself. The fourth seed declines, and the eleventh steps in.
    league.pass_to(FRIDAYS[-1] + 2 * DAY)
    bracket = page(browser().get("/")).one(id="cups").one("ul").one("a")["href"]
    assert not page(browser().get("/")).all(id="champions")
    page(league.browsers[seeds[3]].post(bracket, {"do": "withdraw"}), 302)
    league.pass_to(league.today + DAY)
    heats = league.in_play(bracket)
    assert {name for heat in heats for name in names_at(heat)} == {seeds[2], *seeds[4:11]}
    through = [league.win(heat) for heat in heats]
    league.run_jobs()
    league.pass_to(league.today + DAY)
    [final] = league.in_play(bracket)
    assert {*names_at(final)} == {*seeds[:2], *through}

    # A finalist resigns. Their seat is not for a passer-by, but a reserve takes it, and wins.
    page(league.browsers[seeds[0]].post(f"{final.url}resign/"), 302)
    assert page(browser(member("Olga")).get(final.url)).one(id="bar-to-seat")
    reserve = next(name for name in names_at(heats[0]) if name not in through)
    client = league.browsers[reserve]
    assert "A seat has come free at Spring play-offs: final" in client.get("/notices/").text
    page(send(client, page(client.get(final.url)).one(id="offers").one("form")), 302)
    league.win(final, reserve, prizes=(20, 4))
    league.run_jobs()

    assert page(browser().get("/")).one(id="champions").one("li").text == f"★ {reserve}Spring"
    assert page(browser().get(STANDINGS)).one(id="leaders").text == f"★ Champion: {reserve}"
    assert f"{reserve} for {seeds[0]}" in page(browser().get(bracket)).one(id="round-2").text
    assert read_standings(STANDINGS) == table
    assert {name: chips for _rank, name, chips in read_standings("/standings/")} == league.chips
    ledger = Counter()
    for name, chips in LedgerRow.objects.values_list("player__username", "chips"):
        ledger[name] += chips
    assert ledger == league.chips
    assert ledger.total() == 4 * 5 * 5 + 2 * 5 + 20 + 3 * 4
