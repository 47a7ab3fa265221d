"""A league of 40 moves in, and plays a season of eight nights to its final table.

The dealer and the members use the pages, and the site's own jobs run once a day. What the standings
should say is added up here, from the imported file and the tables' results, never from the ledger.
"""

import csv
import re
from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from random import Random
from zoneinfo import ZoneInfo

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts.models import User
from games.tables.actions import play
from games.tables.models import Table
from league.nights.models import Night
from league.runtime.jobs import JOBS
from tests.conftest import PASSWORD, member
from tests.dealing import DOUBLE_BLUFF, LIARS_CLUE, Dealt, won_by
from tests.league.views.browsing import browser, page

pytestmark = pytest.mark.slow

# The clocks go forward between the fourth night and the fifth.
ZONE, HOUR, DAY = ZoneInfo("Europe/London"), time(20), timedelta(days=1)
FRIDAYS = [date(2030, 3, 8) + timedelta(weeks=week) for week in range(8)]
FIRST_DAY, LAST_DAY = date(2030, 3, 1), FRIDAYS[-1]
SEASON, OLD_SEASON = "Spring 2030", "Autumn 2029"
TERMS = {"hour": HOUR, "roll_call": 24 * 60, "pace": "official", "days_of_play": 7, "table_size": 4}

# The last two left long ago, and never claim their accounts.
ROSTER = {number: f"Player {number}" for number in range(1, 43)} | {7: "Zoë", 12: "Eve Lyn"}
MEMBERS = range(1, 41)


@dataclass(frozen=True)
class Finish:
    number: int
    chips: int
    place: int
    won: bool


def old_sheet():
    """As Excel saves it. Its last games were played on the forum after this season began."""
    random, lines = Random(1), ["Our league;;;;", "", "Player;Chips;Date;Place;Season"]
    games = [(f"{day}/10/2029", OLD_SEASON) for day in range(13, 28)] + [("02/03/2030", SEASON)]
    for day, season in games:
        for place, number in enumerate(random.sample([*ROSTER], 5), start=1):
            lines.append(f"{ROSTER[number]};{5 if place == 1 else 0};{day};{place};{season}")
    return "\r\n".join([*lines, f"{ROSTER[42]};5;28/10/2029;1;{OLD_SEASON}"])


def finishes_in(sheet, *seasons):
    numbers = {name: number for number, name in ROSTER.items()}
    return [
        Finish(numbers[row["Player"]], int(row["Chips"]), int(row["Place"]), row["Place"] == "1")
        for row in csv.DictReader(sheet.splitlines()[2:], delimiter=";")
        if row["Season"] in seasons
    ]


