import pytest

from games.moderation.models import DeskEntry
from games.notices.models import Webhook

PAGE = "/desk/webhook/"


@pytest.fixture
def url(client, dealer, service):
    client.force_login(dealer)
    url = f"{service.url}/api/webhooks/1/secret-token"
    client.post(PAGE, {"url": url})
    return url


def press(client, action):
    return client.post(PAGE, {"action": action}, follow=True)


def test_a_dealer_sets_tests_and_removes_it_and_the_address_shows_nowhere(client, url, service):
    assert Webhook.objects.get().url == url
    page = press(client, "test").text
    assert "The test was taken" in page
    assert b"This is a test" in service.calls[0].body
    assert "secret-token" not in page
    press(client, "remove")
    assert not Webhook.objects.exists()
    assert [str(entry) for entry in DeskEntry.objects.order_by("pk")] == [
        "Set a Discord webhook for public news.",
        "Sent a test to the league’s webhook.",
        "Removed the league’s webhook.",
    ]


def test_only_a_dealer_may(client, url, cast, service):
    client.force_login(cast[0])
    for sent in ({"url": f"{url}2"}, {"action": "test"}, {"action": "remove"}):
        assert client.post(PAGE, sent).status_code == 403
    assert (Webhook.objects.get().url, service.calls) == (url, [])


def test_a_wrong_address_is_refused_kept_in_the_form_and_replaces_nothing(client, url, service):
    page = client.post(PAGE, {"url": f"{service.url}/channels/1"}).text
    assert "That is not a webhook’s address." in page
    assert f'value="{service.url}/channels/1"' in page
    assert (Webhook.objects.get().url, service.calls) == (url, [])


def test_a_dead_webhook_is_shown_until_a_test_gets_through(client, url, service):
    service.will_answer(404)
    assert "The test did not get through." in press(client, "test").text
    assert "This webhook is dead" in client.get(PAGE).text
    assert "This webhook is dead" not in press(client, "test").text


def test_the_test_button_keeps_to_the_rate_limit(client, url, service):
    service.will_answer(429, {"Retry-After": "30"})
    assert "busy (HTTP 429)" in press(client, "test").text
    assert (press(client, "test").status_code, len(service.calls)) == (429, 1)
