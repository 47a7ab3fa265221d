"""What home and a table's page ask of a player, and what they say has gone wrong for them."""

import pytest

from games.bots.turns import play_bots
from games.moderation import tables
from games.tables import access
from games.tables.actions import resignation, seating, substitution
from games.tables.timing import pauses, proposals
from tests.dealing import LIARS_CLUE, deal, open_table
from tests.games.bots.common import practise
from tests.games.tables.common import MINUTE
from tests.league.views.browsing import browser, page, tables_linked


def home(user):
    return page(browser(user).get("/"))


def look(table, user):
    return page(browser(user).get(table.url))


@pytest.fixture
def brisk(cast):
    table = deal(cast[:3], pace="brisk")
    table.claim(0)
    return table


def test_a_brisk_table_asks_for_ready_until_it_is_pressed(brisk):
    player = brisk.players[0]
    assert "Press Ready" in home(player).one(id="owed").text
    assert home(player).one("title").text.startswith("(1) ")
    assert look(brisk, player).one(id="duty").one("a")["href"] == "#ready"
    assert browser().get(f"/api/v1/tables/{brisk.id}").json()["owes_ready"] is False
    brisk.ready(0)
    assert "Nothing waits for you" in home(player).text
    assert "Nothing waits for you" in look(brisk, player).one(id="duty").text
    assert access.list_waiting_for(player) == []


def test_the_request_for_ready_does_not_tell_who_else_is(brisk):
    def asked():
        player = brisk.players[0]
        return home(player).one(id="owed").text, look(brisk, player).one(id="phase").text

    before = asked()
    brisk.ready(1, 2)
    assert asked() == before


@pytest.mark.parametrize("why", ["official", "no Ready", "resigned", "paused", "replaced", "void"])
def test_ready_is_not_asked_for_where_it_would_do_nothing(cast, outsider, why):
    pace, options = "official" if why == "official" else "brisk", {"sealed": why != "no Ready"}
    table = deal(cast[:4], LIARS_CLUE, pace=pace, options=options)
    player = table.players[1]
    {
        "resigned": lambda: resignation.resign_seat(player, table.id),
        "paused": lambda: pauses.pause_table(table.id),
        "replaced": lambda: substitution.replace_player(table.id, player, outsider),
        "void": lambda: tables.void_table(None, table.id, "A misdeal."),
    }.get(why, lambda: None)()
    assert (access.list_waiting_for(player), home(player).all(id="owed")) == ([], [])
    assert access.list_waiting_for(outsider) == ([table.table] if why == "replaced" else [])


def test_a_move_that_cleared_ready_says_so_until_it_is_pressed_again(brisk):
    player = brisk.players[0]
    assert not look(brisk, player).all(id="ready-cleared")
    brisk.ready(0)
    brisk.claim(0, position=2)
    assert look(brisk, player).one(id="ready-cleared").text == "Your last move cleared your Ready."
    assert "cleared your Ready" in home(player).one(id="owed").text
    brisk.ready(0)
    assert not look(brisk, player).all(id="ready-cleared")


def test_a_cleared_ready_is_forgotten_with_its_phase(brisk, clock):
    brisk.ready(0)
    brisk.claim(0, position=2)
    brisk.expire(clock)
    assert (brisk.sight(0).owes_ready, brisk.sight(0).is_ready_cleared) == (True, False)


def test_a_table_that_one_is_out_of_is_not_waiting_for_others(cast):
    table = deal(cast[:4], LIARS_CLUE, pace="brisk")
    table.guess(2, right=False)
    shown = home(table.players[2])
    assert ("Out, and watching" in shown.text, "Waiting for others" in shown.text) == (True, False)
    assert tables_linked(shown) == [table.id]


def test_a_proposal_is_on_the_home_page_of_those_it_awaits(cast, clock):
    table = deal(cast[:3])
    proposer, done, owing = table.players
    table.claim(0, 1)
    proposals.agree_to_pause(proposer, table.id, 3)
    assert not home(proposer).all(id="owed")
    assert "Answer the proposal to pause" in home(done).one(id="owed").text
    assert look(table, done).one(id="duty").one("a")["href"] == "#proposal"
    assert "A pause is proposed" in home(owing).one(id="owed").text
    for player in (done, owing):
        proposals.agree_to_pause(player, table.id, 3)
    proposals.agree_to_resume(proposer, table.id)
    assert "Answer the proposal to play on Paused" in home(owing).one(id="owed").text
    clock.move_to(table.table.proposal_lapses_at)
    assert not home(owing).all(id="owed")


def test_a_cancelled_table_stays_on_its_guests_home_page_and_says_so(cast):
    table = open_table(cast[0], private=True)
    seating.join_table(cast[1], table.id, access.get_visible_table(cast[0], table.id).invitation)
    seating.cancel_table(cast[0], table.id)
    assert "Cancelled" in home(cast[1]).one("a", href=table.url).text


def test_a_missed_deadline_is_pinned_for_its_player_until_it_is_seen_and_past(cast, clock):
    table = deal(cast[:3])
    table.claim(1, 2)
    table.expire(clock)
    table.vote(0, 1)
    table.vote(0, 2)
    absentee, other, _third = table.players
    for _look in range(2):
        assert "You made no claim in round 1" in look(table, absentee).one(id="setbacks").text
    assert "You made no claim" not in look(table, other).text
    table.expire(clock)
    assert "You made no claim" not in look(table, absentee).one(id="setbacks").text


def test_a_substitute_is_not_blamed_for_what_the_seat_missed(cast, outsider, clock):
    table = deal(cast[:3])
    table.claim(1, 2)
    table.expire(clock)
    clock.shift(MINUTE)
    substitution.replace_player(table.id, table.players[0], outsider)
    assert look(table, outsider).one(id="setbacks").text == ""


def test_going_out_of_a_practice_game_is_still_said_when_the_bots_have_finished(cast):
    table = practise(cast[0], LIARS_CLUE)
    table.guess(table.players.index(cast[0]), right=False)
    play_bots()
    assert table.table.status == "finished"
    assert look(table, cast[0]).one(id="setbacks").text == "You are out: your guess was wrong."
