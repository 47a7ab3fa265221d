from dataclasses import dataclass
from datetime import timedelta

import pytest

from examples.goofspiel.goofspiel import Goofspiel
from games.engine.registry import get_registry
from games.rulesets.liars_clue.web.pages import Pages
from games.tables.actions import substitution
from games.tables.locks import lock_table
from games.tables.moments import Beat, Moment
from tests.dealing import LIARS_CLUE, deal, won_by
from tests.games.engine.toy import Toy
from tests.hosting import host_game
from tests.league.views.browsing import SCRIPT, browser, page, send


def play_round(table, clock, silent=()):
    """Everyone tells the truth, and is believed by all but the silent."""
    seats = table.table.phase.playing
    table.claim(*seats)
    table.expire(clock)
    for seat in {*seats} - {*silent}:
        for other in table.view(seat).polls:
            table.vote(seat, other)
    table.expire(clock)


def look(table, user):
    return page(browser(user).get(table.url))


def titles(shown):
    return [each.one("h2").text for each in shown.one(id="moments").all("section")]


def install(ruleset):
    get_registry().rulesets[ruleset.slug, ruleset.version] = ruleset


@pytest.mark.slow
def test_a_reveal_waits_until_it_is_watched_and_then_plays_on_no_device(cast, clock):
    table = deal(cast[:4])
    play_round(table, clock, silent=[0])
    client = browser(table.players[0])
    for _look in range(2):
        shown = page(client.get(table.url))
        assert titles(shown) == ["The reveal of round 1"]
    said = shown.one(id="moments").one("section").text
    assert "You fooled 0 and caught 0. 6 → 2 cards" in said
    assert "−3 Penalty for no call on" in said
    form = shown.one("form", id="watched")
    send(client, form, {"through": form.one("button")["value"]})
    assert titles(look(table, table.players[0])) == []
    assert titles(look(table, table.players[1])) == ["The reveal of round 1"]


@pytest.mark.slow
def test_two_missed_reveals_come_in_order_and_the_news_leads_with_my_outcome(cast, clock):
    table = deal(cast[:5])
    play_round(table, clock)
    table.expire(clock)
    play_round(table, clock)
    clock.shift(timedelta(hours=9))
    shown = look(table, table.players[0])
    assert titles(shown) == ["The reveal of round 1", "The reveal of round 2"]
    assert shown.one(id="latest-news").text.startswith("You fooled 0 and caught 0. 7 → 6 cards")


@pytest.mark.slow
def test_the_cards_that_i_lost_lead_the_news(cast, clock):
    table = deal(cast[:4])
    play_round(table, clock, silent=[0])
    look(table, table.players[0])
    table.expire(clock)
    table.claim(1, 2, 3)
    table.expire(clock)
    shown = look(table, table.players[0])
    assert shown.one(id="latest-news").text.count("You send the") == 3
    assert "You send" not in shown.one(id="older-news").text


@pytest.mark.slow
def test_a_spectator_and_a_substitute_are_played_nothing_from_before_but_can_replay(cast, clock):
    table = deal(cast[:3])
    play_round(table, clock)
    clock.shift(timedelta(hours=1))
    with lock_table(table.id) as locked:
        substitution.hand_over_seat(locked, cast[0], cast[4])
    for user in (None, cast[4]):
        assert titles(look(table, user)) == []
        said = page(browser(user).get(f"{table.url}moment/?of=reveal-1")).one("main").text
        assert "Nobody lied." in said
        assert "Ada: “The" in said
    assert browser().get(f"{table.url}moment/?of=reveal-2").status_code == 404


def test_a_spectator_with_the_page_open_is_played_what_happens(cast):
    table, client = deal(cast[:4], LIARS_CLUE), browser()
    versions = page(client.get(table.url)).one(id="live")["data-versions"]
    table.ask(0)
    update = client.get(table.url, headers=SCRIPT | {"X-Versions": versions})
    assert titles(page(update)) == ["An answer"]


@pytest.mark.parametrize("sealed", [False, True])
def test_a_wrong_guess_has_a_verdict_and_only_its_maker_sees_its_cards(cast, clock, sealed):
    table = deal(cast[:4], LIARS_CLUE, options={"sealed": sealed})
    table.guess(2, right=False)
    if sealed:
        assert titles(look(table, table.players[2])) == []
        table.expire(clock)
    own, others = (look(table, table.players[seat]) for seat in (2, 1))
    assert (titles(own), titles(others)) == (["Your guess"], ["A wrong guess"])
    assert "Your guess was wrong, so you are out." in own.one(id="moments").text
    cards = [len(each.one(id="moments").all(**{"class": "turned"})) for each in (own, others)]
    assert cards == [1, 0]


