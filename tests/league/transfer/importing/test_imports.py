from datetime import UTC, date, datetime

import pytest
from django.core.management import CommandError
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from games.exceptions import Conflict
from games.moderation.models import DeskEntry, HouseRules
from league.standings import seasons
from league.standings.models import LedgerRow, Season
from league.standings.scope import Scope
from league.transfer import personal_data
from league.transfer.importing import imports
from league.transfer.importing.problems import BadFile
from league.transfer.models import Import
from tests.league.transfer.importing.files import (
    CLEAN,
    HEADER,
    chips,
    numbers,
    pay,
    plan,
    run,
    xlsx,
)

pytestmark = pytest.mark.django_db
PAID = {"Zoë": 4, "Eve Lyn": 2}


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "results.csv"
    path.write_text(CLEAN + "ZOË,0,2024-03-26\n", encoding="utf-8")
    return path


class TestTheCommand:
    def test_a_dry_run_prints_only_totals_and_only_reads(self, file):
        with CaptureQueriesContext(connection) as queries:
            out, err = run("import_results", file, "--dry-run")
        assert out == "Zoë\t4\nEve Lyn\t2\n"
        assert "2 players are new" in err
        assert {query["sql"].split()[0] for query in queries} == {"SELECT"}

    def test_it_imports_once_and_can_be_reversed(self, file):
        run("import_results", file)
        assert "Nothing has changed" in run("import_results", file)[0]
        assert chips() == PAID
        number, _day, results, name = run("reverse_import")[0].strip().split("\t")
        assert (results, name) == ("4 results", "results.csv")
        run("reverse_import", number)
        assert chips() == {"Zoë": 0, "Eve Lyn": 0}
        with pytest.raises(CommandError, match="There is no import"):
            run("reverse_import", int(number) + 1)

    def test_it_names_the_option_that_settles_a_doubt(self, file):
        file.write_text(HEADER + "Ada,1,03/04/2024")
        with pytest.raises(CommandError, match="--day-first or --month-first"):
            run("import_results", file)
        run("import_results", file, "--month-first")
        assert LedgerRow.objects.get().played_at.date() == date(2024, 3, 4)

    def test_a_missing_file_or_an_unknown_encoding_is_named(self, file):
        with pytest.raises(CommandError, match=r"gone\.csv: No such file"):
            run("import_results", file.with_name("gone.csv"))
        with pytest.raises(CommandError, match="no text encoding is called klingon"):
            run("import_results", file, "--encoding", "klingon")

    @pytest.mark.parametrize("saved", ["utf-8-sig", "utf-8"])
    @pytest.mark.parametrize("named", ["utf-8-sig", "UTF_8_SIG", "utf8"])
    def test_utf_8_can_be_named_with_or_without_its_mark(self, file, saved, named):
        file.write_text(CLEAN, encoding=saved)
        out, _err = run("import_results", file, "--dry-run", "--encoding", named)
        assert out == "Zoë\t4\nEve Lyn\t2\n"

    def test_it_lists_unknown_headings_and_takes_options_for_them(self, file):
        file.write_text("player_nickname,session_start_at,net\nAce,2025-03-01,5\n")
        found = "“player_nickname”, “session_start_at”, “net”.\nSettle it with --player-column"
        with pytest.raises(CommandError, match=found):
            run("import_results", file)
        chosen = ["--player-column=player_nickname", "--date-column=session_start_at"]
        run("import_results", file, *chosen, "--chips-column=NET")
        assert chips() == {"Ace": 5}

    def test_it_pays_rows_that_look_paid_only_when_told(self, file):
        pay(HEADER + "Ada,5,2024-03-04")
        file.write_text("player,chips,date,game\nAda,5,2024-03-04,Poker")
        assert "add --pay-again" in run("import_results", file)[0]
        assert chips() == {"Ada": 5}
        for _twice in range(2):
            run("import_results", file, "--pay-again")
            assert chips() == {"Ada": 10}


