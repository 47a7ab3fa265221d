import pytest

from games.tables.actions import seating
from tests.dealing import open_table
from tests.league.api.calling import answer, error_code, nothing_changes, refusal


def leave(caller, table):
    return caller.post(f"/tables/{table.id}/leave")


@pytest.mark.parametrize("private", [False, True])
def test_a_leaver_gets_the_table_without_them(cast, ada, private):
    opened = open_table(cast[0], private=private)
    seating.join_table(cast[1], opened.id, opened.sight(0).invitation)
    table = answer(leave(ada, opened))
    assert (table["status"], table["players"], table["invitation"]) == ("open", ["Ben"], None)
    assert ada.get(f"/tables/{opened.id}").status_code == (404 if private else 200)


@pytest.mark.parametrize("private", [False, True])
def test_the_last_to_leave_gets_a_void_table(cast, ada, private):
    opened = open_table(cast[0], private=private)
    table = answer(leave(ada, opened))
    assert (table["status"], table["players"], table["invitation"]) == ("void", [], None)
    assert opened.table.status == "void"


def test_nobody_leaves_after_the_deal(bluff, ada):
    with nothing_changes():
        assert error_code(leave(ada, bluff), 409) == "already_dealt"


def test_an_outsider_has_no_seat_to_leave(waiting, hidden, olga):
    assert error_code(leave(olga, waiting), 403) == "not_seated"
    refusal(leave(olga, hidden), 404)
