import re

import pytest
from django.test import Client

from accounts.models import User
from games.moderation.models import HouseRules
from games.notices.delivery import send_notices
from league.transfer import placeholders
from league.transfer.models import ClaimLink
from tests.conftest import PASSWORD
from tests.league.nights.common import journal
from tests.league.transfer.importing.files import enrol

FORM = {"email": "Dana@example.org", "again": "dana@example.org", "password": PASSWORD}


@pytest.fixture
def desk(dealer):
    client = Client()
    client.force_login(dealer)
    return client


@pytest.fixture
def link(desk):
    enrol("#40 Dana\n#41 Bo")
    return links_on(desk.post("/desk/placeholders/", follow=True))["Dana"]


def links_on(page):
    return dict(re.findall(r"#\d+ (\w+): http://[^/]+(\S+)", page.text))


def dana():
    return User.objects.get(gambler_number=40)


def signs_in(password=PASSWORD):
    client = Client()
    client.post("/accounts/login/", {"login": "dana", "password": password})
    return "_auth_user_id" in client.session


def test_the_claimant_becomes_that_account_even_while_registration_is_closed(client, link):
    HouseRules.objects.update_or_create(pk=1, defaults={"registration": "closed"})
    client.post(link, FORM | {"time_zone": "Europe/Oslo"})
    assert client.session["_auth_user_id"] == str(dana().pk)
    assert (dana().is_placeholder, dana().email) == (False, "dana@example.org")
    assert dana().time_zone == "Europe/Oslo"
    assert signs_in()
    assert journal()[-1] == "The link for #40 was used."


def test_with_a_mail_server_the_address_is_verified_first(client, link, settings, mailoutbox):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    client.post(link, FORM)
    assert "_auth_user_id" not in client.session
    assert not signs_in()
    send_notices()
    client.post(re.search(r"/accounts/confirm-email/\S+", mailoutbox[0].body)[0])
    assert signs_in()


def test_a_link_works_once(client, link):
    client.post(link, FORM)
    assert Client().post(link, FORM | {"password": "another secret"}).status_code == 404
    assert signs_in()


def test_a_link_never_works_on_an_ordinary_account(client, link, cast, dealer):
    ClaimLink.objects.filter(member=dana()).update(member=cast[0])
    assert client.post(link, FORM).status_code == 404


def test_a_revoked_link_stays_dead_and_others_stay_good(client, desk, link):
    before = links_on(desk.get("/desk/placeholders/"))
    desk.post("/desk/placeholders/40/revoke/")
    after = links_on(desk.post("/desk/placeholders/", follow=True))
    assert [client.get(path).status_code for path in (link, after["Dana"])] == [404, 200]
    assert after["Bo"] == before["Bo"]


def test_a_link_expires_and_can_be_made_anew(client, dealer, link, clock):
    clock.shift(placeholders.LINK_LASTS)
    assert client.get(link).status_code == 404
    assert placeholders.make_links(dealer) == 2


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        ({"password": "short"}, "too short"),
        ({"again": "dnaa@example.org"}, "addresses differ"),
        ({"email": "ADA@example.org", "again": "ada@example.org"}, "Another account has"),
    ],
)
def test_a_slip_does_not_use_up_the_link(client, link, slip, message):
    assert message in client.post(link, FORM | slip).text
    assert client.post(link, FORM).status_code == 302


def test_a_dealer_who_tries_a_link_does_not_use_it(desk, link):
    assert "Sign out to use it" in desk.post(link, FORM).text
    assert dana().is_placeholder


def test_nobody_signs_in_or_up_as_a_placeholder(client, link):
    assert not signs_in(dana().password)
    form = {"username": "DANA", "email": "dana@example.org", "password1": PASSWORD}
    assert "ask a dealer for your link" in client.post("/accounts/signup/", form).text
