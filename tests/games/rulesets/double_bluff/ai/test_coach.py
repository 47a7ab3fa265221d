from dataclasses import replace
from random import Random
from statistics import fmean

import pytest

from games.engine.ruleset import Step
from games.rulesets.double_bluff.ai.coach import Lesson, Poll, Review
from games.rulesets.double_bluff.web.coach import (
    build_context,
    format_percent,
    summarise,
    word_remark,
)
from tests.browser.tour import play_until
from tests.dealing import deal
from tests.games.bots.common import practise
from tests.games.rulesets.double_bluff.matches import MIXED, match
from tests.games.rulesets.double_bluff.table import RULES, bluffing, random_game, table, vote
from tests.league.views.browsing import browser, page


def review(game, seat):
    return RULES.coach.review(game.view(seat), Random(0))


def poll(chance, called, true):
    return Poll(bluffing(table()).view(0).published[1], 6, 0.3, chance, called, true)


@pytest.mark.parametrize(("seats", "seed"), [(3, 0), (4, 1), (5, 2), (5, 3), (7, 4)])
@pytest.mark.slow
def test_the_figures_given_later_are_those_given_at_the_time(seats, seed):
    games = [*random_game(seats, seed, diligence=0.85)]
    for seat in range(seats):
        then = {}
        for game in [*games[1::2], games[-1]]:
            for lesson in review(game, seat).lessons:
                polls = [replace(each, claim=each.claim.claim, true=None) for each in lesson.polls]
                figures = lesson.hand, polls
                if lesson.is_open:
                    then[lesson.number] = figures
                elif lesson.polls:
                    assert figures == then[lesson.number]
        assert then


def test_the_review_does_not_change_with_what_the_seat_cannot_see():
    for game in match(MIXED, 0):
        twin = replace(game, step=Step(RULES.redraw(game.state, 0, Random(1))))
        assert review(twin, 0) == review(game, 0)


@pytest.mark.slow
def test_the_chances_are_calibrated_and_tell_more_than_the_cards_alone():
    games = [match(MIXED, seed)[-1] for seed in range(16)]
    polls = [each for game in games for seat in range(5) for each in review(game, seat).settled]
    for third in range(3):
        alike = [each for each in polls if min(int(3 * each.chance), 2) == third]
        assert len(alike) > 200
        assert fmean(each.true - each.chance for each in alike) == pytest.approx(0, abs=0.1)
    error = fmean((each.chance - each.true) ** 2 for each in polls)
    assert error < min(0.22, fmean((each.fit - each.true) ** 2 for each in polls))


def test_a_liars_next_claim_is_trusted_less():
    def chance(liars):
        game = bluffing(table(), liars=liars).expire().expire()
        return review(bluffing(game), 0).lessons[-1].polls[0].chance

    assert chance(liars=[1]) < chance(liars=[])


def test_an_open_poll_shows_the_call_and_not_the_truth():
    opened = review(vote(bluffing(table()), 0, 2, "lie"), 0)
    polls = [(each.claim.seat, each.called, each.true) for each in opened.lessons[0].polls]
    assert (polls, opened.settled) == ([(1, None, None), (2, "lie", None)], [])


@pytest.mark.parametrize(
    ("chance", "called", "true", "said"),
    [
        (0.52, "lie", True, "A toss-up: either call is sound."),
        (0.8, "lie", None, "The odds say truth."),
        (0.2, None, True, "The odds say lie."),
        (0.8, "truth", True, "A sound call."),
        (0.2, "lie", True, "A sound call, and bad luck."),
        (0.8, "lie", True, "Against the odds."),
        (0.8, "lie", False, "Against the odds, but it paid."),
    ],
)
def test_a_call_is_judged_by_the_odds(chance, called, true, said):
    assert str(word_remark(poll(chance, called, true))) == said


def test_the_summary_counts_settled_polls():
    polls = [poll(0.8, "lie", False), poll(0.2, "truth", False), poll(0.9, None, True)]
    both = Review([Lesson(1, False, (), polls), Lesson(2, True, (), [poll(0.8, "lie", None)])])
    assert (both.right, both.right_by_the_odds) == (1, 2)
    assert [*map(str, summarise(both))] == [
        "You went against the odds on 2 calls, and won 1.",
        "You left 1 claim uncalled, which always costs a card.",
    ]
    assert [lesson.number for lesson, _ in build_context(both, is_over=False)["lessons"]] == [2, 1]


def test_one_who_never_went_against_the_odds_has_as_many_right_as_the_odds():
    toss_ups = [poll(0.52, "lie", True), poll(0.48, "truth", False), poll(0.51, "truth", True)]
    polls = [*toss_ups, poll(0.8, "truth", True), poll(0.2, "lie", True)]
    sound = Review([Lesson(1, False, (), polls)])
    assert (sound.right, sound.right_by_the_odds) == (2, 2)
    assert [*map(str, summarise(sound))] == [
        "You never went against the odds.",
        "3 claims were toss-ups, so your own calls count in both figures.",
    ]


def test_no_chance_is_shown_as_a_certainty():
    assert [str(format_percent(each)) for each in (0, 0.456, 1)] == ["under 1%", "46%", "over 99%"]


def test_the_page_sets_each_chance_beside_the_call_and_the_truth(cast):
    over = play_until(deal(cast[:3], pace="brisk"), None)
    shown = page(browser(over.players[0]).get(f"{over.url}coach/"))
    lessons = review(over.game, 0).lessons
    assert lessons
    for lesson in lessons:
        for each in lesson.polls:
            text = shown.one(id=f"odds-{lesson.number}-{each.claim.seat}").text
            assert over.players[each.claim.seat].username in text
            assert f"{format_percent(each.chance)} likely true" in text
            assert f"You called {each.called}." in text
            assert ("It was true" if each.true else "It was a lie") in text
    assert "evenly shuffled" in shown.one(id="assumptions").text


def test_in_practice_the_forms_need_no_deadline_and_the_coach_weighs_the_open_polls(cast):
    practice, client = practise(cast[0]), browser(cast[0])
    seat = practice.players.index(cast[0])
    assert page(client.get(practice.url)).all("form", id="claim")
    assert "nothing to judge yet" in page(client.get(f"{practice.url}coach/")).text
    play_until(practice, "1-bluff")
    assert page(client.get(practice.url)).all("form", id="ballot-1-bluff")
    practice.vote(seat, first := practice.view(seat).polls[0], "lie")
    shown = page(client.get(f"{practice.url}coach/"))
    assert "You called lie." in shown.one(id=f"odds-1-{first}").text
    assert shown.one(id="lesson-1").text.count("No call yet.") == 3
    assert "It was" not in shown.one(id="lesson-1").text
