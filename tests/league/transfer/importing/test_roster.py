import re

import pytest

from accounts import addresses
from accounts.models import User
from games.moderation import audit, suspension
from games.notices.models import Notice
from games.tables.actions import substitution
from league.standings import bookings
from league.transfer import personal_data
from league.transfer.importing import roster
from league.transfer.importing.problems import BadFile
from tests.conftest import member
from tests.dealing import deal
from tests.league.transfer.importing.files import enrol, numbers, pay, run, source, xlsx


def listed(content, **choices):
    return [(each.number, each.name) for each in roster.read_roster(source(content, **choices))[0]]


class TestReading:
    @pytest.mark.parametrize(
        "file",
        [
            *("Gambler #04: Eve Lyn", "GAMBLER 4 – Eve\xa0Lyn ", "#4 Eve Lyn", "04. Eve Lyn"),
            *("4 - Eve Lyn", "4) @Eve Lyn", "4\tEve Lyn", "4,Eve Lyn", "No. 4: Eve Lyn"),
            *("[b]Gambler #04:[/b] [color=red]Eve Lyn[/color]", "- **#04** Eve Lyn"),
            *("Eve Lyn (#04)", "Eve Lyn #4", "Eve Lyn;4", '"Gambler #04: Eve Lyn",,'),
            *("Our roster\n----\n\n#4 Eve Lyn", "Player;Gambler\nEve Lyn;#04", "name\n4. Eve Lyn"),
            *("#,Player\n4,Eve Lyn", "Eve Lyn\t4", "| 4 | **Eve Lyn** |", "04 Eve Lyn"),
        ],
    )
    def test_a_line_may_be_written_in_many_ways(self, file):
        assert listed(file) == [(4, "Eve Lyn")]

    def test_a_workbook_needs_no_header(self):
        assert listed(xlsx(Roster=[[4, "Eve Lyn"]])) == [(4, "Eve Lyn")]

    @pytest.mark.parametrize("name", ["Dana", "2Pac", "Agent 47", "Player One", "[TAG] Nora"])
    def test_a_bare_name_has_no_number(self, name):
        assert listed(name) == [(None, name)]

    @pytest.mark.parametrize("line", ["Gambler #05:", "#0 Dana", "#100000 Dana"])
    def test_a_bad_line_is_named(self, line):
        with pytest.raises(BadFile, match="Line 3: "):
            listed(f"#1 Ada\n\n{line}")

    @pytest.mark.parametrize("top", ["#1 Ada\n#2 Bo", "gambler,player\n1,Ada\n2,Bo"])
    @pytest.mark.parametrize(
        "footer",
        [
            *("Last updated 3 March 2025", "Total: 2", "2 players", "Total,2"),
            *("Send any corrections to the dealer", "Write to dot@example.org"),
        ],
    )
    def test_a_footer_is_left_out_with_a_note(self, top, footer):
        found, notes = roster.read_roster(source(f"{top}\n\n{footer}\n"))
        assert [each.name for each in found] == ["Ada", "Bo"]
        assert re.fullmatch(r"Line \d: “.+” is left out\.", notes[-1])

    @pytest.mark.parametrize("last", ["Total Recall", "Mary Jo van Dyke", "#3 Updated Bo"])
    def test_a_last_name_is_no_footer(self, last):
        assert len(listed(f"#1 Ada\n{last}")) == 2

    @pytest.mark.parametrize(
        "file", ["50 Cent", "Ada\n50 Cent", "name\nAda\n8-Ball\nBo\n50 Cent\nCy"]
    )
    def test_a_figure_among_bare_names_is_part_of_one(self, file):
        assert (None, "50 Cent") in listed(file)
        assert "read as part" in roster.read_roster(source(file))[1][-1]

    @pytest.mark.parametrize("file", ["7 Ada\n50 Cent", "09 Ada\n50 Cent", "#49 Ada\n50 Cent"])
    def test_a_figure_like_those_around_it_is_a_number(self, file):
        assert listed(file)[-1] == (50, "Cent")

    def test_a_figure_that_may_be_either_is_a_question(self):
        file = "#1 Ada\n50 Cent"
        with pytest.raises(BadFile, match="Line 2: “50 Cent” may be a name") as refusal:
            listed(file)
        assert refusal.value.choice == "numbered"
        assert listed(file, numbered=True) == [(1, "Ada"), (50, "Cent")]
        assert listed(file, numbered=False) == [(1, "Ada"), (None, "50 Cent")]

    @pytest.mark.parametrize(
        "file",
        ["nick,day,net\nAce,2025-03-01,5", "nick;net\nAce;5", "| nick | net |\n| Ace | -5 |"],
    )
    def test_a_table_with_unknown_headings_is_not_read_as_names(self, file):
        with pytest.raises(BadFile, match="Which column is which") as refusal:
            listed(file)
        assert refusal.value.choice == "columns"
        assert listed(file, columns={"player": "nick"}) == [(None, "Ace")]

    def test_results_with_no_header_are_not_read_as_names(self):
        with pytest.raises(BadFile, match="looks like a table"):
            listed("Ace,2025-03-01,5\nBix,2025-03-01,2")

    def test_a_formula_with_no_value_is_refused_by_its_cell(self):
        with pytest.raises(BadFile, match="Line 2: Cell B2 is a formula"):
            listed(xlsx(Roster=[[1, "Ada"], [2, "=B1"]]))

    def test_ignored_columns_are_named(self):
        _found, notes = roster.read_roster(
            source("gambler,player,chips,mail\n1,Ada,5,a@example.org")
        )
        assert notes == ["These columns are ignored: “chips”, “mail”."]


