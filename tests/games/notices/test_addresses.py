"""Which addresses the site would call. These tests only ask: they store and send nothing."""

import pytest
from django.core.exceptions import ImproperlyConfigured

from games.notices.push import devices
from games.notices.webhook import services
from league import environment

HOOK = "/api/webhooks/123/a-B_c"
NEAR_MISSES = [
    "http://{host}{path}",
    "https://{host}.example.org{path}",
    "https://not{host}{path}",
    "https://{host}@example.org{path}",
    "https://example.org\\@{host}{path}",
    "https://example.org#{host}{path}",
    "https://example.org/{host}{path}",
    "https://{host}:8443{path}",
    "https://{host}{path}\n",
    "https://{host}{path}\0",
    "https://{host}{path} x",
    "https://127.0.0.1{path}",
    "//{host}{path}",
    "",
]


@pytest.mark.parametrize(
    ("endpoint", "name"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:B-c_d", "Chrome or a browser like it"),
        ("https://jmt17.google.com/fcm/send/a:B-c_d", "Chrome or a browser like it"),
        ("https://updates.push.services.mozilla.com/wpush/v2/gAAA=", "Firefox"),
        ("https://web.push.apple.com/QGuQ", "Safari"),
        ("https://wns2-par02p.notify.windows.com/w/?token=BQ%2bx", "Edge"),
    ],
)
def test_each_browsers_push_service_is_known(endpoint, name):
    assert devices.name_service(endpoint) == name


@pytest.mark.parametrize(
    ("url", "name"),
    [
        (f"https://discord.com{HOOK}", "Discord"),
        (f"https://discordapp.com{HOOK}?thread_id=7", "Discord"),
        ("https://hooks.slack.com/services/T0/B0/x1", "Slack"),
    ],
)
def test_a_webhook_is_known_by_its_address(url, name):
    assert services.find_service(url).name == name


@pytest.mark.parametrize("url", NEAR_MISSES)
def test_any_other_address_is_refused(url):
    assert not devices.name_service(url.format(host="fcm.googleapis.com", path="/send/a"))
    assert not services.find_service(url.format(host="discord.com", path=HOOK))


def test_a_wildcard_stands_only_for_part_of_the_host():
    assert not devices.name_service("https://example.org/.push.apple.com/a")
    assert not devices.name_service("https://example.org?.push.apple.com/a")


def test_only_a_webhooks_path_is_called_on_its_host():
    assert not services.find_service("https://discord.com/api/users/1")
    assert not services.find_service(f"https://discord.com{HOOK}/../../../users/1")
    assert not services.find_service(f"https://hooks.slack.com{HOOK}")


def test_a_setting_adds_hosts_for_its_own_channel(settings, monkeypatch):
    monkeypatch.setenv("PUSH_HOSTS", "Push.example.org:8443, *.example.net")
    settings.PUSH_HOSTS = environment.read_hosts("PUSH_HOSTS")
    assert devices.name_service("https://push.example.org:8443/a")
    assert devices.name_service("https://a.example.net/a")
    assert not devices.name_service("http://a.example.net/a")
    assert not services.find_service(f"https://a.example.net{HOOK}")


@pytest.mark.parametrize("hosts", ["*", "https://example.org"])
def test_a_wrong_list_of_hosts_is_named(monkeypatch, hosts):
    monkeypatch.setenv("PUSH_HOSTS", hosts)
    with pytest.raises(ImproperlyConfigured, match="PUSH_HOSTS must be"):
        environment.read_hosts("PUSH_HOSTS")
