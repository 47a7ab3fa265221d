from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.tables import access
from games.tables.actions import seating
from games.tables.models import Occupancy, Table
from tests.dealing import Dealt, deal, open_table
from tests.games.tables.common import HOUR, time_left

NEW, TERMS = "/tables/new/double-bluff/", {"seats": 4, "pace": "brisk", "ranked": "on"}


def browser(user):
    client = Client()
    client.force_login(user)
    return client


def press(user, table, route, query="", **form):
    """Only what the page offers."""
    client = browser(user)
    assert f'action="{table.url}{route}/"' in client.get(table.url + query).text
    answer = client.post(f"{table.url}{route}/", form, follow=True)
    assert answer.status_code == 200
    return answer.text


@pytest.mark.slow
def test_a_player_extends_and_all_pause_and_play_on(cast):
    table = deal(cast[:3])
    assert "had its one extension" in press(cast[0], table, "extension", phase=table.key)
    assert "Pause for 7 days?" in press(cast[0], table, "pause", days=7)
    assert "Pause for" not in press(cast[1], table, "decline")
    shown = [press(player, table, "pause", days=2) for player in cast[:3]]
    assert "agreed to pause until" in shown[-1]
    for player in cast[:3]:
        press(player, table, "play-on")
    assert time_left(table) == 72 * HOUR


@pytest.mark.parametrize("private", [False, True])
@pytest.mark.slow
def test_a_resigned_seat_is_found_and_taken(cast, outsider, private):
    table = deal(cast[:3], private=private)
    for route in ("resign", "stay", "resign"):
        shown = press(cast[0], table, route)
    code = access.get_visible_table(cast[0], table.id).invitation
    query = f"?invitation={code}" if private else ""
    assert f'{table.url}{query}" readonly' in shown
    assert ("Substitute wanted" in browser(outsider).get("/tables/").text) != private
    seat = table.players.index(cast[0])
    assert "Your claim" in press(outsider, table, "take-seat", query, seat=seat, invitation=code)


@pytest.mark.parametrize("route", ["pause", "take-seat"])
def test_a_form_without_its_number_is_refused(cast, route):
    answer = browser(cast[0]).post(f"{deal(cast[:3]).url}{route}/", {"days": "x", "seat": ""})
    assert (answer.status_code, "malformed" in answer.text) == (422, True)


def test_opening_the_page_is_a_return(cast):
    table, client = deal(cast[:3], pace="brisk"), browser(cast[0])
    Occupancy.objects.update(is_absent=True)
    assert ["Welcome back" in client.get(table.url).text for _look in range(2)] == [True, False]


def test_the_terms_show_on_the_table_and_in_the_lobby(cast):
    client = browser(cast[0])
    shown = client.post(NEW, TERMS | {"least_reliability": 80, "by_dealer": "seated"}, follow=True)
    for text in (shown.text, client.get("/tables/").text):
        assert "Ranked · Reliability 80% or more · No extensions" in text
    assert not Table.objects.get().by_dealer
    assert client.post(NEW, TERMS | {"least_reliability": 101}).status_code == 422


@pytest.mark.parametrize(("route", "status"), [("start", "running"), ("cancel", "void")])
def test_a_dealer_hosts_a_private_table_without_a_seat(cast, dealer, route, status):
    client = browser(dealer)
    client.post(NEW, TERMS | {"private": "on", "by_dealer": "unseated"})
    table = Dealt(Table.objects.get().pk)
    assert table.url in client.get("/tables/").text
    for player in cast[:3]:
        seating.join_table(player, table.id, access.get_visible_table(dealer, table.id).invitation)
    press(dealer, table, route)
    assert (table.table.status, table.table.by_dealer) == (status, True)
    assert (dealer in table.players, client.get(table.url).status_code) == (False, 200)


def test_deal_now_waits_for_the_start(cast, clock):
    table = open_table(cast[0], seats=4, starts_at=timezone.now() + timedelta(hours=1))
    for guest in cast[1:3]:
        seating.join_table(guest, table.id)
    assert "Deal now" not in browser(cast[0]).get(table.url).text
    clock.shift(HOUR)
    assert "Deal now" in browser(cast[0]).get(table.url).text