class League:
    def __init__(self, clock):
        self.clock, self.random, self.today = clock, Random(2), date(2030, 3, 4)
        self.desk = browser(member("Dot", is_staff=True))
        self.names, self.browsers = dict(ROSTER), {}
        self.seats = {}  # By table's id, the gambler numbers of those who are to be paid.

    def deals(self, path, **form):
        page(self.desk.post(path, form), 302)

    def does(self, number, path, **form):
        page(self.browsers[number].post(path, form), 302)

    def imports(self, path, **source):
        preview = page(self.desk.post(path, source)).one("form", id="preview")
        self.deals(path, **preview.fields, confirm="")

    def claim(self, *numbers):
        listed = page(self.desk.get("/desk/placeholders/")).one(id="links").raw
        links = dict(re.findall(r"#0?(\d+) .+: http://[^/]+(\S+)", listed))
        for number in numbers:
            self.browsers[number], mail = browser(), f"gambler{number}@example.org"
            self.does(number, links[str(number)], email=mail, again=mail, password=PASSWORD)
        # One reader of mail is enough. Writing to all 40 would double the test's time.
        User.objects.exclude(gambler_number=1).update(wants_mail=False)

    def in_play(self):
        running = {*Table.objects.filter(status="running").values_list("pk", flat=True)}
        return [Dealt(each) for each in self.seats if each in running]

    def pass_to(self, day):
        """Each evening those with something to do play, and then the jobs run."""
        while self.today < day:
            for table in self.in_play():
                self.play(table)
            self.today += DAY
            self.clock.move_to(datetime.combine(self.today, HOUR, ZONE))
            for job in JOBS.values():
                job()

    def play(self, table):
        row = table.table
        if row.game == LIARS_CLUE:
            table.guess(self.random.randrange(4))
            return
        game, players = table.game, table.players
        for seat in game.todo:
            move = game.ruleset.random_move(game.view(seat), self.random)
            play.submit_moves(players[seat], table.id, row.phase.key, [move.as_json()])

    def night(self, day):
        """Everyone answers the roll call. Gives the tables, and those who were left over."""
        self.pass_to(day - DAY)
        night = Night.objects.get(starts_at__date=day)
        for number in self.browsers:
            self.does(number, night.get_absolute_url(), do="sign-up")
        self.pass_to(day)
        seats = {table.pk: numbers_at(Dealt(table.pk)) for table in night.tables.all()}
        ids = sorted(seats, key=seats.get)
        self.seats |= {each: seats[each] for each in ids}
        seated = [number for table in seats.values() for number in table]
        assert len(seated) == len({*seated})
        return [*map(Dealt, ids)], sorted(self.browsers.keys() - seated)

    def take_seat(self, table, leaver, substitute):
        seat = self.seats[table.id].index(leaver)
        self.does(substitute, f"{table.url}take-seat/", seat=seat)
        self.seats[table.id][seat] = substitute

    def void(self, table):
        self.deals(f"/desk{table.url}", **{"action": "void", "void-reason": "A hand was shown."})
        del self.seats[table.id]

    def finishes(self, game=None):
        tables = [Dealt(each).table for each in self.seats]
        return [
            finish
            for table in tables
            if game in (None, table.game)
            for finish in finishes_at(table, self.seats[table.pk])
        ]

    def check(self, finishes, **scope):
        """Holds the page and the API to the sum of these finishes. Gives the page."""
        lines = added_up(finishes)
        ranks = {
            number: 1 + sum(other.chips > line.chips for other in lines.values())
            for number, line in lines.items()
        }
        listed = browser().get("/api/v1/standings", scope).json()["items"]
        assert listed == [
            {"rank": ranks[number], "player": self.names[number], "chips": lines[number].chips}
            for number in sorted(lines, key=lambda number: (ranks[number], number))
        ]
        if scope.keys() == {"season"}:  # Its page goes by the tie-breaks too.
            merits = [line.merit for line in lines.values()]
            ranks = {n: 1 + sum(other > lines[n].merit for other in merits) for n in lines}
        shown = page(browser().get("/standings/", scope))
        rows = shown.one(id="standings").one("tbody").all("tr")
        assert {row.one("bdi").text: [td.text for td in row.all("td")] for row in rows} == {
            self.names[number]: [str(ranks[number]), *line.cells] for number, line in lines.items()
        }
        return shown


@dataclass
class Line:
    chips: int = 0
    games: int = 0
    wins: int = 0
    places: int = 0

    @property
    def cells(self):
        hundredths = (200 * self.places + self.games) // (2 * self.games)  # A half goes up.
        return [str(self.games), str(self.wins), f"{hundredths / 100:.2f}", str(self.chips)]

    @property
    def merit(self):
        return self.chips, self.wins, -self.places / self.games


def added_up(finishes):
    lines = defaultdict(Line)
    for finish in finishes:
        line = lines[finish.number]
        line.chips += finish.chips
        line.games += 1
        line.wins += finish.won
        line.places += finish.place
    return lines


def numbers_at(table):
    return [player.gambler_number for player in table.players]


def finishes_at(table, numbers):
    result = table.result
    return [
        Finish(number, result.chips[seat], result.places[seat], seat in result.winners)
        for seat, number in enumerate(numbers)
    ]


def move_in(league, sheet):
    rules = {"time_zone": ZONE.key, "deadline_hour": HOUR.hour, "registration": "closed"}
    league.deals("/desk/house-rules/", **rules)
    league.deals("/desk/seasons/", name=SEASON, starts_on=FIRST_DAY, ends_on=LAST_DAY)
    roster = "\n".join(f"Gambler #{number:02}: {name}" for number, name in ROSTER.items())
    league.imports("/desk/roster/", text=roster)
    league.imports("/desk/import/", file=SimpleUploadedFile("old.csv", sheet.encode("cp1252")))
    league.deals("/desk/placeholders/")
    weekly = {"day": FRIDAYS[0], "every_weeks": 1, "until": LAST_DAY}
    league.deals(f"/desk/nights/new/?game={LIARS_CLUE}", **TERMS, **weekly)