@pytest.mark.slow
def test_the_end_says_who_won_or_why_nobody_did(cast):
    won, lost = won_by(cast[0], cast[:4]), deal(cast[:4], LIARS_CLUE)
    for seat in range(4):
        lost.guess(seat, right=False)
    assert look(won, cast[0]).one(id="result-title").text == "You win!"
    assert look(won, None).one(id="result-title").text == "Ada wins"
    assert titles(look(won, cast[1])) == ["The hidden hand", "The end"]
    assert look(lost, cast[0]).one(id="result").text.startswith("Nobody wins Everyone is out")


def test_same_again_is_one_tap_for_each_player_and_one_can_say_no(cast):
    table = won_by(cast[0], cast[:4], private=True)
    ada, ben, cleo = map(browser, cast[:3])
    url = send(ada, page(ada.get(table.url)).one("form", id="same-again")).url
    shown = page(ben.get(table.url))
    assert shown.one(id="rematch").text == "Ada invites you to play again."
    assert send(ben, shown.one("form", id="same-again")).url == url
    form = page(cleo.get(table.url)).one("form", id="same-again")
    send(cleo, form, action=form.one(id="not-again")["formaction"])
    answers = sorted(each.text for each in page(ada.get(url)).one(id="answers").all("li"))
    assert answers == ["Ada Seated", "Ben Seated", "Cleo Said no", "Dev Invited"]


@pytest.mark.parametrize("through", ["", "x", "-1", "9" * 30])
def test_a_malformed_note_of_what_was_watched_is_refused(cast, through):
    table = deal(cast[:3])
    assert browser(cast[0]).post(f"{table.url}watched/", {"through": through}).status_code == 422


@pytest.mark.slow
def test_a_plugin_with_no_moments_still_has_its_end(cast, clock):
    install(Goofspiel())
    table = deal(cast[:2], "goofspiel")
    while table.table.phase:
        table.expire(clock)
    shown = look(table, cast[0])
    assert titles(shown) == ["The end"]
    assert shown.one(id="result").text.startswith("Nobody wins A tie: nobody wins")


class Knockout(Toy):
    def phase(self, state):
        phase = super().phase(state)
        return phase and phase.but(playing=phase.playing[state.round > 1 :])

    def todo(self, state):
        return ()


def test_a_plugin_that_says_nothing_of_going_out_still_has_that_moment(cast, clock):
    install(Knockout())
    table = deal(cast[:3], "toy")
    table.expire(clock)
    assert [titles(look(table, user)) for user in table.players] == [["Going out"], [], []]


@dataclass
class Unsayable:
    def __str__(self):
        raise RuntimeError


@pytest.mark.breaks_a_plugin
@pytest.mark.parametrize(
    "moment",
    [
        lambda *_given: 1 / 0,
        lambda *_given: "A moment",
        lambda *_given: Moment("A moment", [Beat(Unsayable())]),
        lambda *_given: Moment("A moment", outcome=Unsayable()),
    ],
)
def test_a_fault_in_a_plugins_moment_pauses_nothing(cast, clock, monkeypatch, moment):
    monkeypatch.setattr(Pages, "moment", moment)
    table = deal(cast[:4], LIARS_CLUE)
    table.ask(0)
    clock.shift(timedelta(hours=1))
    shown = look(table, table.players[1])
    assert (titles(shown), table.table.status) == ([], "running")
    assert shown.all("form", id="ask")


def test_home_says_what_happened_at_each_table(cast):
    asked, won = deal(cast[:4], LIARS_CLUE), won_by(cast[1], cast[:4])
    asked.ask(0)
    home = page(browser(cast[0]).get("/"))
    assert "The answer is" in home.one("a", href=asked.url).text
    assert "Ben wins." in home.one("a", href=won.url).text


def test_a_side_that_wins_is_named_and_its_host_has_a_line_at_home(cast):
    table = host_game(cast[0], cast[1:4])
    table.host("finish", side="Cats", winners=[0])
    said = [look(table, user).one(id="result-title").text for user in table.players[:2]]
    assert said == ["Your side wins: Cats", "Winners: Cats"]
    assert "Cats" in page(browser(cast[0]).get("/")).one("a", href=table.url).text
