"""Against a push service on the loopback, decrypting as a browser would."""

import json
import re
from http import HTTPStatus

import pytest
from django.test import Client
from django.utils import timezone
from django.utils.http import http_date, urlsafe_base64_decode
from py_vapid import Vapid

from games.engine.phrases import phrase
from games.exceptions import Illegal
from games.notices import digest, outbox
from games.notices.delivery import send_notices
from games.notices.models import Channel, Device, Kind
from games.notices.push import devices, vapid
from games.notices.retries import FIRST_WAIT
from games.tables.models import Table
from tests.conftest import START
from tests.dealing import LIARS_CLUE, deal
from tests.games.notices.common import Browser, about_to_lose_a_claim, browser_of, post
from tests.games.notices.conftest import HANG_UP
from tests.games.tables.common import HOUR, MINUTE, SECOND
from tests.refusals import refused

pytestmark = pytest.mark.slow


@pytest.fixture
def phone(cast, service):
    return browser_of(cast[0], service)


@pytest.fixture
def table(cast, phone):
    return deal(cast[:3])


def test_a_push_is_encrypted_for_its_browser_and_sent_once(table, phone, service):
    send_notices()
    send_notices()
    [call] = service.calls
    title = f"Double Bluff {table.table.nickname}: the cards are dealt"
    assert phone.read(call) == {"title": title, "body": "", "path": table.url}
    assert (call.path, call.headers["Content-Encoding"]) == ("/push/phone", "aes128gcm")


def test_a_push_is_signed_for_its_service_with_the_key_that_browsers_are_given(table, service):
    send_notices()
    header = service.calls[0].headers["Authorization"]
    token, key = re.fullmatch(r"vapid t=(.+),k=(.+)", header).groups()
    claims = json.loads(urlsafe_base64_decode(token.split(".")[1]))
    assert Vapid.verify(header)
    assert key == vapid.get_public_key()
    assert (claims["aud"], claims["sub"]) == (service.url, "mailto:bluffhouse@127.0.0.1")
    assert 0 < claims["exp"] - timezone.now().timestamp() < 24 * 3600


@pytest.mark.parametrize(
    ("sender", "contact"),
    [
        ("Cards <dealer@example.org>", "mailto:dealer@example.org"),
        ("bluffhouse@localhost", "https://cards.example.org"),
        ("bluffhouse@cards.local", "https://cards.example.org"),
        ("bluffhouse@127.0.0.1", "https://cards.example.org"),
    ],
)
def test_the_contact_is_a_public_one(table, service, settings, sender, contact):
    settings.DEFAULT_FROM_EMAIL, settings.SITE_URL = sender, "https://cards.example.org"
    send_notices()
    claims = service.calls[0].headers["Authorization"].split(".")[1]
    assert json.loads(urlsafe_base64_decode(claims))["sub"] == contact


def test_with_no_public_contact_safari_is_told_so(cast, service, settings, monkeypatch):
    monkeypatch.setattr(devices, "APPLE", service.host)
    with refused(Illegal, "local_site"):
        browser_of(cast[0], service)
    settings.DEFAULT_FROM_EMAIL = "dealer@example.org"
    browser_of(cast[0], service)
    assert Device.objects.count() == 1


def test_the_key_is_made_once_and_only_its_owner_may_read_it(settings, tmp_path):
    settings.DATA_FOLDER = tmp_path
    assert vapid.get_public_key() == vapid.get_public_key()
    assert {each.name: each.stat().st_mode & 0o777 for each in tmp_path.iterdir()} == {
        "push-key": 0o600
    }


def test_a_push_that_asks_for_a_move_lives_until_the_deadline(cast, table, service, clock):
    clock.shift(HOUR)
    send_notices()
    table.claim(0, 1, 2)
    outbox.notify(cast, "news", phrase("News."), "/")
    send_notices()
    assert [(call.headers["TTL"], call.headers["Urgency"]) for call in service.calls] == [
        (str(47 * 3600), "high"),
        (str(24 * 3600), "normal"),
    ]


def test_a_lock_screen_is_shown_no_card_and_no_event(cast, service, clock):
    table, seat = about_to_lose_a_claim(cast)
    clock.shift(SECOND)
    phone = browser_of(table.players[seat], service)
    table.expire(clock)
    send_notices()
    title = f"Double Bluff {table.table.nickname}: check your move"
    assert [*map(phone.read, service.calls)] == [{"title": title, "body": "", "path": table.url}]


def test_the_news_of_many_tables_is_one_push_within_the_limit(cast, phone, service):
    for _table in range(7):
        deal(cast[:3])
    Table.objects.update(stored_title=phrase("🃏" * 2000).as_json())
    send_notices()
    [call] = service.calls
    assert (phone.read(call)["title"], phone.read(call)["path"]) == (
        "News from 7 tables",
        "/notices/",
    )
    assert len(call.body) <= 4028


def test_a_new_device_is_not_sent_old_news(cast, service, clock):
    deal(cast[:3])
    clock.shift(SECOND)
    browser_of(cast[0], service)
    send_notices()
    assert service.calls == []


def test_topics_are_chosen_for_each_channel(cast, phone, service):
    digest.set_wanted_kinds(cast[0], Channel.PUSH, [Kind.ANSWER])
    digest.set_wanted_kinds(cast[0], Channel.MAIL, [Kind.DEAL])
    table = deal(cast[:4], LIARS_CLUE)
    assert (cast[0].email in post(), len(service.calls)) == (True, 0)
    table.ask(0)
    assert (cast[0].email in post(), len(service.calls)) == (False, 1)


