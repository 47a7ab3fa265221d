"""Sheets that are not laid out as a row for each result under our own headings."""

import os
import subprocess
import sys

import pytest

from league.transfer.importing.problems import BadFile
from tests.league.transfer.importing.files import CLEAN, chips, notes, pay, read

NIGHTS = "Player,Total,2025-03-01,2025-03-08\nAce,7,5,2\nBix,2,,2\n"
BY_NIGHT = [("Ace", 5, "2025-03-01"), ("Ace", 2, "2025-03-08"), ("Bix", 2, "2025-03-08")]
UNKNOWN = "player_nickname,session_start_at,net\nAce,2025-03-01,5\n"
CHOSEN = {"player": "player_nickname", "date": "session_start_at", "chips": "net"}


class TestAColumnForEachNight:
    @pytest.mark.parametrize(
        "file",
        [
            NIGHTS,
            NIGHTS.replace("Total", "Chips"),
            NIGHTS.replace(",,", ",-,"),
            NIGHTS.replace("2025-03-01,2025-03-08", "1 Mar 2025,8 March 2025"),
            "Spring, 2025\n\n" + NIGHTS + "Total,9,5,4\n",
            NIGHTS + ",9,5,4\n",
            NIGHTS + "Cy,0,,\n",
        ],
    )
    def test_each_filled_cell_is_a_result(self, file):
        assert read(file) == BY_NIGHT

    def test_it_pays_once_whichever_way_it_is_laid_out(self, db):
        pay(NIGHTS)
        assert (
            pay("player,chips,date\n" + "".join(f"{p},{c},{d}\n" for p, c, d in BY_NIGHT)) is None
        )
        assert chips() == {"Ace": 7, "Bix": 2}

    def test_a_total_that_differs_is_pointed_out(self):
        assert "not the sum" not in " ".join(notes(NIGHTS))
        assert notes(NIGHTS.replace("Bix,2", "Bix,3"))[-1].startswith("Line 3: The total is not")

    def test_a_place_for_the_season_is_no_nights_place(self):
        assert "This column is ignored: “Place”." in notes(NIGHTS.replace("Total", "Place"))

    @pytest.mark.parametrize(
        ("heading", "message"),
        [("8 March", "needs a day"), ("2025-02-30", "is not a date"), ("8/3/25", "is ambiguous")],
    )
    def test_a_night_is_never_dropped_for_its_heading(self, heading, message):
        with pytest.raises(BadFile, match=f"^Line 1: .* {message}[^\\n]*$"):
            read(NIGHTS.replace("2025-03-08", heading))


class TestOtherHeadings:
    @pytest.mark.parametrize(
        "file", [UNKNOWN, "Season,2025\n" + UNKNOWN, UNKNOWN.replace(",", ";")]
    )
    def test_they_are_listed_and_can_be_chosen(self, file):
        with pytest.raises(
            BadFile, match="“player_nickname”, “session_start_at”, “net”"
        ) as refusal:
            read(file)
        assert refusal.value.choice == "columns"
        assert read(file, columns=CHOSEN) == [("Ace", 5, "2025-03-01")]

    @pytest.mark.parametrize(
        ("chips", "message"),
        [("gross", "No column is headed “gross”"), ("player_nickname", "is chosen twice")],
    )
    def test_a_wrong_choice_is_named(self, chips, message):
        with pytest.raises(BadFile, match=message):
            read(UNKNOWN, columns=CHOSEN | {"chips": chips})

    def test_a_choice_beats_a_usual_heading_and_a_column_can_be_ignored(self):
        file = "player,chips,+/-,date,place\nAce,900,5,2025-03-01,The pub"
        assert read(file, columns={"chips": "+/-", "place": "-"}) == [("Ace", 5, "2025-03-01")]

    def test_every_ignored_column_is_named(self):
        file = "#,player,name,chips,date,,Notes,\n1,Ace,Ann,5,2025-03-01,x,,"
        assert notes(file) == ["These columns are ignored: “#”, “name”, F (no heading), “Notes”."]


def test_empty_chips_are_none():
    file = "player,place,chips,date\nAce,1,5,2025-03-01\nBix,2,,2025-03-01"
    assert read(file)[1] == ("Bix", 0, "2025-03-01")
    assert notes(file) == ["Line 3 has no chips, which counts as 0."]


def test_a_sum_under_the_results_is_left_out_with_a_note():
    assert notes(CLEAN + "Total,6") == ["Line 5: “Total 6” is left out."]


@pytest.mark.slow
def test_the_command_prints_any_name_in_the_c_locale(tmp_path):
    (file := tmp_path / "results.csv").write_text(CLEAN, encoding="utf-8")
    league = {
        "DJANGO_SETTINGS_MODULE": "league.settings",
        "BLUFFHOUSE_DATA": str(tmp_path),
        "DATABASE_URL": "",
    }
    plain = os.environ | league | {"LC_ALL": "C", "PYTHONUTF8": "0"}
    command = [sys.executable, "-c", "from league.cli import main; main()"]
    for arguments in (["migrate"], ["import_results", file, "--dry-run"]):
        done = subprocess.run([*command, *arguments], env=plain, check=True, capture_output=True)
    assert done.stdout.decode() == "Zoë\t4\nEve Lyn\t2\n"
