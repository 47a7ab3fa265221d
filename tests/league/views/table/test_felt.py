from types import SimpleNamespace

import pytest

from league.views.table import stage
from tests.dealing import open_table
from tests.league.views.browsing import page


def arrange_from(mine, seats):
    players = [SimpleNamespace(gambler_number=100 + seat, bare_name="") for seat in range(seats)]
    sight = SimpleNamespace(
        table=SimpleNamespace(seats=seats),
        players=players,
        own_sitter=None if mine is None else players[mine],
        is_seated=mine is not None,
    )
    return stage.arrange_seats(sight, None)


@pytest.mark.parametrize("seats", range(2, 17))
def test_the_chairs_go_in_the_order_of_play_and_end_with_the_viewers(seats):
    for mine in (None, *range(seats)):
        chairs = arrange_from(mine, seats)
        order = [((-1 if mine is None else mine) + step + 1) % seats for step in range(seats)]
        assert [chair.seat for chair in chairs] == order
        assert [chair.sitter.gambler_number - 100 for chair in chairs] == order
        assert [chair.is_mine for chair in chairs] == [seat == mine for seat in order]


def test_before_the_deal_the_free_seats_show(cast, client):
    table = open_table(cast[0], seats=5)
    assert page(client.get(table.url)).one(id="felt").text.count("Free") == 4
