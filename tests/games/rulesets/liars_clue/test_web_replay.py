from random import Random

import pytest

from games.rulesets.liars_clue.random_moves import random_ask
from games.rulesets.liars_clue.web import replay
from games.rulesets.liars_clue.worlds import Worlds
from tests.games.rulesets.liars_clue.table import RIGHT, WRONG, after_questions, ask, guess, table


@pytest.mark.parametrize("seat", range(4))
def test_the_hidden_hands_left_are_those_of_every_deal_that_fits_the_answers(seat):
    game, random, counts = table(), Random(seat), [16]
    for _question in range(32):
        game = game.act(game.state.turn, random_ask(game.state.turn, random))
        counts.append(len({world[-1] for world in Worlds.of(game.view(seat)).each()}))
    assert replay.of(guess(game, 0, RIGHT).view("spectator")).series[seat] == counts[::4]
    assert counts[-1] < 16


def test_frames_hold_four_questions_and_the_guesses_that_followed_them():
    game = guess(after_questions(4, table()), 3, WRONG)
    told = replay.of(guess(ask(game), 2, RIGHT).view("spectator"))
    assert [len(frame.context["answers"]) for frame in told.frames] == [4, 1]
    assert [[each.seat for each in frame.context["guesses"]] for frame in told.frames] == [[3], [2]]
    assert [len(line) for line in told.series] == [3] * 4


def test_each_answer_is_exposed_as_honest_or_not():
    told = replay.of(guess(after_questions(4, table()), 0, RIGHT).view("spectator"))
    # Each is asked from their right, to which 4♠ and 6♥ are honest, and 3♥ and A♠ are not.
    assert [each.was_honest for each in told.frames[0].context["answers"]] == [True, False] * 2
