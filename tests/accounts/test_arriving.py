"""From a link to a seat, on a site whose real mail server must confirm each address."""

from datetime import timedelta

import pytest

from accounts.models import User
from games.moderation import invitations
from games.moderation.models import HouseRules
from league.transfer import placeholders
from tests.accounts.common import (
    NEW,
    confirm,
    confirmed,
    delivered,
    link_in,
    signed_in_as,
    submit,
    tap,
)
from tests.conftest import PASSWORD
from tests.dealing import open_table
from tests.league.transfer.importing.files import enrol
from tests.league.views.browsing import browser, page, send

ADDRESS = "nia@example.org"
NEWCOMER = {"username": "Nia", "email": ADDRESS, "password1": PASSWORD}
CLAIMANT = {"email": ADDRESS, "again": ADDRESS, "password": PASSWORD}
SIGN_IN = {"login": "Nia", "password": PASSWORD}


@pytest.fixture
def table(cast):
    open_table(cast[1])  # The wrong one.
    return open_table(cast[0], private=True)


@pytest.fixture
def link(table, cast):
    return page(browser(cast[0]).get(table.url)).one(id="link")["value"]


def to_sign_up(client, link):
    return tap(client, client.get(link), "Sign up to take a seat")


def by_a_tables_invitation(client, link, _dealer):
    return submit(client, to_sign_up(client, link), NEWCOMER)


def by_a_dealers_invitation(client, link, dealer):
    HouseRules(pk=1, registration="invitation").save()
    assert "ask one of its dealers" in page(to_sign_up(client, link)).text
    form = client.get(f"/accounts/invited/{invitations.create_invitation(dealer, 1)}/", follow=True)
    return submit(client, form, NEWCOMER)


def by_a_claim_link(client, link, dealer):
    enrol("#40 Nia")
    refused = submit(client, to_sign_up(client, link), NEWCOMER)
    assert "ask a dealer for your link" in page(refused).text
    placeholders.make_links(dealer)
    return submit(
        client, client.get(placeholders.list_valid_links().get().get_absolute_url()), CLAIMANT
    )


def by_a_claim_link_that_names_the_table(client, link, dealer):
    enrol("#40 Nia")
    placeholders.make_links(dealer)
    form = client.get(placeholders.list_valid_links().get().get_absolute_url(), {"next": link})
    return submit(client, form, CLAIMANT)


def assert_takes_a_seat(client, arrival, table):
    assert arrival.wsgi_request.path == table.url
    send(client, page(arrival).one(id="onward").one("form"))
    assert signed_in_as(client) in [player.username for player in table.players]


ROADS = pytest.mark.parametrize(
    "arrive",
    [
        by_a_tables_invitation,
        by_a_dealers_invitation,
        by_a_claim_link,
        by_a_claim_link_that_names_the_table,
    ],
)


@ROADS
@pytest.mark.slow
def test_confirming_leads_to_the_table(client, table, link, dealer, mailbox, settings, arrive):
    assert "Open the link in the mail" in page(arrive(client, link, dealer)).text
    assert signed_in_as(client) is None
    assert_takes_a_seat(client, confirm(client, delivered(mailbox)[ADDRESS]), table)


@ROADS
@pytest.mark.parametrize("when", ["on another device", "the next day"])
@pytest.mark.slow
def test_so_it_does_after_a_sign_in(client, table, link, dealer, mailbox, clock, arrive, when):
    arrive(client, link, dealer)
    letter = delivered(mailbox)[ADDRESS]
    if when == "the next day":
        clock.shift(timedelta(days=1))
    else:
        client = browser()
    assert_takes_a_seat(client, submit(client, confirm(client, letter), SIGN_IN), table)


def test_and_after_correcting_the_address(client, table, link, mailbox):
    waiting = submit(client, to_sign_up(client, link), NEWCOMER | {"email": "nai@example.org"})
    form = tap(client, waiting, "Correct a mistyped address")
    submit(client, form, SIGN_IN | {"address": ADDRESS})
    assert_takes_a_seat(client, confirm(client, delivered(mailbox)[ADDRESS]), table)


def test_and_after_a_forgotten_password(client, table, link, cast, mailbox):
    ben = confirmed(cast[1])
    form = tap(client, tap(client, client.get(link), "Sign in"), "Forgotten your password?")
    submit(client, form, {"email": ben.email})
    form = client.get(link_in(delivered(mailbox)[ben.email]), follow=True)
    sign_in = {"login": "Ben", "password": NEW["password1"]}
    assert_takes_a_seat(client, submit(client, submit(client, form, NEW), sign_in), table)


def test_no_link_leads_off_the_site(client, mailbox):
    submit(client, client.get("/accounts/signup/?next=https://example.net/"), NEWCOMER)
    link = link_in(delivered(mailbox)[ADDRESS])
    assert "example.net" not in link
    assert client.post(link, {"next": "https://example.net/"}).url == "/"
    assert signed_in_as(client) == User.objects.get().username
