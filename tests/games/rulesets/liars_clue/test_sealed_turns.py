from dataclasses import replace

import pytest

from tests.games.rulesets.liars_clue.table import (
    QUEEN,
    RIGHT,
    RULES,
    WRONG,
    after_questions,
    after_silence,
    ask,
    guess,
    guessing,
    heard,
    refusal,
    table,
)

SEALED = table(sealed=True)


def test_a_turn_does_not_end_with_its_question_and_uses_ready():
    game = ask(SEALED)
    assert (game.phase.key, game.phase.uses_ready) == ("turn-1", True)
    assert (SEALED.todo, game.todo, game.step.met) == ((0,), (), ())


def test_the_question_and_any_guesses_are_secret_until_the_close():
    asked = ask(SEALED)
    game = guess(asked, 2, RIGHT)
    assert asked.step.events == game.step.events == ()
    for viewer in (1, 3, "spectator"):
        assert game.view(viewer) == SEALED.view(viewer)
    assert (game.view(0).pending_question.seat, game.view(0).pending_guess) == (1, None)
    assert (game.view(2).pending_question, game.view(2).pending_guess) == (None, ("5H", "KD"))


def test_the_question_can_be_changed_and_is_answered_at_the_close():
    game = ask(ask(SEALED), QUEEN, of=3).expire()
    assert heard(game) == ["seat 0 asked seat 3: “Do you hold a queen?” The answer is yes."]
    assert (game.todo, game.step.met, game.view(1).pending_question) == ((1,), (0,), None)


def test_a_guess_can_be_changed():
    assert guess(guess(SEALED, 2, WRONG), 2, RIGHT).expire().result.winners == (2,)


def test_a_guess_can_be_withdrawn():
    assert guess(guess(SEALED, 2, RIGHT), 2, None).state == SEALED.state


def test_a_guess_belongs_to_its_phase():
    assert not RULES.is_free_of_phase(SEALED.state, RULES.read_move(guessing(RIGHT)))


@pytest.mark.parametrize(
    ("winners", "places", "chips"),
    [
        ((2,), (2, 2, 1, 2), (0, 0, 5, 0)),
        ((0, 1), (1, 1, 3, 3), (2, 2, 0, 0)),
        ((0, 1, 3), (1, 1, 4, 1), (1, 1, 0, 1)),
        ((0, 1, 2, 3), (1, 1, 1, 1), (0, 0, 0, 0)),
    ],
)
def test_all_who_are_right_share_the_win_its_places_and_its_chips(winners, places, chips):
    game = SEALED
    for seat in reversed(winners):
        game = guess(game, seat, RIGHT)
    result = game.expire().result
    assert (result.winners, result.places, result.chips) == (winners, places, chips)


def test_all_who_are_wrong_are_out_before_the_question_is_answered():
    game = guess(guess(ask(SEALED), 3, WRONG), 1, WRONG).expire()
    assert [event.kind for event in game.step.events if event.reaches(0)] == [
        "wrong-guess",
        "wrong-guess",
        "answer",
    ]
    assert (game.view(0).out, game.todo, game.view(1).pending_guess) == ((1, 3), (2,), None)
    assert "You are out" in refusal(guess, game, 1, RIGHT)


def test_nobody_wins_if_all_four_are_wrong_together():
    game = ask(SEALED)
    for seat in range(4):
        game = guess(game, seat, WRONG)
    assert game.expire().result.places == (2, 2, 2, 2)


def test_the_question_is_not_published_if_its_asker_is_out():
    game = guess(ask(SEALED), 0, WRONG).expire()
    assert (game.view("dealer").questions, game.step.met, game.todo) == ((), (0,), (1,))


def test_the_question_is_not_published_if_the_game_is_won():
    assert guess(ask(SEALED), 2, RIGHT).expire().view("dealer").questions == ()


@pytest.mark.parametrize("cards", [RIGHT, WRONG])
def test_a_guess_on_ones_own_turn_meets_it(cards):
    game = guess(SEALED, 0, cards)
    closed = game.expire().step
    assert (game.todo, closed.missed, closed.met) == ((), (), (0,))
    assert {"missed", "you-missed"}.isdisjoint(event.kind for event in closed.told)


def test_a_turn_with_neither_a_question_nor_a_guess_of_ones_own_is_missed():
    game = guess(guess(guess(SEALED, 0, RIGHT), 0, None), 1, WRONG)
    assert (game.todo, game.expire().step.missed) == ((0,), (0,))


def test_the_first_version_keeps_its_record_of_a_lone_guess_but_counts_no_miss():
    first, _second = RULES.earlier_versions()
    closed = guess(replace(SEALED, ruleset=first), 0, WRONG).expire()
    assert (closed.step.missed, closed.step.met) == ((), (0,))
    assert heard(closed)[-1] == "seat 0 guessed in place of a question."
    assert (closed.step.events[-1].kind, closed.state.misses) == ("missed", (1, 0, 0, 0))


def test_three_missed_turns_put_a_player_out():
    assert after_silence(9, SEALED).view(0).out == (0,)


def test_a_right_guess_on_a_third_missed_turn_still_wins():
    game = guess(after_silence(8, SEALED), 0, RIGHT).expire()
    assert (game.result.winners, game.view(0).out) == ((0,), ())


def test_a_wrong_guess_on_a_third_missed_turn_puts_a_player_out_once():
    game = guess(after_silence(8, SEALED), 0, WRONG).expire()
    assert heard(game) == ["seat 0 guessed wrong and is out."]


def test_guesses_in_the_last_phase_are_sealed_too():
    game = guess(guess(after_questions(200, SEALED), 1, RIGHT), 2, WRONG)
    assert (game.phase.name, game.phase.uses_ready, game.todo) == ("guess", True, (0, 3))
    assert game.expire().result.winners == (1,)


def test_the_rules_page_says_when_a_sealed_turn_closes_and_what_misses_it(client, db):
    text = client.get("/rules/liars-clue/").text
    assert "At the official pace it runs to its deadline" in text
    assert "only if you neither ask nor guess" in text
