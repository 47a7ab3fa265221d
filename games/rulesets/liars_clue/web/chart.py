"""The information chart, and the two tables beside it of who is honest with whom."""

from dataclasses import dataclass

from games.engine.phrases import Part, Phrase, phrase, who
from games.engine.values import Json, Value
from games.rulesets.liars_clue.cards import FACES, NUMBERS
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
    title: Phrase
    cards: tuple[str, ...]
    rows: list[tuple[Part, list[Square]]]
    cycle: str = " ".join(CYCLE)


def build_halves(view: View, chart: Value | None) -> list[Half]:
    assert isinstance(chart, Chart)
    assert view.seat is not None
    assert view.hand is not None
    seen = {ROWS[view.seat]: view.hand, "revealed": view.revealed}
    opponents = [(view.seat + step) % 4 for step in (1, 2, 3)]
    labels: dict[Row, Part] = {
        **{ROWS[seat]: who(seat) for seat in opponents},
        "hidden": phrase("Hidden"),
        "revealed": phrase("Revealed"),
        ROWS[view.seat]: phrase("You"),
    }

    def square(row: Row, card: str) -> Square:
        if row in seen or any(card in hand for hand in seen.values()):
            return Square(row, card, "yes" if card in seen.get(row, ()) else "no", is_seen=True)
        return Square(row, card, chart.mark(row, card) or BLANK, is_seen=False)

    return [
        Half(title, cards, [(labels[row], [square(row, card) for card in cards]) for row in labels])
        for title, cards in ((phrase("Number cards"), NUMBERS), (phrase("Face cards"), FACES))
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