@pytest.mark.django_db
class TestEnrolling:
    def test_placeholders_keep_their_numbers_and_the_roll_moves_past(self):
        for _twice in range(2):
            enrol("Bo\n#04 Dana\n#40 Zed\ndana")
        member("Newcomer")
        assert numbers() == {"Dana": 4, "Zed": 40, "Bo": 41, "Newcomer": 42}
        dana = User.objects.holding("DANA").get()
        assert (dana.is_placeholder, dana.has_usable_password(), dana.email) == (True, False, "")

    def test_the_command_lists_them_and_a_dry_run_makes_nobody(self, tmp_path):
        (file := tmp_path / "roster.txt").write_text("Bo\nGambler #04: Dana\n")
        assert (run("import_roster", file, "--dry-run")[0], numbers()) == (
            "#04\tDana\n#05\tBo\n",
            {},
        )
        run("import_roster", file)
        assert numbers() == {"Dana": 4, "Bo": 5}

    @pytest.mark.parametrize("file", ["#4 Dana\n#4 Bo", "#4 Dana\n#5 dana"])
    def test_a_file_that_disagrees_with_itself_is_refused(self, file):
        with pytest.raises(BadFile, match=r"Line 2: .* but line 1 has Dana as #04"):
            enrol(file)

    def test_an_organiser_who_has_played_nothing_makes_way_and_is_told(self):
        organiser = member("Dot", is_staff=True)
        assert "Dot moves from gambler #01 to #03." in enrol("#1 Dana\n#2 Bo").notes()
        assert numbers() == {"Dana": 1, "Bo": 2, "Dot": 3}
        assert Notice.objects.get().user == organiser

    def test_a_link_to_stop_mail_never_passes_to_a_numbers_next_holder(self):
        organiser = member("Dot")
        code = addresses.make_unsubscribe_link(organiser).split("/")[-2]
        enrol("#1 Dana")
        assert addresses.find_subscriber(code) == organiser

    def test_members_who_swap_are_still_named_rightly_in_the_logs(self, cast, dealer):
        table = deal(cast[:3])
        substitution.replace_player(table.id, cast[0], cast[3])
        suspension.suspend_member(dealer, cast[0], "Spam")
        before = [event.text for event in table.sight(None).events()]
        enrol("#4 Ada\n#1 Dev")
        assert (numbers()["Ada"], numbers()["Dev"]) == (4, 1)
        assert [event.text for event in table.sight(None).events()] == before
        lines = audit.render_entries(audit.list_entries_for(dealer))
        assert "Ada" in next(line.html for line in lines if "Spam" in line.html)

    def test_one_who_has_played_moves_only_if_a_roster_names_them(self, cast):
        deal(cast[:3])
        with pytest.raises(BadFile, match=r"Line 1: Ada holds #01. If that is this player"):
            enrol("#1 Dana")
        with pytest.raises(BadFile, match="Line 2: Ada is gambler #01, not #09"):
            pay("player,chips,date,gambler\nAda,1,2024-03-04,9")
        enrol("#1 Dana\nAda")
        assert (numbers()["Dana"], numbers()["Ada"]) == (1, 6)

    def test_a_placeholder_or_a_deleted_account_keeps_its_number(self):
        personal_data.delete_member(member("Gone"))
        enrol("#2 Dana")
        with pytest.raises(BadFile, match=r"deleted account.*\nLine 2: Dana holds #02"):
            enrol("#1 Bo\n#2 Danna")

    def test_results_bring_their_numbers_too(self):
        member("Dot")
        pay("gambler,player,chips,date\n,Dana,1,2024-03-04\n#01,dana,1,2024-03-05")
        assert numbers() == {"Dana": 1, "Dot": 2}


def test_a_notice_still_leads_to_a_renumbered_members_own_ledger(cast, dealer):
    bookings.correct_chips(dealer, cast[0], 3, "A miscount")
    enrol("#2 Ada\n#1 Ben")
    assert Notice.objects.get(key__startswith="ledger").path == "/players/2/ledger/"


def test_a_name_that_looks_like_another_is_refused(db):
    enrol("Ace")
    with pytest.raises(BadFile, match="looks like “Ace”"):
        enrol("A\u0441e")
