import pytest
from django.core.management import CommandError, call_command

from accounts.models import User
from games.tables.actions import seating
from tests.dealing import deal, open_table


@pytest.fixture
def table(cast):
    return deal(cast[:3])


def test_a_table_is_paused_and_resumed(table):
    assert call_command("table", table.id, "pause") == f"Table {table.id} is paused."
    assert table.table.status == "paused"
    call_command("table", table.id, "resume")
    assert table.table.status == "running"


def test_a_player_is_replaced_by_name_in_any_letter_case(cast, table):
    seat = table.players.index(cast[0])
    said = call_command("table", table.id, "replace", "ada", "EVE LYN")
    assert said == f"Eve Lyn has the seat of Ada at table {table.id}."
    assert table.players[seat] == cast[4]


def test_of_two_old_names_with_one_key_the_one_that_was_typed_is_meant(cast, table):
    name = "Ada\U000e0100"
    User.objects.filter(pk=cast[1].pk).update(username=name, name_key=name.casefold())
    call_command("table", table.id, "replace", name, "Dev")
    assert {*table.players} == {cast[0], cast[2], cast[3]}


def test_a_bots_seat_is_given_to_a_member(cast):
    table = open_table(cast[0], ranked=False, bots=1)
    seating.join_table(cast[1], table.id)
    call_command("table", table.id, "replace", "Ash #bot", "Cleo")
    assert {*table.players} == {*cast[:3]}


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["resume"], "not paused"),
        (["replace", "Ada", "Nemo"], "No member is called Nemo"),
        (["replace", "Ada", "Ben"], "Ben has sat at this table"),
        (["replace", "Ada"], "required: new"),
        (["shuffle"], "invalid choice"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(table, words, said):
    revision = table.table.revision
    with pytest.raises(CommandError, match=said):
        call_command("table", table.id, *words)
    assert table.table.revision == revision


def test_an_unknown_table_is_refused(db):
    with pytest.raises(CommandError, match="no such table"):
        call_command("table", "nowhere", "pause")
