import pytest

from games.tables.actions import seating
from tests.dealing import open_table
from tests.league.api.calling import answer, error_code, nothing_changes, refusal


@pytest.fixture
def three_of_five(cast):
    table = open_table(cast[0], seats=5)
    for guest in cast[1:3]:
        seating.join_table(guest, table.id)
    return table


def start(caller, table):
    return caller.post(f"/tables/{table.id}/start")


def test_the_host_deals_once_to_those_who_are_here(three_of_five, ada):
    table = answer(start(ada, three_of_five))
    assert (table["status"], table["seats"]) == ("running", 3)
    with nothing_changes():
        refusal(start(ada, three_of_five), 409)


def test_only_the_host_may_deal(three_of_five, hidden, ben):
    assert error_code(start(ben, three_of_five), 403) == "not_host"
    refusal(start(ben, hidden), 404)


def test_too_few_players_cannot_be_dealt_to(waiting, ada):
    assert error_code(start(ada, waiting), 409) == "too_few_players"
