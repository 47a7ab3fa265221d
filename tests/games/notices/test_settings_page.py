import pytest

from games.notices import digest
from games.notices.models import Channel, Device, Kind
from games.notices.push import devices
from tests.games.notices.common import Browser, browser_of

PAGE, DEVICES = "/accounts/notices/", "/accounts/notices/devices/"


@pytest.fixture
def ada(cast, client):
    client.force_login(cast[0])
    return cast[0]


def test_a_member_chooses_topics_for_each_channel(ada, client):
    assert client.get(PAGE).text.count(" checked") == len(Kind) * len(Channel) + 1
    page = client.post(PAGE, {"site": ["deal", "result"], "push": ["move"]}, follow=True).text
    ada.refresh_from_db()
    assert [digest.list_wanted_kinds(ada, channel) for channel in Channel] == [
        ["deal", "result"],
        [],
        ["move"],
    ]
    assert (page.count(" checked"), ada.wants_mail) == (3, False)


def test_an_unknown_topic_saves_nothing_and_keeps_the_ticks(ada, client):
    page = client.post(PAGE, {"site": ["deal", "gossip"]}).text
    assert ("gossip is not one of" in page, page.count(" checked")) == (True, 1)
    assert digest.list_wanted_kinds(ada, Channel.SITE) == [*Kind]


def test_a_device_is_added_once_and_removed_only_by_its_member(ada, cast, client, service):
    subscription = Browser(f"{service.url}/push/secret").subscription
    for _twice in range(2):
        page = client.post(DEVICES, subscription, follow=True).text
    remove = f"{DEVICES}{Device.objects.get(user=ada).digest}/remove/"
    assert (remove in page, "/push/secret" in page) == (True, False)
    for member, left in ((cast[1], 1), (ada, 0)):
        client.force_login(member)
        client.post(remove)
        assert Device.objects.count() == left


def test_a_shared_browser_belongs_to_whoever_asked_last(cast, service):
    browser_of(cast[0], service)
    browser_of(cast[1], service)
    assert Device.objects.get().user == cast[1]


def test_devices_are_capped(ada, client, service):
    for number in range(devices.MAX_DEVICES):
        browser_of(ada, service, number)
    page = client.post(DEVICES, Browser(f"{service.url}/more").subscription, follow=True).text
    assert ("Remove one first." in page, Device.objects.count()) == (True, devices.MAX_DEVICES)


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ({"endpoint": "not an address"}, "does not know that push service"),
        ({"p256dh": "B" + "A" * 86}, "keys cannot be read"),
        ({"p256dh": ""}, "keys cannot be read"),
        ({"auth": "é"}, "keys cannot be read"),
    ],
)
def test_a_bad_subscription_is_refused_in_a_sentence(ada, client, service, fault, said):
    sent = Browser(f"{service.url}/push").subscription | fault
    assert said in client.post(DEVICES, sent, follow=True).text
    assert (Device.objects.count(), service.calls) == (0, [])
