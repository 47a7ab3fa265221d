"""The shortest way that we know to ask for a set of hands.

A *block* is some number cards, each with any of some face cards. A sentence lists blocks that cover
the set, or the hands outside it. Finding the best cover is NP-hard, so a few good ones are tried.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache, reduce
from itertools import combinations
from operator import and_
from typing import NamedTuple, TypeVar

from games.engine.phrases import Part, Phrase, Renderer, listed, phrase, shown
from games.rulesets.liars_clue.cards import FACES, KINDS, NUMBERS
from games.rulesets.liars_clue.hand_sets import EVERY_HAND, HandSet

T = TypeVar("T")

SIX = range(len(NUMBERS))
ALL_SIX = 0b111111
SEPARATOR = len("; ")


class Block(NamedTuple):
    numbers: int
    faces: int
    """Each has a bit for each of its six cards."""


@lru_cache(maxsize=4096)
def word_hands(hands: HandSet) -> Phrase:
    if hands == EVERY_HAND:
        return phrase("Do you hold any cards?")
    if not hands:
        return phrase("Do you hold no cards?")
    return min(_list_sentences(hands), key=lambda sentence: len(str(sentence)))


def _list_sentences(hands: HandSet) -> Iterator[Phrase]:
    inside, outside = _cover(hands), _cover(EVERY_HAND ^ hands)
    *others, last = _word_blocks(inside)
    either = phrase("{first}; or {last}", first=_join(others), last=last) if others else last
    yield phrase("Do you hold {hands}?", hands=either)
    if len(outside) > 1:
        yield phrase("Is your hand none of these: {hands}?", hands=_join(_word_blocks(outside)))
    else:
        yield phrase("Is your hand anything but {hands}?", hands=_word_block(outside[0]))
        numbers, faces = (ALL_SIX ^ some for some in outside[0])
        cards = [*_pick(NUMBERS, numbers), *_pick(FACES, faces)]
        yield phrase("Do you hold {hands}?", hands=_list_cards(cards))
    rows = _split(hands)
    if {*rows} == {rows[0], ALL_SIX ^ rows[0]} and 0 < rows[0] < ALL_SIX:
        for faces in (rows[0], ALL_SIX ^ rows[0]):
            numbers = sum(1 << row for row in SIX if rows[row] != faces)
            yield phrase(
                "Do you hold either {numbers}, or {faces}, but not both?",
                numbers=_name_cards(NUMBERS, numbers),
                faces=_name_cards(FACES, faces),
            )


def _cover(hands: HandSet) -> list[Block]:
    rows = _split(hands)
    columns = [sum((rows[row] >> column & 1) << row for row in SIX) for column in SIX]
    by_rows = [Block(numbers, faces) for numbers, faces in _group(rows)]
    by_columns = [Block(numbers, faces) for faces, numbers in _group(columns)]
    if len(by_rows) == 1:
        return by_rows
    covers = (by_rows, by_columns, _cover_greedily(hands, rows))
    return min(covers, key=lambda cover: sum(map(_measure, cover)))


def _group(lines: Sequence[int]) -> list[tuple[int, int]]:
    """The lines that are alike, and what each of them holds."""
    kinds = dict.fromkeys(filter(None, lines))
    return [(sum(1 << at for at in SIX if lines[at] == kind), kind) for kind in kinds]


def _cover_greedily(hands: HandSet, rows: Sequence[int]) -> list[Block]:
    """Takes the block with the most new hands for its length, until no hand is left."""
    widest = (Block(some, reduce(and_, _pick(rows, some))) for some in range(1, ALL_SIX + 1))
    blocks = [(block, _select(block), _measure(block)) for block in widest if block.faces]
    cover = []
    while hands:
        block, covered, _length = max(
            blocks, key=lambda each: (each[1] & hands).bit_count() / each[2]
        )
        cover.append(block)
        hands &= ~covered
    return cover


def _split(hands: HandSet) -> list[int]:
    """For each number card, the face cards that go with it."""
    return [hands >> row * len(FACES) & ALL_SIX for row in SIX]


def _select(block: Block) -> HandSet:
    return sum(block.faces << row * len(FACES) for row in _pick(SIX, block.numbers))


def _pick(six: Sequence[T], some: int) -> list[T]:
    return [each for at, each in enumerate(six) if some >> at & 1]


@cache
def _measure(block: Block) -> int:
    return len(str(_word_block(block))) + SEPARATOR


def _word_blocks(blocks: Sequence[Block]) -> list[Phrase]:
    return [*map(_word_block, sorted(blocks, key=lambda block: _pick(SIX, block.numbers)))]


def _join(blocks: Sequence[Phrase]) -> Phrase:
    return reduce(lambda first, last: phrase("{first}; {last}", first=first, last=last), blocks)


def _word_block(block: Block) -> Phrase:
    numbers, faces = _name_cards(NUMBERS, block.numbers), _name_cards(FACES, block.faces)
    if ALL_SIX in block:
        return phrase("{cards}", cards=faces if block.numbers == ALL_SIX else numbers)
    if block.numbers.bit_count() > 1:
        return phrase("{numbers}, with {faces}", numbers=numbers, faces=faces)
    return phrase("{numbers} with {faces}", numbers=numbers, faces=faces)


@cache
def _name_cards(six: tuple[str, ...], some: int) -> Part:
    cards = tuple(_pick(six, some))
    names = [_list_cards(cards), *(kind.noun for kind in KINDS.values() if kind.cards == cards)]
    for low, high in combinations(SIX, 2):
        if NUMBERS[low : high + 1] == cards:
            names.append(phrase("{low} to {high}", low=shown(cards[0]), high=shown(cards[-1])))
    if some.bit_count() == len(six) - 1 and six == FACES:
        [other] = _pick(six, ALL_SIX ^ some)
        names.append(phrase("any face but {card}", card=shown(other)))
    return min(names, key=lambda name: len(Renderer().say(name)))


def _list_cards(cards: Sequence[str]) -> Part:
    return listed(map(shown, cards), "or")
