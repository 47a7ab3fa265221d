import pytest

from games.engine.events import SPECTATOR
from tests.games.rulesets.double_bluff.table import (
    RULES,
    bluffing,
    claim,
    exchanging,
    give,
    settled,
    table,
    vote,
)


@pytest.mark.parametrize(
    ("game", "words"),
    [
        (table(), "Pick a card and say"),
        (table(round=2), "Make a new claim"),
        (table(round=5), "Make your last claim"),
        (claim(table(), 0, "7S"), "Your claim is true"),
        (claim(table(), 0, "2S"), "Your claim is a lie"),
        (bluffing(table()), "a wrong call costs a card"),
        (bluffing(table(round=2)), "who has lied before"),
        (bluffing(table(), absent=[0]), "You made no claim"),
        (bluffing(table(), absent=[1, 2]), "nothing to call"),
        (vote(bluffing(table(), absent=[2]), 0, 1, "lie"), "Your calls are in"),
        (exchanging(chosen=[(0, 1)]), "Pick a card for each"),
        (give(exchanging(chosen=[(0, 1)]), 0, 1, "2S"), "Your cards are picked"),
        (exchanging(random=[(0, 1)]), "Chance picks"),
        (exchanging(random=[(1, 0)]), "collect"),
        (exchanging(), "are due nothing"),
        (exchanging(out=[0]), "you are out"),
    ],
)
def test_guidance_fits_the_moment(game, words):
    line = str(RULES.guidance(game.view(0)))
    assert words in line
    assert ("Press Ready" in line) == (0 in game.phase.playing and 0 not in game.todo)


def test_there_is_no_guidance_for_a_spectator_or_after_the_end():
    views = (table().view(SPECTATOR), settled(table(round=5)).view(0))
    assert [*map(RULES.guidance, views)] == [None, None]
