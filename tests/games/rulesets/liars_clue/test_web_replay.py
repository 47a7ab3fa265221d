import re
from random import Random
from types import SimpleNamespace

import pytest

from games.rulesets.liars_clue.ai.worlds import Worlds
from games.rulesets.liars_clue.random_play import pick_random_ask
from games.rulesets.liars_clue.web import replay
from tests.dealing import LIARS_CLUE, deal
from tests.games.rulesets.liars_clue.table import RIGHT, WRONG, after_questions, ask, guess, table
from tests.league.views.browsing import page


def tell(game):
    view = game.view("spectator")
    kinds = ["answer"] * len(view.questions) + ["wrong-guess"] * len(view.guesses)
    events = [SimpleNamespace(kind=kind, at=None) for kind in kinds]
    return replay.build_replay(SimpleNamespace(view=view, events=lambda: events))


@pytest.mark.parametrize("seat", range(4))
def test_the_hidden_hands_left_are_those_of_every_deal_that_fits_the_answers(seat):
    game, random, counts = table(), Random(seat), [16]
    for _question in range(32):
        game = game.act(game.state.turn, pick_random_ask(game.state.turn, random))
        counts.append(len({world[-1] for world in Worlds.of(game.view(seat)).each()}))
    assert tell(guess(game, 0, RIGHT)).series[seat] == counts[::4]
    assert counts[-1] < 16


def moves_in(frame):
    """Each as a verb and the seat that made it."""
    return [("guess" if each.cards else "ask", each.seat) for each in frame.story]


def test_frames_hold_four_questions_and_the_guesses_that_followed_them():
    game = guess(after_questions(4, table()), 3, WRONG)
    told = tell(guess(ask(game), 2, RIGHT))
    assert [*map(moves_in, told.frames)] == [
        [("ask", 0), ("ask", 1), ("ask", 2), ("ask", 3), ("guess", 3)],
        [("ask", 0), ("guess", 2)],
    ]
    assert [len(line) for line in told.series] == [3] * 4


def test_a_sealed_guess_comes_before_the_question_of_its_turn():
    game = guess(ask(table(sealed=True)), 3, WRONG).expire()
    [frame] = tell(guess(game, 2, RIGHT).expire()).frames
    assert moves_in(frame) == [("guess", 3), ("ask", 0), ("guess", 2)]


def test_the_page_lists_a_guess_before_a_later_question(cast, client):
    played = deal(cast[:4], LIARS_CLUE)
    played.ask(0)
    played.guess(3, right=False)
    played.ask(1)
    played.guess(2)
    text = page(client.get(f"{played.url}replay/")).one(id="story").text
    verbs = re.findall(r" (asked|guessed) ", text)
    assert verbs == ["asked", "guessed", "asked", "guessed"]


def test_each_answer_is_exposed_as_honest_or_not():
    told = tell(guess(after_questions(4, table()), 0, RIGHT))
    # Each is asked from their right, to which 4♠ and 6♥ are honest, and 3♥ and A♠ are not.
    assert [each.was_true for each in told.frames[0].story[:4]] == [True, False] * 2
