from random import Random

import pytest

from games.engine.arena import play_match
from games.rulesets.liars_clue.ai.worlds import Worlds
from games.rulesets.liars_clue.web.coach import deduce_chart
from tests.games.rulesets.liars_clue.table import (
    DEAL,
    RIGHT,
    RULES,
    WRONG,
    after_questions,
    ask,
    guess,
    table,
)


def review(game, seat=0):
    return RULES.coach.review(game.view(seat), Random(2))


def following_the_coach():
    game = guess(guess(guess(table(), 1, WRONG), 2, WRONG), 3, WRONG)
    while advice := review(game).advice:
        game = game.act(0, advice.ask)
    return game


def test_following_the_advice_earns_full_marks_and_finds_the_hidden_hand():
    game = following_the_coach()
    seen = review(guess(ask(game), 0, RIGHT))
    *lessons, needless = (moment.lesson for moment in seen.moments[1:])
    assert {lesson.worth for lesson in lessons} == {100}
    assert needless is None
    assert seen.first_known.number == len(game.state.questions) <= 8
    assert not seen.first_known.before.is_certain
    assert seen.guess.chance == 1


def test_a_question_is_judged_against_the_best_and_a_repeat_is_worth_nothing():
    first, repeat = review(after_questions(5, table())).moments[1::4]
    assert 0 < first.lesson.worth < 100
    assert (first.lesson.best.if_yes.size, first.lesson.best.if_no.size) == (288, 288)
    assert repeat.lesson.worth == 0
    assert repeat.after.size == repeat.before.size


def test_only_ones_own_questions_get_a_lesson_and_only_ones_own_turn_advice():
    game = after_questions(3, table())
    assert [bool(moment.lesson) for moment in review(game, 1).moments] == [0, 0, 1, 0]
    assert [bool(review(game, seat).advice) for seat in range(4)] == [0, 0, 0, 1]


def test_a_guess_is_judged_by_the_answers_before_it():
    game = guess(after_questions(3, guess(table(), 0, ["3H", "KD"])), 1, RIGHT)
    assert (review(game).guess.chance, review(game).guess.right) == (1 / 16, False)


def test_the_chart_shows_what_is_settled_and_the_chances_of_the_rest():
    game = ask(table(), {"any": ["JC"]})
    numbers, _faces = deduce_chart(game.view(0), review(game).moments[1])
    # Seat 1 denied a card of the asker's own, so is honest with them: 4♠, 5♥ or 6♥.
    (_name, left), *_others = numbers.rows
    assert [(square.mark, square.percent, square.is_new) for square in left[2:4]] == [
        ("no", 0, True),
        ("maybe", 33, False),
    ]
    assert [square.percent for square in numbers.rows[3][1][2:]] == [33, 22, 22, 22]


@pytest.mark.parametrize("sealed", [False, True])
def test_redrawing_what_the_seat_cannot_know_leaves_the_review_the_same(sealed):
    game = after_questions(5, table(sealed))
    game = guess(game, 2, WRONG)
    for seed in range(3):
        other = RULES.redraw(game.state, 1, Random(seed))
        assert other.deal != DEAL
        assert RULES.coach.review(RULES.view(other, 1), Random(2)) == review(game, 1)


def test_the_hands_that_are_shown_at_the_end_change_no_judgement():
    game = play_match(RULES, [RULES.bots["simple"]] * 4, "a")
    views = (game.view(seat) for seat in range(4))
    view = next(view for view in views if not Worlds.of(view).is_certain)
    for *hands, hidden in [*Worlds.of(view).each()][:4]:
        other = view.but(hands=tuple(hands), hidden=hidden)
        assert RULES.coach.review(other, Random(2)) == review(game, view.seat)
