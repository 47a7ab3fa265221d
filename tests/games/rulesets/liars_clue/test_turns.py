import pytest

from tests.games.rulesets.liars_clue.table import (
    DIAMOND,
    RIGHT,
    RULES,
    WRONG,
    after_questions,
    after_silence,
    ask,
    asking,
    guess,
    heard,
    refusal,
    table,
)


def test_seat_zero_starts_and_turns_pass_to_the_left():
    games = [after_questions(count, table()) for count in range(5)]
    assert [game.todo for game in games] == [(0,), (1,), (2,), (3,), (0,)]
    assert [game.phase.key for game in games] == [f"turn-{number}" for number in range(1, 6)]


def test_turns_skip_players_who_are_out():
    assert ask(guess(guess(table(), 1, WRONG), 2, WRONG)).todo == (3,)


def test_only_the_player_on_turn_may_ask():
    assert "not your turn" in refusal(ask, table(), by=2)


def test_nobody_may_question_themselves():
    assert "opponent" in refusal(ask, table(), of=0)


def test_a_question_belongs_to_its_phase():
    assert not RULES.is_free_of_phase(table().state, RULES.read_move(asking(DIAMOND)))


def test_house_the_site_answers_at_once_and_in_public():
    game = ask(table())
    assert heard(game) == ["seat 0 asked seat 1: “Do you hold a diamond?” The answer is yes."]
    assert game.step.events[0].kind == "answer"
    assert (game.step.met, game.step.missed) == ((0,), ())


def test_house_a_question_may_be_repeated():
    first, *_others, fifth = after_questions(5, table()).view(0).questions
    assert fifth == first


def test_house_a_question_whose_answer_the_asker_knows_is_legal():
    assert ask(table(), {"any": ["AS"]}).view(0).questions[0].answer is False


def test_house_each_turn_is_a_phase_of_24_hours_without_ready():
    phase = table().phase
    assert (phase.name, phase.hours, phase.uses_ready) == ("turn", 24, False)
    assert str(phase.task) == "Ask your question"


def test_house_a_missed_turn_passes():
    game = table().expire()
    assert (game.todo, game.step.missed, game.step.met) == ((1,), (0,), ())
    assert heard(game) == ["seat 0 missed their turn."]


def test_house_missing_three_of_ones_own_turns_in_a_row_puts_a_player_out():
    game = after_silence(8, table())
    assert (game.view(0).out, game.view(0).missed_in_a_row) == ((), 2)
    game = game.expire()
    assert game.view(0).out == (0,)
    assert heard(game)[-1] == "seat 0 has missed 3 turns in a row and is out."


def test_house_a_question_breaks_a_run_of_missed_turns():
    game = ask(after_silence(8, table()))
    game = after_questions(3, game).expire()
    assert (game.view(0).out, game.view(0).missed_in_a_row) == ((), 1)


def test_house_twelve_silent_turns_end_the_game_with_no_winner():
    assert after_silence(11, table()).result is None
    assert after_silence(12, table()).result.winners == ()


def test_house_after_200_questions_one_phase_of_24_hours_is_left_for_guesses():
    game = after_questions(199, guess(table(), 3, WRONG))
    assert (game.phase.name, game.view(0).questions_left) == ("turn", 1)
    game = ask(game)
    assert (game.phase.name, game.phase.hours, game.view(0).turn) == ("guess", 24, None)
    assert game.todo == (0, 1, 2)
    assert "No more questions" in refusal(ask, game, by=0)


def test_house_missed_turns_do_not_count_towards_the_200():
    assert after_questions(199, table().expire()).phase.name == "turn"


def test_house_the_last_phase_goes_on_after_a_wrong_guess_and_ends_with_a_right_one():
    game = guess(after_questions(200, table()), 0, WRONG)
    assert (game.phase.key, game.todo, game.step.met) == ("guess", (1, 2, 3), ())
    assert guess(game, 2, RIGHT).result.winners == (2,)


def test_house_nobody_wins_or_misses_a_turn_when_the_last_phase_closes():
    game = after_questions(200, table()).expire()
    assert (game.result.winners, game.result.places, game.step.missed) == ((), (2, 2, 2, 2), ())


@pytest.mark.parametrize(
    ("turns", "said"),
    [
        (1, "Miss 2 more turns in a row, and you are out."),
        (5, "Miss 1 more turn in a row, and you are out."),
        (9, "You are out: you missed 3 turns in a row."),
    ],
)
def test_a_silent_player_alone_is_told_what_it_cost(turns, said):
    [remark] = after_silence(turns, table()).step.remarks
    assert remark.audience == (0,)
    assert str(remark.sentence).endswith(said)