class TestDays:
    @pytest.mark.parametrize(
        ("cell", "day"),
        [
            ("2025-04-01T02:00:00Z", date(2025, 3, 31)),
            ("2025-04-01 02:00 UTC", date(2025, 3, 31)),
            ("Tue Apr 01 2025 08:00:00 GMT+0200", date(2025, 3, 31)),
            ("2025-04-01T02:00:00-07:00", date(2025, 4, 1)),
            ("2025-04-01 02:00", date(2025, 4, 1)),
        ],
    )
    def test_a_time_with_an_offset_counts_on_the_leagues_day(self, cell, day):
        rules = HouseRules.objects.create(pk=1, time_zone="America/Los_Angeles")
        march = seasons.create_season(None, "March", date(2025, 3, 1), date(2025, 3, 31))
        file = f"{HEADER}Ace,5,{cell}"
        assert ("another day" in " ".join(plan(file).notes())) == (day.month == 3)
        pay(file)
        assert LedgerRow.objects.get().played_at.astimezone(rules.zone).date() == day
        assert Scope(march).totals().exists() == (day.month == 3)

    def test_a_new_time_zone_pays_nothing_again(self):
        pay(file := HEADER + "Ace,5,2025-04-01T02:00:00Z")
        HouseRules.objects.create(pk=1, time_zone="America/Los_Angeles")
        assert pay(file) is None

    def test_the_preview_warns_of_a_day_in_the_future(self):
        notes = plan(HEADER + "Ace,5,2030-03-04\nAce,5,2030-03-05").notes()
        assert [note for note in notes if "future" in note] == [
            "Line 3 has a day in the future, 5 March 2030. Check its year and its month."
        ]


class TestPaying:
    def test_a_row_keeps_its_day_game_and_place_and_the_desk_logs_it(self, dealer):
        HouseRules.objects.create(pk=1, time_zone="Pacific/Auckland")
        games = ["LIAR’S CLUE", "liars-clue", "Double bluff", "Skull", "SKULL 👩\u200d💻", ""]
        rows = (f"ada,5,2024-03-04,{game},{place}\n" for place, game in enumerate(games, start=1))
        batch = pay("player,chips,date,game,place\n" + "".join(rows), dealer)
        paid = LedgerRow.objects.order_by("pk")
        assert [row.game for row in paid] == [
            *["liars-clue"] * 2,
            "double-bluff",
            *["Skull"] * 2,
            "",
        ]
        assert [(row.place, row.won) for row in paid[:2]] == [(1, True), (2, False)]
        assert {(row.player.username, row.kind, row.played_at) for row in paid} == {
            ("Ada", "import", datetime(2024, 3, 3, 23, tzinfo=UTC))
        }
        entry = DeskEntry.objects.get(dealer=dealer)
        assert str(entry) == f"Imported 6 past results, as import {batch.pk}."

    def test_one_bad_name_imports_nothing(self):
        with pytest.raises(BadFile, match=r"Line 5: .* cannot hold # or @"):
            pay(CLEAN + "a@example.org,1,2024-03-04")
        assert (numbers(), Import.objects.count()) == ({}, 0)

    def test_the_queries_do_not_grow_with_each_row_or_player(self, django_assert_max_num_queries):
        with django_assert_max_num_queries(50):
            pay(HEADER + "".join(f"Player {n},1,2024-03-04\n" for n in range(120)))
        assert len(chips()) == 120