@pytest.mark.parametrize("status", [500, 503, 429, 406, HANG_UP])
@pytest.mark.slow
def test_a_failed_push_is_retried_and_repeats_no_mail_and_no_other_push(
    cast, table, service, clock, status
):
    browser_of(cast[0], service, "laptop")
    service.will_answer(status)
    assert len(post()) == 3
    for wait, calls in ((FIRST_WAIT - SECOND, 2), (SECOND, 3), (HOUR, 3)):
        clock.shift(wait)
        assert (post(), len(service.calls)) == ({}, calls)
    assert [call.path for call in service.calls] == ["/push/phone", "/push/laptop", "/push/phone"]


def test_a_failed_mail_repeats_no_push(table, service, clock, settings):
    settings.EMAIL_BACKEND = "no.such.Backend"
    for _round in range(2):
        send_notices()
        clock.shift(FIRST_WAIT)
    assert (len(service.calls), outbox.list_unsent().count()) == (1, 3)


@pytest.mark.parametrize("when", ["600", http_date((START + 10 * MINUTE).timestamp())])
def test_retry_after_holds_back_even_newer_pushes(cast, table, phone, service, clock, when):
    service.will_answer(429, {"Retry-After": when})
    send_notices()
    outbox.notify(cast, "news", phrase("You are suspended."), "/")
    clock.shift(10 * MINUTE - SECOND)
    send_notices()
    assert len(service.calls) == 1
    clock.shift(SECOND)
    send_notices()
    [_refused, both] = service.calls
    assert phone.read(both)["body"] == "News from the league"


@pytest.mark.parametrize("when", ["soon", "nan", "inf", "1e30", ""])
@pytest.mark.slow
def test_an_unreadable_retry_after_gets_the_usual_wait(table, service, clock, when):
    service.will_answer(429, {"Retry-After": when})
    send_notices()
    clock.shift(FIRST_WAIT)
    send_notices()
    assert len(service.calls) == 2


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_is_gone_is_neither_called_nor_listed(
    cast, table, service, client, clock, status
):
    service.will_answer(status)
    send_notices()
    outbox.notify(cast, "news", phrase("News."), "/")
    clock.shift(HOUR)
    send_notices()
    client.force_login(cast[0])
    assert (len(service.calls), "data-device" in client.get("/accounts/notices/").text) == (
        1,
        False,
    )


def test_subscriptions_that_are_gone_make_room(cast, service):
    for number in range(devices.MAX_DEVICES):
        browser_of(cast[0], service, number)
    devices.expire_device(Device.objects.first())
    browser_of(cast[0], service)
    assert devices.list_live().count() == Device.objects.count() == devices.MAX_DEVICES


class TestRenewing:
    @pytest.fixture
    def new(self, service):
        return Browser(f"{service.url}/push/new")

    def renew(self, old, new, **wrong):
        """As the service worker does, with no cookie."""
        proof = {f"old_{name}": old.subscription[name] for name in ("endpoint", "auth")}
        sent = proof | new.subscription | wrong
        client = Client(enforce_csrf_checks=True)
        return client.post("/accounts/notices/devices/renew/", sent).status_code

    @pytest.mark.parametrize("status", [200, 410])
    def test_pushes_follow_even_after_the_old_one_was_gone(
        self, cast, table, phone, new, service, status
    ):
        service.will_answer(status)
        send_notices()
        assert self.renew(phone, new) == 204
        outbox.notify(cast, "news", phrase("News."), "/nights/")
        send_notices()
        assert [call.path for call in service.calls] == ["/push/phone", "/push/new"]
        assert new.read(service.calls[1])["path"] == "/nights/"

    @pytest.mark.parametrize(
        ("wrong", "status"),
        [
            ({"old_auth": ""}, 404),
            ({"old_auth": "é"}, 404),
            ({"old_endpoint": ""}, 404),
            ({"endpoint": "not an address"}, 422),
            ({"p256dh": ""}, 422),
        ],
    )
    def test_a_wrong_one_changes_nothing(self, phone, new, wrong, status):
        assert self.renew(phone, new, **wrong) == status
        assert Device.objects.values(*phone.subscription).get() == phone.subscription

    def test_a_device_that_was_removed_does_not_come_back(self, cast, phone, new, client):
        client.force_login(cast[0])
        client.post(f"/accounts/notices/devices/{Device.objects.get().digest}/remove/")
        assert (self.renew(phone, new), Device.objects.count()) == (404, 0)


@pytest.mark.parametrize("status", [307, 400, 401, 413])
def test_a_refused_push_is_neither_repeated_nor_led_elsewhere(
    table, service, clock, status, caplog
):
    service.will_answer(status, {"Location": f"{service.url}/elsewhere"})
    send_notices()
    clock.shift(HOUR)
    send_notices()
    assert [call.path for call in service.calls] == ["/push/phone"]
    assert caplog.messages == [f"A push could not be sent: HTTP {status}"]
    assert Device.objects.exists()


def test_a_failed_reminder_is_not_logged_and_is_dropped_once_stale(table, service, clock, caplog):
    send_notices()
    clock.shift(40 * HOUR)
    service.will_answer(HTTPStatus.SERVICE_UNAVAILABLE)
    send_notices()
    table.claim(0, 1, 2)
    clock.shift(HOUR)
    send_notices()
    assert (len(service.calls), caplog.messages) == (2, [])


def test_a_host_that_is_taken_off_the_list_is_called_no_more(table, service, settings):
    settings.PUSH_HOSTS = []
    send_notices()
    assert (service.calls, Device.objects.count()) == ([], 0)
