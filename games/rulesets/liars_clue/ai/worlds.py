"""Exact inference: the ways that the unseen cards could lie, as the bits of one integer.

A seat has 4! x 4! = 576 such worlds, and a spectator 14,400.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import permutations, product
from math import factorial
from random import Random
from typing import NamedTuple

from games.rulesets.liars_clue.cards import FACES, NUMBERS, SEATS, Hand
from games.rulesets.liars_clue.hand_sets import (
    ONLY,
    HandSet,
    Heard,
    recall_answers,
    select_fitting,
)
from games.rulesets.liars_clue.state import Answered
from games.rulesets.liars_clue.view import View

HIDDEN = len(SEATS)
"""The hidden hand's index, after the four seats."""
PLACES = (*SEATS, HIDDEN)


class Worlds(NamedTuple):
    holding: Mapping[int, Mapping[Hand, int]]
    """By place and hand, the worlds in which that hand lies there."""
    possible: int

    @classmethod
    def at_the_deal(cls, seat: int | None, hand: Hand | None, revealed: Hand) -> "Worlds":
        return _build_dealt_worlds(seat, hand, revealed)

    @classmethod
    def of(cls, view: View) -> "Worlds":
        """By what the viewer knew in play: a finished game's open hands are not looked at."""
        worlds = _build_dealt_worlds(view.seat, view.hand, view.revealed)
        return worlds.hearing(recall_answers(view.questions)).without_hidden(view.wrong_guess)

    def where(self, place: int, hands: HandSet) -> "Worlds":
        fits = sum([worlds for hand, worlds in self.holding[place].items() if ONLY[hand] & hands])
        return Worlds(self.holding, self.possible & fits)

    def split(self, place: int, hands: HandSet) -> tuple["Worlds", "Worlds"]:
        inside = self.where(place, hands)
        return inside, Worlds(self.holding, self.possible ^ inside.possible)

    def after(self, entry: Answered) -> "Worlds":
        return self.where(entry.seat, select_fitting(entry))

    def hearing(self, heard: Heard) -> "Worlds":
        worlds = self
        for seat, hands in enumerate(heard):
            worlds = worlds.where(seat, hands)
        return worlds

    def without_hidden(self, hand: Hand | None) -> "Worlds":
        return self.where(HIDDEN, ~ONLY[hand]) if hand else self

    @property
    def size(self) -> int:
        return self.possible.bit_count()

    def hands(self, place: int) -> dict[Hand, int]:
        """The hands that could lie there, each with the number of worlds in which it does."""
        possible = self.possible
        return {
            hand: both.bit_count()
            for hand, worlds in self.holding[place].items()
            if (both := possible & worlds)
        }

    @property
    def is_certain(self) -> bool:
        return len(self.hands(HIDDEN)) == 1

    def each(self) -> Iterator[tuple[Hand, ...]]:
        """Each world as the four seats' hands, then the hidden hand."""
        return map(self._laid_out, self._numbers())

    def pick(self, random: Random) -> tuple[Hand, ...]:
        return self._laid_out(random.choice(self._numbers()))

    def _numbers(self) -> list[int]:
        return [number for number, bit in enumerate(f"{self.possible:b}"[::-1]) if bit == "1"]

    def _laid_out(self, number: int) -> tuple[Hand, ...]:
        world = Worlds(self.holding, 1 << number)
        return tuple(hand for place in PLACES for hand in world.hands(place))


@cache
def _build_dealt_worlds(seat: int | None, hand: Hand | None, revealed: Hand) -> Worlds:
    seen = (*revealed, *(hand or ()))
    numbers, faces = ([card for card in cards if card not in seen] for cards in (NUMBERS, FACES))
    hands = [*product(numbers, faces)]
    places = [place for place in PLACES if place != seat]
    every = (1 << factorial(len(places)) ** 2) - 1
    holding = {
        place: dict(zip(hands, masks, strict=True))
        for place, masks in zip(places, _build_masks(len(places)), strict=True)
    }
    if seat is not None and hand:
        holding[seat] = {hand: every}
    return Worlds(holding, every)


@cache
def _build_masks(places: int) -> list[list[int]]:
    """By place, then number card and face card. A world is an order of each of the two piles."""
    orders = [*permutations(range(places))]

    def lying(place: int, card: int, stride: int) -> int:
        return sum(1 << at * stride for at, order in enumerate(orders) if order[place] == card)

    # Multiplying repeats the face orders' bits in the block of each number order.
    return [
        [
            lying(place, number, len(orders)) * lying(place, face, 1)
            for number, face in product(range(places), repeat=2)
        ]
        for place in range(places)
    ]