class TestPayingOnce:
    def test_the_same_results_in_another_form_pay_nothing(self):
        pay(CLEAN)
        rows = [["25 March 2024", "zoë", -1.0], [date(2024, 3, 4), "EVE  LYN", "+2"]]
        assert pay(xlsx(Results=[["Date", "Player", "Chips"], *rows])) is None
        assert chips() == PAID

    def test_only_added_rows_are_paid_and_equal_rows_each_count(self):
        pay(CLEAN)
        assert pay(CLEAN + "Zoë,5,2024-03-04\n" * 2).results == 2
        assert pay(CLEAN + "Zoë,5,2024-03-04\n" * 2) is None
        assert chips()["Zoë"] == 14

    def test_equal_results_in_two_games_are_two(self):
        for game in ("Liar's Clue", "Double Bluff", "liars clue"):
            pay(f"player,chips,date,game\nAda,5,2024-03-04,{game}")
        assert chips() == {"Ada": 10}

    def test_a_column_of_games_added_or_dropped_pays_nothing_again(self):
        pay(CLEAN)
        with_games = CLEAN.replace("\n", ",Poker\n").replace("date,Poker", "date,game")
        notes = [*plan(with_games).notes()]
        assert "3 look paid already, and are left out: lines 2–4." in notes
        assert "Line 3: The ledger has 2 for Eve Lyn on 4 March 2024." in notes
        assert pay(with_games) is None
        assert pay(with_games + "Bo,1,2024-03-04,Poker").results == 1
        assert pay(CLEAN + "Bo,1,2024-03-04") is None
        assert chips() == PAID | {"Bo": 1}

    def test_a_paid_row_stands_for_only_one_row_of_the_file(self):
        pay(HEADER + "Ada,5,2024-03-04")
        two = "player,chips,date,game\nAda,5,2024-03-04,Poker\nAda,5,2024-03-04,Skull"
        assert pay(two).results == 1
        assert (pay(two), chips()) == (None, {"Ada": 10})

    def test_a_reversal_leaves_no_player_or_game_in_the_standings(self, client):
        seasons.create_season(None, "Spring", date(2024, 3, 1), date(2024, 5, 31))
        pay("player,chips,date,game\nBix,0,2024-03-04,Skull")
        batch = pay("player,chips,date,game\nAcee,5,2024-03-04,POKER\nAcee,1,2024-03-04,Skull")
        imports.reverse_import(None, batch.pk)
        for query in ("", "?season=spring", "?game=Skull"):
            page = client.get(f"/standings/{query}").text
            shown = [word for word in ("Acee", "POKER", "Bix", "Skull") if word in page]
            assert shown == ["Bix", "Skull"]
        pay("player,chips,date,game\nAce,5,2024-03-04,Poker")
        assert LedgerRow.objects.latest("pk").game == "Poker"

    def test_a_new_name_or_a_deleted_account_is_not_paid_again(self):
        pay(CLEAN)
        zoe = User.objects.get(username="Zoë")
        zoe.username = "Zed"
        zoe.save()
        personal_data.delete_member(User.objects.get(username="Eve Lyn"))
        assert pay(CLEAN.replace("Zoë", "Zed")) is None
        pay(CLEAN + "Zoë,10,2024-04-01")
        assert chips() == {"Zed": 14, "#02": 2}

    def test_a_reversal_takes_back_its_own_rows_once_and_they_can_come_again(self):
        first = pay(CLEAN)
        pay(CLEAN + "Zoë,10,2024-04-01")
        imports.reverse_import(None, first.pk)
        assert chips() == {"Zoë": 10, "Eve Lyn": 0}
        with pytest.raises(Conflict):
            imports.reverse_import(None, first.pk)
        pay(CLEAN + "Zoë,10,2024-04-01")
        assert chips() == {"Zoë": 14, "Eve Lyn": 2}


class TestSeasons:
    FILE = "player,chips,date,season\nA,1,2024-03-04,Spring\nA,1,2024-05-01,SPRING\n"

    def test_a_new_one_is_made_from_its_rows_dates_as_the_preview_says(self):
        note = "The season “Spring” is new, and runs from 4 March 2024 to 1 May 2024."
        assert note in plan(self.FILE).notes()
        pay(self.FILE)
        season = Season.objects.get(starts_on="2024-03-04", ends_on="2024-05-01")
        assert LedgerRow.objects.filter(season=season).count() == 2

    def test_one_that_would_overlap_is_not_made(self):
        file = self.FILE + "A,1,2024-04-01,Easter"
        assert "“Easter” is not made" in [*plan(file).notes()][-1]
        pay(file)
        assert [row.season for row in LedgerRow.objects.order_by("pk")][1:] == [
            Season.objects.get(),
            None,
        ]

    def test_a_known_one_is_used_whatever_its_dates_and_the_preview_says_if_it_is_closed(self):
        season = seasons.close_season(
            None, seasons.create_season(None, "spring", *[date(2020, 1, 1)] * 2)
        )
        assert "“spring” is closed" in [*plan(self.FILE).notes()][-1]
        pay(self.FILE)
        assert {row.season for row in LedgerRow.objects.all()} == {season}
