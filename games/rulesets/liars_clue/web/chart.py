"""The information chart, and the two tables beside it of who is honest with whom."""

from dataclasses import dataclass
from functools import cache
from typing import ClassVar

from games.engine.phrases import Part, Phrase, phrase, who
from games.engine.values import Json, Value
from games.rulesets.liars_clue.cards import FACES, NUMBERS, SEATS, Hand
from games.rulesets.liars_clue.chart import ROWS, Chart, Row
from games.rulesets.liars_clue.truth import HONEST_HOLDING, HONEST_WITH, LYING_HOLDING, Side
from games.rulesets.liars_clue.view import View

BLANK = "blank"
WHERE = {
    Side.LEFT: phrase("On my left"),
    Side.OPPOSITE: phrase("Opposite"),
    Side.RIGHT: phrase("On my right"),
}
MARK_NAMES = {
    BLANK: phrase("blank"),
    "no": phrase("no"),
    "yes": phrase("yes"),
    "maybe": phrase("maybe"),
}
CYCLE = [*MARK_NAMES]


@dataclass(frozen=True)
class Square:
    row: Row
    card: str
    mark: str
    is_seen: bool
    """The player can see the card, or the row's whole hand, so the site fills it in."""
    percent: int | None = None
    is_new: bool = False
    """On the coach's chart: the card's chance, and whether the last answer settled it."""

    @property
    def name(self) -> Phrase:
        return MARK_NAMES[self.mark]

    @property
    def next_mark(self) -> str:
        return CYCLE[(CYCLE.index(self.mark) + 1) % len(CYCLE)]


@dataclass(frozen=True)
class Half:
    """Its `repr` keys the cached fragment that shows it, so its squares are seldom built."""

    cycle: ClassVar[str] = " ".join(CYCLE)

    cards: tuple[str, ...]
    seat: int
    hand: Hand
    revealed: Hand
    marks: dict[tuple[Row, str], str]

    @property
    def title(self) -> Phrase:
        return phrase("Number cards") if self.cards == NUMBERS else phrase("Face cards")

    @property
    def rows(self) -> list[tuple[Part, list[Square]]]:
        opponents = [(self.seat + side) % len(SEATS) for side in Side]
        labels: dict[Row, Part] = {
            **{ROWS[seat]: who(seat) for seat in opponents},
            "hidden": phrase("Hidden"),
            "revealed": phrase("Revealed"),
            ROWS[self.seat]: phrase("You"),
        }
        return [(labels[row], [self._square(row, card) for card in self.cards]) for row in labels]

    def _square(self, row: Row, card: str) -> Square:
        seen = {ROWS[self.seat]: self.hand, "revealed": self.revealed}
        if row in seen or card in (*self.hand, *self.revealed):
            return Square(row, card, "yes" if card in seen.get(row, ()) else "no", is_seen=True)
        return Square(row, card, self.marks.get((row, card), BLANK), is_seen=False)


def build_halves(view: View, chart: Value | None) -> list[Half]:
    assert isinstance(chart, Chart)
    assert view.seat is not None
    assert view.hand is not None
    marks = [
        (row, card, mark) for row, cards in chart.marks.items() for card, mark in cards.items()
    ]
    return [
        Half(
            cards,
            view.seat,
            view.hand,
            view.revealed,
            {(row, card): mark for row, card, mark in marks if card in cards},
        )
        for cards in (NUMBERS, FACES)
    ]


def mark_square(chart: Value | None, square: str) -> Json:
    """The chart after a tap, which says "ROW CARD MARK"."""
    assert isinstance(chart, Chart)
    row, card, mark = square.split()
    marks = chart.as_json()["marks"]
    others = {each: was for each, was in marks.get(row, {}).items() if each != card}
    return {"marks": marks | {row: others if mark == BLANK else others | {card: mark}}}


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


@cache
def build_truth_tables(seat: int | None) -> TruthTables:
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
