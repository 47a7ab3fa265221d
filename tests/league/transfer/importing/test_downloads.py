"""The site's own download of results, read back."""

from datetime import date

import pytest

from accounts.models import User
from league.standings import bookings
from league.standings.sheets import Sheet, stream_csv
from league.transfer.importing import results
from tests.dealing import won_by
from tests.league.transfer.importing.files import HEADER, chips, pay, plan, read, source

DAY = date(2024, 3, 4)


def download(*rows):
    return "".join(stream_csv(["Date", "Game", "Gambler", "Player", "Chips"], rows)).encode()


@pytest.mark.parametrize("name", ["007", "(Bo)", "TRUE", "Mar 5", "=1", "a;=1", "'Tis", "'99"])
def test_a_name_that_was_kept_as_text_comes_back_as_it_was(name):
    [result], _notes = results.read_results(source(download([DAY, name, 4, name, -2])))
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


def test_the_sites_own_download_is_not_paid_again(cast, dealer, client):
    won_by(cast[0], cast[:4])
    bookings.correct_chips(dealer, cast[1], 3, "A miscount")
    pay(HEADER + "Zoë,1,2024-03-04")
    before, file = chips(), client.get("/standings/results/export/?format=csv").getvalue()
    assert "5 look paid already, and are left out: lines 2–6." in plan(file).notes()
    assert (pay(file), chips()) == (None, before)
    assert pay(file.replace(b"2030-03-04", b"2030-03-03")).results == 5


def test_the_sites_own_markdown_comes_back_as_it_was():
    names = ["*Ace*", "a|b", "<b>", "x_y_", "a\\b"]
    sheet = Sheet("Results", ["Date", "Player", "Chips"], [[DAY, name, -2] for name in names])
    assert read(sheet.as_markdown()) == [(name, -2, str(DAY)) for name in names]


def test_a_preview_tells_nothing_of_a_private_game(cast):
    won_by(cast[0], cast[:4], private=True)
    assert not plan(HEADER + "Ada,5,2030-03-04").found.lookalikes
