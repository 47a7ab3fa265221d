"""What lies at each seat: its last answer, its record, and its hand if the viewer may see it."""

from dataclasses import dataclass

from games.engine.phrases import Part, Phrase, listed, phrase, shown, who
from games.rulesets.liars_clue.cards import SEATS, Hand
from games.rulesets.liars_clue.state import Answered
from games.rulesets.liars_clue.truth import Side, find_side, is_honest
from games.rulesets.liars_clue.view import View
from games.rulesets.liars_clue.wording import word_answered, word_briefly
from games.tables.web_half import SeatMark

LATEST_ANSWERS = len(SEATS)
SIDES = {Side.LEFT: phrase("left"), Side.OPPOSITE: phrase("opposite"), Side.RIGHT: phrase("right")}


@dataclass(frozen=True)
class Answer:
    entry: Answered

    def __str__(self) -> str:
        """It keys the cached fragments that show it, and is much quicker than `repr`."""
        return self.entry.model_dump_json()

    @property
    def words(self) -> Phrase:
        return word_answered(self.entry)

    @property
    def brief(self) -> Phrase:
        side = find_side(self.entry.seat, seen_from=self.entry.asker)
        return word_briefly(self.entry.question, side)


@dataclass(frozen=True, kw_only=True)
class Mark(SeatMark):
    hand: Hand | None
    answer: Answer | None
    is_latest: bool
    """Whether theirs is the last answer of all."""
    can_be_asked: bool

    @property
    def key(self) -> str:
        """All that `seat.html` shows of it."""
        return f"{self.hand} {self.answer} {self.is_latest} {self.can_be_asked}"


def build_marks(view: View, *, is_asking: bool) -> list[Mark]:
    return [_build_mark(view, seat, is_asking) for seat in SEATS]


def _build_mark(view: View, seat: int, is_asking: bool) -> Mark:
    hand = view.hands[seat] if view.hands else view.hand if seat == view.seat else None
    given = [entry for entry in view.questions if entry.seat == seat]
    # Whether an answer was true follows from the hand, so it is just as secret.
    record = [is_honest(hand, asker=each.asker, answerer=seat) for each in given] if hand else []
    return Mark(
        note=_describe_side(view, seat),
        is_out=seat in view.out,
        is_on_turn=seat == view.turn,
        record=record,
        hand=hand,
        answer=Answer(given[-1]) if given and view.phase else None,
        is_latest=bool(given) and given[-1] is view.questions[-1],
        can_be_asked=is_asking and seat != view.seat,
    )


def _describe_side(view: View, seat: int) -> Part:
    is_opponent = view.phase and view.seat not in (None, seat) and seat not in view.out
    return SIDES[find_side(seat, seen_from=view.seat or 0)] if is_opponent else ""


def list_latest_answers(view: View) -> list[Answer]:
    return [*map(Answer, reversed(view.questions[-LATEST_ANSWERS:]))]


def explain_answering(view: View) -> Phrase | None:
    """Said until a player's first question, and from their first answer to their next question."""
    if view.seat is None or view.hand is None or view.phase is None or view.seat in view.out:
        return None
    for number, entry in enumerate(view.questions):
        if entry.seat == view.seat:
            has_asked_since = any(each.asker == view.seat for each in view.questions[number:])
            return None if has_asked_since else _explain_answer(view.hand, entry)
    if any(entry.asker == view.seat for entry in view.questions):
        return None
    others = (seat for seat in SEATS if seat != view.seat)
    deceived = [seat for seat in others if not is_honest(view.hand, asker=seat, answerer=view.seat)]
    return phrase(
        "The site answers for you. You hold {card}, so it lies to {players}.",
        card=shown(view.hand[0]),
        players=listed(map(who, deceived)),
    )


def _explain_answer(hand: Hand, entry: Answered) -> Phrase:
    card, asker = shown(hand[0]), who(entry.asker)
    if is_honest(hand, asker=entry.asker, answerer=entry.seat):
        return phrase(
            "The site answered for you. You hold {card}, so it told {player} the truth.",
            card=card,
            player=asker,
        )
    return phrase(
        "The site answered for you. You hold {card}, so it lied to {player}.",
        card=card,
        player=asker,
    )
