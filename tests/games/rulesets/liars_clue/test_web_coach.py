from random import Random

import pytest

from games.bots.turns import play_bots
from games.rulesets.liars_clue import LiarsClue
from games.tables.actions import practice
from tests.dealing import LIARS_CLUE, Dealt, deal
from tests.league.views.browsing import browser, page

pytestmark = pytest.mark.slow


def lesson(table, user, **query):
    return page(browser(user).get(f"{table.url}coach/", query))


@pytest.fixture
def solved(cast):
    """Seat 0 follows the coach, once the others are out."""
    table = deal(cast[:4], LIARS_CLUE)
    table.ask(0)
    for seat in (1, 2, 3):
        table.guess(seat, right=False)
    while advice := LiarsClue.coach.review(table.view(0), Random(2)).advice:
        table.move(0, advice.ask.as_json())
    table.guess(0)
    return table


def test_a_finished_game_opens_where_the_hidden_hand_could_first_be_known(solved):
    shown, asked = lesson(solved, solved.players[0]), len(solved.view(0).questions)
    assert f"hidden hand after question {asked}." in shown.one(id="verdict").text
    assert "its chance was 100%" in shown.one(id="own-guess").text
    assert "Only 1 hidden hand is possible" in shown.one(id="moment").text
    first, *others = shown.one(id="lessons").all("li")
    assert "The best question, to" in first.text
    assert ["no better question" in each.text for each in others] == [True] * (asked - 1)
    assert len(shown.one(id="answers").all("li")) == asked


def test_the_chart_steps_through_the_answers_and_a_bad_step_falls_to_an_end(solved):
    def moment(step):
        return lesson(solved, solved.players[0], step=step).one(id="moment")

    assert moment("x").text == (first := moment(1).text)
    assert first.count("25%") == 32
    assert moment(2).one("nav").one("strong").text.startswith("1 /")
    assert not moment(999).all(rel="next")


def test_a_game_without_a_question_has_a_review(cast):
    table = deal(cast[:4], LIARS_CLUE)
    table.guess(1)
    assert "before you could be sure" in lesson(table, table.players[0]).one(id="verdict").text


def test_in_practice_the_coach_says_what_to_ask_now(cast):
    table = Dealt(practice.begin_practice(cast[0], LiarsClue()).pk)
    seat = table.players.index(cast[0])
    play_bots()
    advice = LiarsClue.coach.review(table.view(seat), Random(2)).advice
    said = lesson(table, cast[0]).one(id="advice").text
    assert table.players[advice.ask.seat].username in said
    assert f"a yes leaves {advice.if_yes.size} and a no leaves {advice.if_no.size}" in said
