"""A finished game's result, in order of place. It needs no plugin."""

from dataclasses import dataclass

from games.tables.sight import VisibleTable
from games.tables.sitters import Sitter


@dataclass(frozen=True)
class Placing:
    sitter: Sitter
    place: int
    score: int
    chips: int
    won: bool


def list_placings(sight: VisibleTable) -> list[Placing]:
    result = sight.table.result
    if result is None:
        return []
    by_seat = (
        Placing(
            sitter,
            result.places[seat],
            result.scores[seat],
            0 if sitter.bot_level else result.chips[seat],
            seat in result.winners,
        )
        for seat, sitter in enumerate(sight.players)
    )
    return sorted(by_seat, key=lambda placing: placing.place)
