import pytest

from games.tables.models import Table
from tests.dealing import DOUBLE_BLUFF, LIARS_CLUE
from tests.league.api.calling import answer, refusal

TERMS = {"game": DOUBLE_BLUFF, "seats": 3, "pace": "brisk", "ranked": True}


def test_the_host_is_seated_at_an_open_table(ada):
    table = answer(ada.post("/tables", TERMS), 201)
    assert table == TERMS | {
        "title": "Double Bluff",
        "name": "",
        "reserved_for": [],
        "prizes": None,
        "usual_prizes": [5, 2, 1],
        "hosts": [],
        "hosting": False,
        "allows_private_talks": False,
        "id": Table.objects.get().pk,
        "status": "open",
        "players": ["Ada"],
        "you": None,
        "phase": None,
        "view": None,
        "result": None,
        "todo": False,
        "ready": False,
        "owes_ready": False,
        "private": False,
        "options": {},
        "starts_at": None,
        "by_dealer": False,
        "least_reliability": 0,
        "allows_extensions": True,
        "shows_ready": False,
        "ready_count": None,
        "can_extend": False,
        "proposal": None,
        "resumes_at": None,
        "offered_seats": [],
        "bots": [None],
        "practice": False,
        "fingerprint": None,
        "invitation": None,
        "anonymous": False,
        "aliases": None,
        "people_only": False,
        "played_by_token": None,
    }


def test_a_table_is_official_and_unranked_unless_the_host_says_otherwise(ada):
    table = answer(ada.post("/tables", {"game": LIARS_CLUE, "seats": 4, "bots": 0}), 201)
    assert (table["pace"], table["ranked"]) == ("official", False)
    assert table["options"] == {"sealed": False}


def test_a_games_options_are_kept(ada):
    terms = {"game": LIARS_CLUE, "seats": 4, "options": {"sealed": True}}
    assert answer(ada.post("/tables", terms), 201)["options"] == {"sealed": True}


@pytest.mark.parametrize(
    "written",
    [
        "2030-03-05T18:00:00.000123Z",
        "2030-03-05T19:00:00.000123+01:00",
        "2030-03-06T17:00:00.000123+23:00",  # Beyond the offsets that PostgreSQL reads.
    ],
)
def test_a_start_comes_back_in_utc_to_the_microsecond(ada, written):
    table = answer(ada.post("/tables", TERMS | {"starts_at": written}), 201)
    assert table["starts_at"] == "2030-03-05T18:00:00.000123Z"


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"game": "snap"}, "no such game"),
        ({"game": None}, "game:"),
        ({"seats": 2}, "Double Bluff takes"),
        ({"seats": 10**40}, "Double Bluff takes"),
        ({"seats": "3"}, "seats:"),
        ({"seats": 3.5}, "seats:"),
        ({"seats": True}, "seats:"),
        ({"pace": "glacial"}, "pace:"),
        ({"ranked": "yes"}, "ranked:"),
        ({"private": 1}, "private:"),
        ({"privat": True}, "privat:"),
        ({"bots": 1, "ranked": True}, "unranked"),
        ({"bots": 3, "ranked": False}, "too many bots"),
        ({"bots": 1, "bot_level": "wise"}, "bot_level:"),
        ({"bots": -1}, "bots:"),
        ({"options": {"sealed": True}}, "options are wrong"),
        ({"options": []}, "options:"),
        ({"starts_at": "2030-03-05T18:00:00"}, "with its offset"),
        ({"starts_at": "2030-03-05"}, "with its offset"),
        ({"starts_at": 1899000000}, "with its offset"),
        ({"starts_at": "1899000000"}, "with its offset"),
        ({"starts_at": "0001-01-01T00:00:00+01:00"}, "starts_at:"),
        ({"starts_at": "9999-12-31T00:00:00Z"}, "within a year"),
    ],
)
def test_wrong_terms_are_named_and_open_nothing(ada, change, said):
    assert said in refusal(ada.post("/tables", TERMS | change), 422)
    assert not Table.objects.exists()
