import pytest

from games.exceptions import Forbidden, Illegal
from games.tables import notes
from tests.dealing import LIARS_CLUE, deal, save_notes
from tests.games.tables.common import moves_made
from tests.refusals import refused

MARKS = {"hidden": {"QD": "maybe"}}


@pytest.fixture
def table(cast):
    table = deal(cast[:4], LIARS_CLUE, pace="brisk", options={"sealed": True})
    table.ready(0)
    save_notes(table.players[0], table.id, {"marks": MARKS})
    return table


def test_notes_are_kept_for_their_writer_alone(table):
    assert [notes.read_notes(table.sight(seat)).marks for seat in (0, 1)] == [MARKS, {}]
    assert notes.read_notes(table.sight(None)) is None


def test_notes_are_no_move(table):
    assert (moves_made(table), table.sight(0).ready) == (0, True)


@pytest.mark.parametrize(
    "data", [None, [], {"marks": {"hidden": {"ZZ": "yes"}}}, {"\ud800": 1}], ids=ascii
)
def test_malformed_notes_are_refused_and_the_old_ones_kept(table, data):
    with pytest.raises(Illegal, match="malformed"):
        save_notes(table.players[0], table.id, data)
    assert notes.read_notes(table.sight(0)).marks == MARKS


def test_an_outsider_keeps_no_notes(table, outsider):
    with pytest.raises(Forbidden):
        save_notes(outsider, table.id, {})


def test_a_game_without_notes_says_so(cast):
    table = deal(cast[:3])
    assert notes.read_notes(table.sight(0)) is None
    with refused(Illegal, "no_notes"):
        save_notes(cast[0], table.id, {})
