from collections import Counter
from random import Random

from tests.games.rulesets.liars_clue.table import RIGHT, RULES, WRONG, after_questions, guess, table


def kinds(view):
    random = Random(1)
    return Counter(RULES.random_move(view, random).type for _move in range(200))


def test_the_player_on_turn_mostly_asks_and_seldom_guesses():
    assert 0 < kinds(table().view(0))["guess"] < 20


def test_house_bots_guess_at_once_in_the_last_phase():
    assert kinds(after_questions(200, table()).view(2)) == {"guess": 200}


def test_there_is_no_move_for_a_spectator_a_player_who_is_out_or_a_finished_game():
    views = (
        table().view("spectator"),
        guess(table(), 1, WRONG).view(1),
        guess(table(), 1, RIGHT).view(0),
    )
    assert [RULES.random_move(view, Random(1)) for view in views] == [None] * 3
