from urllib.parse import parse_qs, urlsplit

import pytest

from games.tables import access
from games.tables.actions import resignation, seating
from tests.dealing import deal, open_table
from tests.league.views.browsing import browser, nothing_changes, page, refusal, send


@pytest.fixture
def private(cast):
    return open_table(cast[0], private=True)


@pytest.fixture
def code(private, cast):
    return access.get_visible_table(cast[0], private.id).invitation


def test_the_last_to_take_a_seat_finds_the_cards_dealt(cast):
    table = open_table(cast[0])
    for guest in cast[1:3]:
        client = browser(guest)
        form = page(client.get(table.url)).one(id="onward").one("form")
        shown = page(send(client, form, follow=True))
    assert shown.all("form", id="claim")


def test_joining_twice_is_refused(cast):
    table = open_table(cast[0])
    with nothing_changes():
        assert "already sit" in refusal(browser(cast[0]).post(f"{table.url}join/"), 409)


def test_the_hosts_link_admits_a_guest(private, cast):
    link = page(browser(cast[0]).get(private.url)).one(id="link")["value"]
    guest = browser(cast[1])
    send(guest, page(guest.get(link)).one(id="onward").one("form"))
    assert private.players == cast[:2]


@pytest.mark.parametrize("invitation", ["", "wrong", "ü\0"])
def test_without_its_invitation_a_private_table_does_not_exist(private, cast, invitation):
    client, form = browser(cast[1]), {"invitation": invitation}
    with nothing_changes():
        assert client.get(private.url, form).status_code == 404
        assert client.post(f"{private.url}join/", form).status_code == 404


def test_an_invitation_outlasts_signing_up(client, private, code):
    link = f"{private.url}?invitation={code}"
    offered = page(client.get(link)).one(id="onward").all("a")[-1]["href"]
    form = {"username": "Nia", "email": "nia@example.org", "password1": "seven of clubs"}
    assert client.post(offered, form).url == link


def test_an_invitation_outlasts_being_signed_out(client, private, code):
    to_sign_in = client.post(f"{private.url}join/", {"invitation": code}).url
    assert parse_qs(urlsplit(to_sign_in).query)["next"] == [f"{private.url}?invitation={code}"]


def test_an_invitation_outlasts_signing_in_to_be_a_substitute(client, cast):
    table = deal(cast[:3], private=True)
    resignation.resign_seat(cast[0], table.id)
    link = f"{table.url}?invitation={access.get_visible_table(cast[0], table.id).invitation}"
    offered = [each["href"] for each in page(client.get(link)).all("a") if "Sign in" in each.text]
    assert {parse_qs(urlsplit(each).query)["next"][0] for each in offered} == {link}


def test_a_guest_is_offered_the_talk_only_once_they_sit(private, code, cast):
    client, link = browser(cast[1]), f"{private.url}?invitation={code}"
    shown = page(client.get(link))
    assert shown.one(id="talk-readers").text == "Take a seat to write at this private table."
    assert not shown.all(id="talk-send")
    seating.join_table(cast[1], private.id, code)
    assert page(client.get(link)).all(id="talk-send")


def test_a_guest_who_comes_too_late_is_told_so(private, code, cast):
    for guest in cast[1:3]:
        seating.join_table(guest, private.id, code)
    late = browser(cast[3]).post(f"{private.url}join/", {"invitation": code})
    assert "have been dealt" in page(late, 409).text


def test_a_guest_may_leave_a_private_table(private, code, cast):
    seating.join_table(cast[1], private.id, code)
    shown = page(browser(cast[1]).post(f"{private.url}leave/", follow=True))
    assert "You have left the table." in shown.text
    assert private.players == [cast[0]]


@pytest.mark.parametrize(("button", "status"), [("start", "running"), ("cancel", "void")])
def test_only_the_host_deals_early_or_cancels(cast, button, status):
    table = open_table(cast[0], seats=5)
    for guest in cast[1:3]:
        seating.join_table(guest, table.id)
    address, host, guest = f"{table.url}{button}/", browser(cast[0]), browser(cast[1])
    assert page(host.get(table.url)).all("button", formaction=address)
    assert not page(guest.get(table.url)).all("button", formaction=address)
    with nothing_changes():
        assert "Only the host" in refusal(guest.post(address), 403)
        assert host.get(address).url == table.url
    host.post(address)
    assert table.table.status == status
    page(guest.get(table.url))
