"""The information chart: a player's private marks. The rules never read it."""

from typing import Literal, get_args

from games.engine.values import Value
from games.rulesets.liars_clue.cards import ClueCard

Mark = Literal["yes", "no", "maybe"]
Row = Literal["0", "1", "2", "3", "revealed", "hidden"]

MARKS: tuple[Mark, ...] = get_args(Mark)
ROWS: tuple[Row, ...] = get_args(Row)


class Chart(Value):
    marks: dict[Row, dict[ClueCard, Mark]] = {}
    """By row, then by card. A blank square has no entry."""

    def mark(self, row: Row, card: str) -> Mark | None:
        return self.marks.get(row, {}).get(card)
