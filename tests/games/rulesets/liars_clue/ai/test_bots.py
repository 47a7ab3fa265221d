from random import Random
from statistics import mean

import pytest

from games.engine.arena import measure_win_share, play_match
from games.rulesets.liars_clue.ai.bots import ALONE
from games.rulesets.liars_clue.ai.worlds import Worlds
from games.rulesets.liars_clue.cards import HANDS
from games.rulesets.liars_clue.moves import Ask
from tests.games.rulesets.liars_clue.table import (
    DEAL,
    RIGHT,
    RULES,
    WRONG,
    after_questions,
    after_silence,
    ask,
    guess,
    table,
)

SIMPLE, STRONG = RULES.bots["simple"], RULES.bots["strong"]
both_bots = pytest.mark.parametrize("bot", [SIMPLE, STRONG], ids=["simple", "strong"])


def told(game, seat, *cards):
    """Seat 0 asks for each card, and the others ask what tells it nothing."""
    for card in cards:
        game = ask(game, {"any": [card]}, of=seat)
        while game.state.turn != 0:
            game = ask(game, {"any": ["QC", "JC"]}, of=0)
    return game


def nearly_solved():
    """All can tell the hands of seats 1 and 2, and seat 3's number card."""
    game = told(table(), 1, "QC", "4S", "QD")
    return told(told(game, 2, "QC", "3H", "KC"), 3, "QC", "6H")


@pytest.mark.parametrize("sealed", [False, True])
@pytest.mark.parametrize("seed", "abc")
def test_bots_play_legal_moves_to_a_win_and_miss_no_turn(sealed, seed):
    game = play_match(RULES, [SIMPLE, STRONG] * 2, seed, {"sealed": sealed})
    assert game.result.winners
    assert not any(game.state.misses)
    for entry in game.state.questions:
        RULES.read_move(Ask(type="ask", seat=entry.seat, question=entry.question).as_json())


def test_simple_asks_each_pair_of_an_opponent_and_an_unseen_card_once():
    game, random, pairs = table(), Random(2), set()
    for _question in range(24):
        asked = SIMPLE.ask(game.view(0), 0, random)
        game = told(game, asked.seat, *asked.question.cards)
        pairs.add((asked.seat, *asked.question.cards))
    unseen = ("3H", "4S", "5H", "6H", "KC", "JD", "QD", "KD")
    assert pairs == {(seat, card) for seat in (1, 2, 3) for card in unseen}
    assert Worlds.of(game.view(0)).size == 1


@both_bots
def test_a_bot_guesses_out_of_turn_once_it_is_certain(bot):
    assert bot.interjection(table().view(0), Random(2)) is None
    game = ask(nearly_solved(), {"any": ["JD"]}, of=3)
    assert bot.interjection(game.view(0), Random(2)).cards == DEAL.hidden


def test_only_the_strong_bot_takes_an_even_chance_and_only_when_a_rival_may_know():
    game = told(told(table(), 1, "QC", "4S", "QD"), 3, "QC", "6H")
    game = told(game, 2, "QC", "3H")
    # Seat 0 is left with two face cards, and seat 3, who holds the other, now has its answer.
    game = ask(game, {"any": ["KC"]}, of=2)
    assert Worlds.of(game.view(3)).is_certain
    assert SIMPLE.interjection(game.view(0), Random(2)) is None
    assert STRONG.interjection(game.view(0), Random(2)).cards in {("5H", "JD"), ("5H", "KD")}
    alone = guess(guess(guess(game, 3, WRONG), 2, WRONG), 1, WRONG)
    assert STRONG.interjection(alone.view(0), Random(2)) is None


@both_bots
@pytest.mark.parametrize("sealed", [False, True])
def test_in_the_last_phase_a_bot_guesses_at_once_and_only_once(bot, sealed):
    game = after_questions(200, table(sealed))
    move = bot.move(game.view(0), Random(2))
    assert move.cards in HANDS
    assert bot.move(game.act(0, move).view(0), Random(2)) is None


@both_bots
def test_a_bot_that_takes_over_withdraws_a_wild_sealed_guess_and_then_asks(bot):
    game = guess(after_silence(4, table(sealed=True)), 0, WRONG)
    for _move in range(2):
        game = game.act(0, bot.move(game.view(0), Random(2)))
    assert game.view(0).pending_guess is None
    assert not game.todo


@both_bots
def test_a_bot_has_no_move_out_of_turn_when_out_or_after_the_end(bot):
    for game in (table(), guess(table(), 1, WRONG), guess(table(), 0, RIGHT)):
        assert bot.move(game.view(1), Random(2)) is None


def test_alone_the_strong_bot_needs_about_half_the_questions():
    assert 14.4 < mean(ALONE.run(SIMPLE, Random(seed)) for seed in range(100)) < 16.4
    assert mean(ALONE.run(STRONG, Random(seed)) for seed in range(10)) < 8


@pytest.mark.slow
def test_the_strong_bot_wins_far_more_than_its_quarter():
    assert (
        mean(measure_win_share(RULES, STRONG, SIMPLE, 4, 2, number) for number in range(24)) > 0.35
    )


@pytest.mark.parametrize("sealed", [False, True])
def test_guidance_changes_with_the_situation(sealed):
    start = table(sealed)
    views = [after_questions(count, start).view(0) for count in (0, 1, 4, 8, 12, 200)]
    ended = [guess(table(), 0, cards).view(0) for cards in (WRONG, RIGHT)]
    lines = [str(RULES.guidance(view)) for view in views + ended]
    assert len({*lines} - {"None"}) == 8
    assert "J♣" in lines[0]
    assert ("Ready" in lines[1]) == sealed
    assert RULES.guidance(start.view("spectator")) is None
