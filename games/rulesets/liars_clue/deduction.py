"""What a seat could have worked out from the answers. It is shown only once a game is over."""

from collections.abc import Iterator, Sequence
from itertools import permutations, product

from games.rulesets.liars_clue.cards import FACES, NUMBERS, Hand
from games.rulesets.liars_clue.state import Answered
from games.rulesets.liars_clue.truth import answer


def hidden_hands_left(
    seat: int, hand: Hand, revealed: Hand, questions: Sequence[Answered]
) -> Iterator[int]:
    """How many hidden hands the seat could not rule out: at the deal, then after each answer."""
    unseen = ([card for card in cards if card not in hand + revealed] for cards in (NUMBERS, FACES))
    # A world has the hands to the seat's left, opposite and right, then the hidden one.
    worlds = [[*zip(*deal, strict=True)] for deal in product(*map(permutations, unseen))]
    yield len({world[-1] for world in worlds})
    for asked in questions:
        if asked.seat != seat:
            side = (asked.seat - seat) % 4 - 1
            worlds = [world for world in worlds if _fits(asked, world[side])]
        yield len({world[-1] for world in worlds})


def _fits(asked: Answered, hand: Hand) -> bool:
    return answer(asked.question, hand, asker=asked.asker, answerer=asked.seat) == asked.answer
