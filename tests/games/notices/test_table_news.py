"""Whoever an action at a table affects is told of it, and nobody is flooded."""

import pytest

from games.moderation import tables
from games.notices import inbox, outbox
from games.tables.actions import resignation, seating
from games.tables.timing import proposals
from tests.dealing import LIARS_CLUE, deal, open_table
from tests.games.notices.common import browser_of, each, headlines, post
from tests.games.tables.common import MINUTE, SECOND


@pytest.fixture
def table(cast, clock):
    table = deal(cast[:3], private=True)
    post()
    clock.shift(MINUTE)
    return table


def newest_item(user):
    [item] = inbox.read_items(user, inbox.list_moments(user)[:1])
    return item.headline.rpartition(": ")[2], " ".join(item.sentences)


def test_a_player_who_missed_the_calls_alone_is_told_what_it_cost(table, clock):
    table.claim(0, 1, 2)
    table.expire(clock)
    post()
    for voter, claimant in ((0, 1), (0, 2), (1, 0), (1, 2), (2, 0)):
        table.vote(voter, claimant)
    table.expire(clock)
    cost = f"no call on {table.players[1].username} in round 1. That costs you 1 card"
    [letter] = (each for each in post().values() if "no call" in each.body)
    assert (letter.to, cost in letter.body) == ([table.players[2].email], True)
    assert letter.subject.endswith("you missed a deadline")
    assert "That costs you 1 card" in newest_item(table.players[2])[1]


def test_a_player_who_goes_out_is_told_so(cast):
    table = deal(cast[:4], LIARS_CLUE)
    post()
    table.guess(2, right=False)
    letter = post()[table.players[2].email]
    assert letter.subject.endswith("you are out")
    assert "Nothing waits" not in letter.body


def test_a_letter_asks_for_the_ready_that_a_brisk_table_waits_for(cast):
    table = deal(cast[:3], pace="brisk")
    table.claim(0, 1)
    table.ready(1)
    letters = post()
    asked = ["Press Ready" in letters[player.email].body for player in table.players]
    assert asked == [True, False, False]


@pytest.mark.parametrize("to_a_bot", [False, True])
def test_a_player_whose_seat_a_dealer_gave_away_is_told_why(table, outsider, dealer, to_a_bot):
    leaver, *others = table.players
    if to_a_bot:
        tables.seat_bot(dealer, table.id, leaver, "weak", "Gone quiet.")
    else:
        tables.replace_player(dealer, table.id, leaver, outsider, "Gone quiet.")
    letters = post()
    letter = letters[leaver.email]
    assert letter.subject.endswith("your seat has passed to a substitute")
    assert "Reason: Gone quiet." in letter.body
    assert "You no longer have a seat" in letter.body
    assert "Gone quiet." in newest_item(leaver)[1]
    assert all(letters[each.email].subject.endswith("a substitute sits down") for each in others)


def test_the_table_hears_of_a_resignation_and_the_resigner_of_their_substitute(table, outsider):
    resigner, *others = table.players
    resignation.resign_seat(resigner, table.id)
    assert headlines() == each(others, "news of a resignation")
    resignation.take_seat(outsider, table.id, 0, table.sight(0).invitation)
    assert f"Olga takes over the seat of {resigner.username}." in post()[resigner.email].body


def test_a_proposal_is_called_one_and_those_in_favour_hear_of_a_refusal(table, clock):
    proposer, second, third = table.players
    proposals.agree_to_pause(proposer, table.id, 2)
    assert headlines() == each([second, third], "a pause is proposed")
    assert newest_item(third)[0] == "a pause is proposed"
    proposals.agree_to_pause(second, table.id, 2)
    clock.shift(MINUTE)
    proposals.decline_proposal(third, table.id)
    assert headlines() == each([proposer, second], "the proposal is dropped")


def test_a_proposal_to_play_on_is_not_headed_paused(table):
    for player in table.players:
        proposals.agree_to_pause(player, table.id, 2)
    assert headlines() == each(table.players, "paused")
    proposals.agree_to_resume(table.players[0], table.id)
    assert headlines() == each(table.players[1:], "play on early?")


def test_a_proposal_that_was_called_off_is_not_mailed_and_holds_up_no_other(table):
    proposals.agree_to_pause(table.players[0], table.id, 2)
    proposals.decline_proposal(table.players[0], table.id)
    assert post() == {}
    proposals.agree_to_pause(table.players[0], table.id, 3)
    assert headlines() == each(table.players[1:], "a pause is proposed")


def test_the_guests_of_a_cancelled_table_are_told(cast):
    table = open_table(cast[0])
    seating.join_table(cast[1], table.id)
    seating.cancel_table(cast[0], table.id)
    assert headlines() == each([cast[1]], "the table is cancelled")
    assert newest_item(cast[1])[0] == "the table is cancelled"


def test_a_guest_is_told_of_becoming_the_host(cast):
    table = open_table(cast[0])
    seating.join_table(cast[1], table.id)
    seating.leave_table(cast[0], table.id)
    assert headlines() == each([cast[1]], "you are the host")


def resign_and_stay(table):
    yield resignation.resign_seat(table.players[0], table.id)
    yield resignation.withdraw_resignation(table.players[0], table.id)


def propose_and_call_off(table):
    yield proposals.agree_to_pause(table.players[0], table.id, 1)
    yield proposals.decline_proposal(table.players[0], table.id)


def pause_and_play_on(table):
    for player in table.players[:3]:
        proposals.agree_to_pause(player, table.id, 1)
    yield
    for player in table.players[:3]:
        proposals.agree_to_resume(player, table.id)
    yield


@pytest.mark.parametrize("nuisance", [resign_and_stay, propose_and_call_off, pause_and_play_on])
@pytest.mark.slow
def test_a_repeated_action_is_one_mail_one_push_and_one_item(cast, clock, service, nuisance):
    # At the live pace a day's proposals can be made again every two minutes.
    table = deal(cast[:4], LIARS_CLUE, pace="live")
    tables.extend_table(None, table.id, 60 * MINUTE)
    victim = table.players[3]
    if nuisance is pause_and_play_on:
        table.guess(3, right=False)
    post()
    clock.shift(SECOND)
    browser_of(victim, service)
    before, mails = inbox.list_moments(victim).count(), 0
    for _repeat in range(8):
        for _action in nuisance(table):
            mails += victim.email in post()
            clock.shift(MINUTE)
    assert (mails, len(service.calls), inbox.list_moments(victim).count() - before) == (1, 1, 1)


def test_how_a_burst_ended_is_on_the_site_at_once_and_mailed_later(table, clock):
    victim = table.players[1]
    for _action in resign_and_stay(table):
        post()
        clock.shift(MINUTE)
    assert "takes back their offer" in newest_item(victim)[1]
    clock.shift(outbox.QUIET_PERIOD)
    assert "takes back their offer" in post()[victim.email].body
    resignation.resign_seat(table.players[0], table.id)
    assert "resigns" in post()[victim.email].body


def test_one_members_repeats_do_not_hold_back_anothers_news(table):
    for _action in resign_and_stay(table):
        post()
    resignation.resign_seat(table.players[1], table.id)
    assert table.players[2].email in post()
