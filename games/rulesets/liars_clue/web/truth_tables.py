"""The two tables of who is honest with whom, laid out for a page."""

from dataclasses import dataclass

from games.engine.phrases import Part, _, who
from games.rulesets.liars_clue.truth import HONEST_HOLDING, HONEST_WITH, LYING_HOLDING, Side

WHERE = {Side.LEFT: _("On my left"), Side.OPPOSITE: _("Opposite"), Side.RIGHT: _("On my right")}


@dataclass(frozen=True)
class AskersRow:
    where: Part
    player: Part | None
    honest: tuple[str, ...]
    lying: tuple[str, ...]


@dataclass(frozen=True)
class TruthTables:
    askers: list[AskersRow]
    answerers: dict[str, list[bool]]
    """By number card: honest to the left, opposite and right."""


def both(seat: int | None) -> TruthTables:
    askers = [
        AskersRow(
            WHERE[side],
            None if seat is None else who((seat + side) % 4),
            HONEST_HOLDING[side],
            LYING_HOLDING[side],
        )
        for side in Side
    ]
    answerers = {card: [side in honest for side in Side] for card, honest in HONEST_WITH.items()}
    return TruthTables(askers, answerers)
