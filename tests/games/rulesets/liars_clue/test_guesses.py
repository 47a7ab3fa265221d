import pytest

from tests.games.rulesets.liars_clue.table import (
    DEAL,
    RIGHT,
    RULES,
    WRONG,
    ask,
    guess,
    guessing,
    heard,
    refusal,
    table,
)


def with_out(*seats):
    game = table()
    for seat in seats:
        game = guess(game, seat, WRONG)
    return game


@pytest.mark.parametrize("seat", range(4))
def test_a_right_guess_wins_on_ones_turn_or_not(seat):
    game = guess(table(), seat, RIGHT)
    assert (game.phase, game.todo, game.result.winners) == (None, (), (seat,))


def test_house_the_first_guess_to_reach_the_site_is_judged_first():
    assert refusal(guess, guess(table(), 3, RIGHT), 1, RIGHT) == "The game is over."


def test_a_guess_is_never_refused_because_the_turn_has_moved_on():
    assert RULES.is_free_of_phase(table().state, RULES.read_move(guessing(RIGHT)))


@pytest.mark.parametrize("cards", [["AS", "KD"], ["5H", "QC"]])
def test_a_guess_of_a_card_that_the_player_can_see_is_accepted_and_wrong(cards):
    assert guess(table(), 0, cards).view(0).out == (0,)


def test_the_table_learns_only_that_a_guess_was_wrong():
    game, other = guess(table(), 2, WRONG), guess(table(), 2, ["AS", "JC"])
    for viewer in (0, 1, 3, "spectator"):
        assert heard(game, viewer) == ["seat 2 guessed wrong and is out."]
        assert game.view(viewer) == other.view(viewer)
    assert heard(game, 2)[-1] == "The wrong guess was 6♥ and K♦."
    assert game.view(2).wrong_guess == ("6H", "KD")


def test_a_player_who_is_out_can_neither_guess_nor_ask():
    assert "You are out" in refusal(guess, with_out(2), 2, RIGHT)
    assert "You are out" in refusal(ask, with_out(2), by=2)


def test_a_player_who_is_out_keeps_their_secret_hand_and_can_be_questioned():
    game = ask(with_out(1), of=1)
    assert game.view(0).questions[0].answer is True
    assert (game.view(1).hand, game.view(1).hands, game.view(0).hands) == (("4S", "QD"), None, None)


def test_a_wrong_guess_on_ones_turn_passes_the_turn():
    game = with_out(0)
    assert (game.phase.key, game.todo, game.step.met) == ("turn-2", (1,), (0,))


def test_after_a_wrong_guess_out_of_turn_the_turn_and_its_clock_go_on():
    game = with_out(2)
    assert (game.phase.key, game.phase.playing, game.todo) == ("turn-1", (0, 1, 3), (0,))
    assert (game.step.met, game.step.missed) == ((), ())


def test_only_a_sealed_guess_can_be_withdrawn():
    assert "Only a sealed guess" in refusal(guess, table(), 0, None)


def test_house_the_last_player_in_must_still_guess_right():
    game = ask(with_out(1, 2, 3))
    assert (game.result, game.phase.key, game.todo) == (None, "turn-2", (0,))
    assert guess(game, 0, RIGHT).result.winners == (0,)


def test_house_if_all_four_are_out_nobody_wins_and_all_share_second_place():
    result = with_out(1, 2, 3, 0).result
    assert (result.winners, result.places) == ((), (2, 2, 2, 2))
    assert result.chips == result.scores == (0, 0, 0, 0)


def test_house_the_winner_gets_5_chips_and_everyone_else_shares_second_place():
    result = guess(with_out(0), 2, RIGHT).result
    assert result.chips == (0, 0, 5, 0)
    assert result.places == (2, 2, 1, 2)
    assert result.scores == (0, 0, 1, 0)


def test_house_all_hands_and_guesses_are_shown_when_the_game_ends():
    game = guess(ask(with_out(3)), 2, RIGHT)
    for viewer in (0, "spectator"):
        view = game.view(viewer)
        assert (view.hands, view.hidden) == (DEAL.hands, DEAL.hidden)
        assert [judged.as_json() for judged in view.guesses] == [
            {"seat": 3, "cards": WRONG, "right": False, "after_questions": 0},
            {"seat": 2, "cards": RIGHT, "right": True, "after_questions": 1},
        ]
    assert {"seat 1 held 4♠ and Q♦.", "seat 3 guessed 6♥ and K♦."} <= {*heard(game)}


def test_the_result_counts_each_players_questions_and_guesses():
    statistics = guess(ask(with_out(3)), 0, RIGHT).result.statistics
    assert [(seat["questions"], seat["guesses"]) for seat in statistics] == [
        (1, 1),
        (0, 0),
        (0, 0),
        (0, 1),
    ]
