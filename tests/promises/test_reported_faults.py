"""Leaks that other game sites have had, tried here over HTTP."""

import re
from datetime import timedelta

import pytest
from django.test import Client

from games.notices.delivery import send_notices
from games.tables.rendering.cards import name_card
from tests.dealing import LIARS_CLUE, deal
from tests.league.api.calling import Caller, answer, error_code
from tests.league.views.browsing import browser, poll_address


def all_that_is_fetched(client, table):
    api = f"/api/v1/tables/{table.id}"
    paths = (table.url, f"{table.url}replay/", api, f"{api}/events", f"{api}/record", "/")
    fetched = "".join(client.get(path).text for path in paths)
    return re.sub('name="(csrfmiddlewaretoken|once)" value="[^"]*"', "", fetched)


def cards_shown(text, cards):
    return {card for card in cards if f'"{card}"' in text or f'"{name_card(card)}"' in text}


def test_just_after_the_deal_a_seat_sees_no_other_hand_and_no_record(cast):
    table = deal(cast[:3])
    own = {*table.view(1).hand}
    others = {*table.view(0).hand, *table.view(2).hand}
    fetched = all_that_is_fetched(browser(table.players[1]), table)
    # The error page is decorated with the red joker.
    assert cards_shown(fetched, own | others) - {"JKR"} == own - {"JKR"}
    assert (
        error_code(Caller(table.players[1]).get(f"/tables/{table.id}/record"), 409)
        == "not_finished"
    )


def test_just_after_a_clue_deal_a_seat_has_only_its_own_and_the_revealed_cards(cast):
    table = deal(cast[:4], LIARS_CLUE)
    view = answer(Caller(table.players[1]).get(f"/tables/{table.id}"))["view"]
    assert view["hand"] == [*table.game.state.deal.hands[1]]
    assert (view["hands"], view["hidden"]) == (None, None)


def test_a_player_who_signs_out_sees_their_table_as_any_visitor_does(cast):
    table = deal(cast[:3])
    table.claim(0)
    client, hand = browser(table.players[0]), {*table.view(0).hand}
    assert cards_shown(client.get(table.url).text, hand) == hand
    client.post("/accounts/logout/", follow=True)
    assert all_that_is_fetched(client, table) == all_that_is_fetched(Client(), table)
    assert not cards_shown(client.get(table.url).text, hand)


def test_one_players_vote_and_ready_change_nothing_that_another_can_fetch(cast, monkeypatch):
    monkeypatch.setattr("django.middleware.csrf._mask_cipher_secret", lambda secret: secret)
    monkeypatch.setattr("league.submissions.tags.token_urlsafe", str)
    table = deal(cast[:3], pace="brisk")
    table.claim(0, 1, 2)
    table.ready(0, 1, 2)
    voter, other = (browser(player) for player in table.players[:2])
    voters_poll, others_poll = poll_address(voter, table), poll_address(other, table)
    before = all_that_is_fetched(other, table)
    voter.post(f"{table.url}move/", {"form": "ballot", "phase": table.key, "vote-1": "lie"})
    voter.post(f"{table.url}ready/", {"phase": table.key, "ready": "yes"})
    assert (table.view(0).votes, table.sight(0).ready) == ({1: "lie"}, True)
    assert (voter.get(voters_poll).status_code, other.get(others_poll).status_code) == (200, 204)
    assert all_that_is_fetched(other, table) == before


@pytest.mark.parametrize("reloads", [False, True])
def test_a_player_whose_tab_polls_all_night_still_gets_the_mail(cast, clock, mailoutbox, reloads):
    table = deal(cast[:3])
    table.claim(0, 1, 2)
    send_notices()
    mailoutbox.clear()
    sleeper = table.players[0]
    tab, deadline = browser(sleeper), table.table.deadline
    poll = poll_address(tab, table)
    for hours in range(8, 0, -1):
        clock.move_to(deadline - timedelta(hours=hours))
        assert tab.get(poll).status_code == 204
    table.expire(clock)
    assert tab.get(poll).status_code == 200
    if reloads:
        tab.get(table.url)
    send_notices()
    [letter] = [letter for letter in mailoutbox if letter.to == [sleeper.email]]
    assert letter.subject.endswith("your move")
