import re
from random import Random

import pytest

from games.rulesets.liars_clue.ai.worlds import Worlds
from games.rulesets.liars_clue.random_play import pick_random_ask
from games.rulesets.liars_clue.web import replay
from tests.dealing import LIARS_CLUE, deal
from tests.games.rulesets.liars_clue.table import RIGHT, WRONG, after_questions, ask, guess, table
from tests.league.views.browsing import page


@pytest.mark.parametrize("seat", range(4))
def test_the_hidden_hands_left_are_those_of_every_deal_that_fits_the_answers(seat):
    game, random, counts = table(), Random(seat), [16]
    for _question in range(32):
        game = game.act(game.state.turn, pick_random_ask(game.state.turn, random))
        counts.append(len({world[-1] for world in Worlds.of(game.view(seat)).each()}))
    assert replay.build_replay(guess(game, 0, RIGHT).view("spectator")).series[seat] == counts[::4]
    assert counts[-1] < 16


def moves_in(frame):
    """Each as a verb and the seat that made it."""
    return [
        ("ask", each.asked.asker) if isinstance(each, replay.Exposed) else ("guess", each.seat)
        for each in frame.context["moves"]
    ]


def test_frames_hold_four_questions_and_the_guesses_that_followed_them():
    game = guess(after_questions(4, table()), 3, WRONG)
    told = replay.build_replay(guess(ask(game), 2, RIGHT).view("spectator"))
    assert [*map(moves_in, told.frames)] == [
        [("ask", 0), ("ask", 1), ("ask", 2), ("ask", 3), ("guess", 3)],
        [("ask", 0), ("guess", 2)],
    ]
    assert [len(line) for line in told.series] == [3] * 4


def test_a_sealed_guess_comes_before_the_question_of_its_turn():
    game = guess(ask(table(sealed=True)), 3, WRONG).expire()
    [frame] = replay.build_replay(guess(game, 2, RIGHT).expire().view("spectator")).frames
    assert moves_in(frame) == [("guess", 3), ("ask", 0), ("guess", 2)]


def test_the_page_lists_a_guess_before_a_later_question(cast, client):
    played = deal(cast[:4], LIARS_CLUE)
    played.ask(0)
    played.guess(3, right=False)
    played.ask(1)
    played.guess(2)
    text = page(client.get(f"{played.url}replay/")).text
    verbs = re.findall(r" (asked|guessed) ", text)
    assert verbs == ["asked", "guessed", "asked", "guessed"]


def test_each_answer_is_exposed_as_honest_or_not():
    told = replay.build_replay(guess(after_questions(4, table()), 0, RIGHT).view("spectator"))
    # Each is asked from their right, to which 4♠ and 6♥ are honest, and 3♥ and A♠ are not.
    assert [each.was_honest for each in told.frames[0].context["moves"][:4]] == [True, False] * 2