def test_forty_members_play_a_season_and_the_standings_are_the_sum_of_the_results(db, clock):
    league, sheet = League(clock), old_sheet()
    move_in(league, sheet)
    league.check(finishes_in(sheet, OLD_SEASON, SEASON))

    # One member is slow to claim, so three get no seat. One of them takes over a hand, and wins.
    league.claim(*MEMBERS[:-1])
    [table, *_others], waiting = league.night(FRIDAYS[0])
    assert waiting == [37, 38, 39]
    leaver = league.seats[table.id][0]
    league.does(leaver, f"{table.url}resign/")
    league.take_seat(table, leaver, 37)
    table.guess(0)

    # A game is struck out after it has paid.
    league.claim(40)
    [table, *_others], waiting = league.night(FRIDAYS[1])
    assert waiting == []
    league.pass_to(FRIDAYS[1] + 2 * DAY)
    assert sum(table.table.result.chips) == 5
    league.void(table)

    # A pause outlasts the deadline, and costs nobody their turn.
    [table, *_others], _waiting = league.night(FRIDAYS[2])
    phase = table.key
    league.deals(f"/desk{table.url}", **{"action": "pause", "pause-reason": "A dispute."})
    league.pass_to(FRIDAYS[2] + 4 * DAY)
    assert (table.table.status, league.in_play()) == ("paused", [])
    league.deals(f"/desk{table.url}", **{"action": "resume", "resume-reason": "It is settled."})
    assert (table.table.status, table.key) == ("running", phase)

    # Friends play a ranked game of their own.
    league.night(FRIDAYS[3])
    friends = [User.objects.get(gambler_number=number) for number in (7, 12, 20, 21)]
    own = won_by(friends[0], friends)
    own_finishes = finishes_at(own.table, numbers_at(own))

    # A winner deletes their account.
    [table, *_others], _waiting = league.night(FRIDAYS[4])
    table.guess(0)
    league.pass_to(FRIDAYS[5] - 2 * DAY)
    leaver = league.seats[table.id][0]
    league.does(leaver, "/accounts/reauthenticate/", password=PASSWORD)
    league.does(leaver, "/accounts/delete/", sure="on")
    del league.browsers[leaver]
    league.names[leaver] = f"#{leaver:02}"

    # Now 39 are left, and whoever gets no seat goes first the next time.
    _tables, waiting = league.night(FRIDAYS[5])
    [late, *_others], waiting_next = league.night(FRIDAYS[6])
    assert len({*waiting, *waiting_next}) == 6

    # The last night is Double Bluff. Its games run past the season's last day, and count for it.
    change = f"/desk/nights/{Night.objects.get(starts_at__date=LAST_DAY).pk}/change/"
    league.deals(f"{change}?game={DOUBLE_BLUFF}", **TERMS, day=LAST_DAY, do="only")
    league.night(LAST_DAY)
    league.pass_to(LAST_DAY + DAY)
    closing = {"action": "close", "sure": "on"}
    too_soon = league.desk.post("/desk/seasons/spring-2030/", closing)
    assert "still has tables in play" in too_soon.text
    while league.in_play():
        assert league.today < LAST_DAY + 60 * DAY
        league.pass_to(league.today + DAY)
    assert [night.status for night in Night.objects.all()] == ["dealt"] * 8

    def all_time():
        return finishes_in(sheet, OLD_SEASON, SEASON) + league.finishes() + own_finishes

    season = finishes_in(sheet, SEASON) + league.finishes()
    assert {finish.number for finish in season} >= {*MEMBERS}
    assert "In the lead" in league.check(season, season=SEASON).text
    league.check(league.finishes(DOUBLE_BLUFF), season=SEASON, game=DOUBLE_BLUFF)
    league.check(finishes_in(sheet, OLD_SEASON), season=OLD_SEASON)
    league.check(all_time())

    # The final table stays, though a game is struck out after the close.
    league.deals("/desk/seasons/spring-2030/", **closing)
    league.void(late)
    league.check(all_time())
    final, lines = league.check(season, season=SEASON), added_up(season)
    best = max(line.merit for line in lines.values())
    assert "Final table" in final.text
    assert {name.text for name in final.one(id="leaders").all("bdi")} == {
        league.names[number] for number, line in lines.items() if line.merit == best
    }
