from types import SimpleNamespace

import pytest

from games.tables.web_half import SeatMark
from league.views.table import stage
from tests.dealing import LIARS_CLUE, deal, open_table
from tests.league.views.browsing import browser, page


def sides_from(mine, seats):
    players = [SimpleNamespace(gambler_number=100 + seat) for seat in range(seats)]
    sight = SimpleNamespace(
        table=SimpleNamespace(seats=seats),
        players=players,
        mine=None if mine is None else SimpleNamespace(user=players[mine]),
        is_seated=mine is not None,
    )
    return stage.arrange_seats(sight, [SeatMark(count=seat) for seat in range(seats)])


@pytest.mark.parametrize("seats", range(2, 17))
def test_play_passes_from_the_viewer_to_their_left_round_an_even_table(seats):
    for mine in (None, *range(seats)):
        sides = sides_from(mine, seats)
        chairs = [chair for side in ("near", "left", "far", "right") for chair in sides[side]]
        order = [((mine or 0) + step) % seats for step in range(seats)]
        assert [chair.mark.count for chair in chairs] == order
        assert [chair.sitter.gambler_number - 100 for chair in chairs] == order
        assert [chair.is_mine for chair in chairs] == [seat == mine for seat in order]
        assert len(sides["left"]) == len(sides["right"])
        assert len(sides["near"]) == 1
        assert len(sides["far"]) <= 2


def test_left_opposite_and_right_are_literal(cast):
    table = deal(cast[:4], LIARS_CLUE)
    shown = page(browser(table.players[2]).get(table.url))
    for side, seat, word in (("left", 3, "left"), ("far", 0, "opposite"), ("right", 1, "right")):
        chair = shown.one(**{"class": f"side-{side}"}).text
        assert table.players[seat].username in chair
        assert word in chair


def test_before_the_deal_the_free_seats_show(cast, client):
    table = open_table(cast[0], seats=5)
    assert page(client.get(table.url)).one(id="felt").text.count("Free") == 4
