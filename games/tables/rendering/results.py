"""A finished game's result, in order of place. It needs no plugin."""

from dataclasses import dataclass

from games.engine.phrases import Phrase, listed, ngettext, phrase, who
from games.tables.prizes import count_chips
from games.tables.sight import VisibleTable
from games.tables.sitters import Sitter

MAX_NAMES = 3


@dataclass(frozen=True)
class Placing:
    sitter: Sitter
    place: int
    score: int
    chips: int
    won: bool
    by_token: bool
    """Whether this player, or one who had the seat before, made a move by token."""


def list_placings(sight: VisibleTable) -> list[Placing]:
    result = sight.table.result
    if result is None:
        return []
    chips = count_chips(sight.table, result)
    by_seat = (
        Placing(
            sitter,
            result.places[seat],
            result.scores[seat],
            0 if sitter.bot_level else chips[seat],
            seat in result.winners,
            seat in sight.seats_played_by_token,
        )
        for seat, sitter in enumerate(sight.players)
    )
    return sorted(by_seat, key=lambda placing: placing.place)


def word_winners(sight: VisibleTable) -> Phrase:
    """Who won, as it is said to this viewer."""
    result = sight.table.result
    if result is None or not result.winners:
        return phrase("Nobody wins")
    others = [who(seat) for seat in result.winners if seat != sight.seat]
    has_won = sight.seat in result.winners
    if result.side:
        said = phrase("Your side wins: {side}") if has_won else phrase("Winners: {side}")
        return said.but(parts={"side": result.side})
    if not others:
        return phrase("You win!")
    if len(others) > MAX_NAMES:
        if has_won:
            return phrase("You share the win with {others} others", others=len(others))
        return phrase("{winners} players share the win", winners=len(others))
    if has_won:
        return phrase("You share the win with {players}", players=listed(others))
    return ngettext(
        "{players} wins", "{players} share the win", len(others), players=listed(others)
    )
