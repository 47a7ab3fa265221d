"""The sets of cards that have a name."""

from typing import NamedTuple

from games.engine.cards import rank_of, suit_of
from games.engine.phrases import Phrase, _
from games.rulesets.liars_clue.cards import CARDS, FACES, NUMBERS


class Kind(NamedTuple):
    label: Phrase
    noun: Phrase
    """It follows "Do you hold"."""
    cards: tuple[str, ...]


def _in_suits(*suits: str) -> tuple[str, ...]:
    return tuple(card for card in CARDS if suit_of(card) in suits)


def _of_rank(rank: str) -> tuple[str, ...]:
    return tuple(card for card in CARDS if rank_of(card) == rank)


SUITS = {
    "spade": Kind(_("Spade"), _("a spade"), _in_suits("S")),
    "heart": Kind(_("Heart"), _("a heart"), _in_suits("H")),
    "club": Kind(_("Club"), _("a club"), _in_suits("C")),
    "diamond": Kind(_("Diamond"), _("a diamond"), _in_suits("D")),
}
COLOURS = {
    "black": Kind(_("Black"), _("a black card"), _in_suits("S", "C")),
    "red": Kind(_("Red"), _("a red card"), _in_suits("H", "D")),
}
FACE_RANKS = {
    "jack": Kind(_("Jack"), _("a jack"), _of_rank("J")),
    "queen": Kind(_("Queen"), _("a queen"), _of_rank("Q")),
    "king": Kind(_("King"), _("a king"), _of_rank("K")),
}
SETS = {
    "number": Kind(_("Number card"), _("a number card"), NUMBERS),
    "face": Kind(_("Face card"), _("a face card"), FACES),
}
KINDS = SUITS | COLOURS | FACE_RANKS | SETS

# A bound at the ace or the six would name one card or all of them.
BOUNDS = range(2, len(NUMBERS))


def numbers_between(lowest: int, highest: int) -> tuple[str, ...]:
    """The ace counts as 1."""
    return NUMBERS[lowest - 1 : highest]


def at_most(highest: int) -> tuple[str, ...]:
    return numbers_between(1, highest)


def at_least(lowest: int) -> tuple[str, ...]:
    return numbers_between(lowest, len(NUMBERS))
