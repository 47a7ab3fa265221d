import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from league.transfer.importing.source import MAX_BYTES
from league.transfer.models import Import
from tests.league.transfer.importing.files import CLEAN, HEADER, chips, numbers

IMPORT, ROSTER = "/desk/import/", "/desk/roster/"


@pytest.fixture(autouse=True)
def signed_in(client, dealer):
    client.force_login(dealer)


def upload(text, encoding="utf-8"):
    return {"file": SimpleUploadedFile("old.csv", text.encode(encoding))}


def hidden(page):
    return dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page.text))


def confirm(client, preview):
    return client.post(preview.request["PATH_INFO"], hidden(preview) | {"confirm": ""}, follow=True)


def test_a_file_is_sent_once_previewed_confirmed_and_reversed(client):
    preview = client.post(IMPORT, upload(CLEAN, "cp1252"))
    assert "Import 3 results" in preview.text
    assert "read as Windows-1252" in preview.text
    assert chips() == {}
    assert "3 results are imported" in confirm(client, preview).text
    again = client.post(IMPORT, hidden(preview) | {"confirm": "", "once": "anew"}, follow=True)
    assert "Nothing has changed" in again.text
    assert chips() == {"Zoë": 4, "Eve Lyn": 2}
    assert "nothing new to import" in client.post(IMPORT, {"text": CLEAN}).text
    assert (
        "Reversed" in client.post(f"{IMPORT}{Import.objects.get().pk}/reverse/", follow=True).text
    )
    assert chips() == {"Zoë": 0, "Eve Lyn": 0}


def test_a_doubt_is_settled_without_sending_the_file_again(client):
    refused = client.post(IMPORT, upload(HEADER + "Łukasz,1,03/04/2024", "cp1250"))
    assert "Settle it under “Order of dates”" in refused.text
    preview = client.post(IMPORT, hidden(refused) | {"day_first": "day", "encoding": "cp1250"})
    assert "on 3 April 2024" in preview.text
    confirm(client, preview)
    assert chips() == {"Łukasz": 1}


def test_a_bad_row_is_named_and_the_pasted_text_is_kept_as_text(client):
    page = client.post(IMPORT, {"text": CLEAN + "Ada,<b>,2024-03-04", "confirm": ""}).text
    assert "Line 5: The chips “&lt;b&gt;”" in page
    assert "Ada,&lt;b&gt;,2024-03-04</textarea>" in page
    assert chips() == {}


def test_an_old_preview_never_confirms_a_newer_file(client):
    old = client.post(IMPORT, {"text": CLEAN})
    client.post(IMPORT, {"text": HEADER + "Ada,99,2024-03-04"})
    assert "too old, or was replaced" in confirm(client, old).text
    assert chips() == {}


def test_only_these_pages_take_a_large_request(client):
    large = CLEAN + (" " * 999 + "\n") * 300
    assert "Import 3 results" in client.post(IMPORT, {"text": large}).text
    assert client.post("/accounts/profile/", {"text": large}).status_code == 413
    for size in (MAX_BYTES + 1, MAX_BYTES * 2):
        assert "over 5 MB" in client.post(ROSTER, upload("x" * size)).text


def test_a_roster_is_previewed_with_who_must_move(client):
    preview = client.post(ROSTER, {"text": "Gambler #06: Dana"})
    assert "Dot moves from gambler #06 to #07." in preview.text
    assert "Dana" not in numbers()
    assert "Make a link for 1 player" in confirm(client, preview).text
    assert (numbers()["Dana"], numbers()["Dot"]) == (6, 7)


@pytest.mark.parametrize(
    "path",
    [IMPORT, ROSTER, f"{IMPORT}1/reverse/", "/desk/placeholders/", "/desk/placeholders/1/revoke/"],
)
def test_only_a_dealer_may(client, cast, path):
    client.force_login(cast[0])
    assert client.post(path, {"text": CLEAN, "confirm": ""}).status_code == 403


def test_the_page_asks_which_column_is_which(client):
    asked = client.post(
        IMPORT, upload("player_nickname,session_start_at,net,id\nAce,2025-03-01,5,x")
    )
    assert "Which column is which?" in asked.text
    assert asked.text.count('<option value="session_start_at">') == 7
    answers = {
        "player_column": "player_nickname",
        "date_column": "session_start_at",
        "chips_column": "net",
    }
    preview = client.post(IMPORT, hidden(asked) | answers)
    assert "This column is ignored: “id”." in preview.text
    confirm(client, preview)
    assert chips() == {"Ace": 5}


def test_the_page_asks_whether_a_figure_is_a_number(client):
    asked = client.post(ROSTER, {"text": "#20 Dana\n50 Cent"})
    assert "Settle it under “Figures before a name”" in asked.text
    confirm(client, client.post(ROSTER, hidden(asked) | {"numbered": "name"}))
    assert numbers()["50 Cent"] == 21


def test_rows_that_look_paid_are_left_out_unless_the_dealer_says(client):
    confirm(client, client.post(IMPORT, {"text": HEADER + "Ace,5,2024-03-04"}))
    text = "player,chips,date,game\nAce,5,2024-03-04,Poker\nBix,2,2024-03-04,Poker"
    preview = client.post(IMPORT, {"text": text})
    assert "1 looks paid already, and is left out: line 2." in preview.text
    assert 'name="confirm" value="all">Import all 2 results' in preview.text
    confirm(client, preview)
    assert chips() == {"Ace": 5, "Bix": 2}
    client.post(IMPORT, hidden(preview) | {"confirm": "all"})
    assert chips() == {"Ace": 10, "Bix": 2}
