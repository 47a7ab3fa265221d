"""The site's own download of results, read back."""

from datetime import date

import pytest

from accounts.models import User
from league.standings.sheets import Sheet
from league.transfer.importing import results
from tests.dealing import won_by
from tests.league.transfer.importing.files import HEADER, chips, pay, plan, read, source

DAY = date(2024, 3, 4)


def download(*rows):
    return Sheet("Results", ["Date", "Game", "Gambler", "Player", "Chips"], rows).as_csv()


@pytest.mark.parametrize("name", ["007", "(Bo)", "TRUE", "Mar 5", "=1", "a;=1", "'Tis", "'99"])
def test_a_name_that_was_kept_as_text_comes_back_as_it_was(name):
    [result], _notes = results.read(source(download([DAY, name, 4, name, -2])))
    assert (result.player.name, result.game, result.chips) == (name, name, -2)


def test_an_apostrophe_that_no_spreadsheet_needs_is_part_of_the_name():
    assert read(HEADER + "'Tis,1,2024-03-04") == [("'Tis", 1, "2024-03-04")]


def test_a_deleted_member_arrives_as_a_closed_account_that_nobody_can_claim(db):
    file = download([DAY, "Poker", 4, "#04", 5], [DAY, "Poker", 5, "Zoë", 1])
    pay(file)
    assert pay(file) is None
    assert chips() == {"#04": 5, "Zoë": 1}
    gone = User.objects.get(gambler_number=4)
    assert (gone.is_active, gone.is_placeholder, gone.has_usable_password()) == (False,) * 3


def test_the_preview_warns_of_results_that_the_site_has_paid_itself(cast, client):
    won_by(cast[0], cast[:4])
    file = client.get("/standings/results/export/?format=csv").content
    assert any(note.startswith("4 match results") for note in plan(file).notes())
    elsewhere = file.replace(b"2030-03-04", b"2030-03-03")
    assert not any("paid itself" in note for note in plan(elsewhere).notes())
