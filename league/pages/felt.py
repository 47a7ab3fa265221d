"""Where each seat is drawn: the viewer at the bottom, and play passing to their left."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.tables.sight import Sight
from games.tables.sitters import Sitter
from games.tables.web_half import SeatMark


@dataclass(frozen=True)
class Chair:
    sitter: Sitter | None
    mark: SeatMark
    is_mine: bool


def sides(sight: Sight, marks: Sequence[SeatMark]) -> dict[str, list[Chair]]:
    """The chairs along each side of the table, in the order of play."""
    seats = sight.table.seats
    sitters = dict(enumerate(sight.players))
    number = sight.mine.user.gambler_number if sight.mine and sight.is_seated else None
    mine = next((seat for seat in sitters if sitters[seat].gambler_number == number), None)
    near, *others = (
        Chair(sitters.get(seat), marks[seat] if marks else SeatMark(), seat == mine)
        for seat in (((mine or 0) + step) % seats for step in range(seats))
    )
    along_a_side = len(others) // 2 if len(others) <= 3 else (len(others) - 1) // 2
    far_end = len(others) - along_a_side
    return {
        "near": [near],
        "left": others[:along_a_side],
        "far": others[along_a_side:far_end],
        "right": others[far_end:],
    }
