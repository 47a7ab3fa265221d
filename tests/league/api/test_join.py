from datetime import timedelta

from games.tables.actions import seating
from tests.conftest import START
from tests.dealing import open_table
from tests.league.api.calling import answer, error_code, nothing_changes, refusal


def join(caller, table, query=""):
    return caller.post(f"/tables/{table.id}/join{query}")


def test_players_are_in_joining_order_until_the_last_seat_deals(waiting, olga, ben):
    table = answer(join(olga, waiting))
    assert (table["status"], table["players"], table["view"]) == ("open", ["Ada", "Olga"], None)
    table = answer(join(ben, waiting))
    assert (table["status"], table["players"][table["you"]]) == ("running", "Ben")


def test_nobody_joins_twice(waiting, ada):
    with nothing_changes():
        assert error_code(join(ada, waiting), 409) == "already_seated"


def test_nobody_joins_after_the_deal(bluff, olga):
    with nothing_changes():
        assert error_code(join(olga, bluff), 409) == "already_dealt"


def test_a_full_table_that_waits_for_its_start_takes_nobody_else(cast, ben, olga):
    table = open_table(cast[0], starts_at=START + timedelta(days=1))
    seating.join_table(cast[2], table.id)
    assert answer(join(ben, table))["status"] == "open"
    assert error_code(join(olga, table), 409) == "table_full"


def test_a_private_table_takes_only_a_guest_with_its_invitation(hidden, ada, ben):
    invitation = ada.look(hidden)["invitation"]
    refusal(join(ben, hidden), 404)
    refusal(join(ben, hidden, "?invitation=guess"), 404)
    table = answer(join(ben, hidden, f"?invitation={invitation}"))
    assert (table["players"], table["invitation"]) == (["Ada", "Ben"], invitation)
