from django.core import signing
from django.utils import timezone

from accounts import addresses
from accounts.models import ApiToken
from games.notices import feed
from games.notices.delivery import send_notices
from games.notices.models import Device
from tests.accounts.common import (
    NEW,
    change_address,
    confirmed,
    delivered,
    link_in,
    reset_password,
    sign_in,
    signed_in_as,
    submit,
)
from tests.conftest import PASSWORD
from tests.league.views.browsing import browser, page


def test_a_mailed_link_resets_a_password_once_and_signs_other_browsers_out(cast, mailbox):
    client, elsewhere = browser(), browser(confirmed(cast[0]))
    client.post("/accounts/password/reset/", {"email": "ADA@example.org"})
    link = link_in(delivered(mailbox)["ada@example.org"])
    submit(client, client.get(link, follow=True), NEW)
    assert signed_in_as(elsewhere) is None
    assert "used or too old" in page(browser().get(link, follow=True)).text
    assert "not correct" in page(sign_in(client, "Ada")).text
    sign_in(client, "Ada", NEW["password1"])
    assert signed_in_as(client) == "Ada"
    assert "password was reset" in delivered(mailbox)["ada@example.org"]["Subject"]


def hand_out_keys(user):
    """Returns a check of which work: a token, a calendar, a device and an unsubscribe link."""
    user.refresh_from_db()
    token = {"Authorization": f"Bearer {ApiToken.issue(user, 'My bot')}"}
    feed.renew_feed(user)
    device = Device.objects.create(user=user, digest=user.username, created_at=timezone.now())
    calendar, unsubscribe = feed.get_feed_link(user), addresses.make_unsubscribe_link(user)
    return lambda: [
        browser().get("/api/v1/tables", headers=token).status_code == 200,
        browser().get(calendar).status_code == 200,
        Device.objects.filter(pk=device.pk).exists(),
        browser().get(unsubscribe).status_code == 200,
    ]


def test_each_reset_ends_all_that_outlives_a_password_for_that_member_alone(cast, mailbox):
    bens = hand_out_keys(cast[1])
    for _reset in range(2):
        adas = hand_out_keys(cast[0])
        assert adas() == [True] * 4
        reset_password(mailbox, "ada@example.org")
        assert (adas(), bens()) == ([False] * 4, [True] * 4)
        delivered(mailbox)


def test_an_unsubscribe_link_of_the_first_release_works_until_a_reset(cast, mailbox):
    code = signing.Signer(salt="unsubscribe", sep=".").sign(str(cast[0].pk))
    assert addresses.find_subscriber(code) == cast[0]
    reset_password(mailbox, "ada@example.org")
    assert addresses.find_subscriber(code) is None


def test_a_reset_calls_off_a_change_of_address_that_an_intruder_began(cast, mailbox):
    change_address(browser(confirmed(cast[0])), "intruder@example.org")
    link = link_in(delivered(mailbox)["intruder@example.org"])
    reset_password(mailbox, "ada@example.org")
    assert browser().post(link).status_code == 404


def test_asking_for_resets_floods_nobody(client, cast, mailbox, clock):
    for _minute in range(10):
        answer = client.post("/accounts/password/reset/", {"email": "ada@example.org"})
        clock.shift(60)
    assert "Too many tries" in page(answer, 429).text
    send_notices()
    assert mailbox.reached == ["ada@example.org"] * 5


def test_a_change_of_password_is_told_and_keeps_the_members_own_keys(cast, mailbox):
    keys = hand_out_keys(cast[0])
    browser(cast[0]).post("/accounts/password/change/", NEW | {"oldpassword": PASSWORD})
    told = delivered(mailbox)["ada@example.org"]
    assert told["Subject"] == "[Bluffhouse] Your password was changed"
    assert link_in(told).endswith("/accounts/password/reset/")
    assert keys() == [True] * 4


def test_the_admin_has_no_quiet_way_to_change_a_password(dealer):
    form = {"old_password": PASSWORD, **{f"new_{name}": value for name, value in NEW.items()}}
    assert browser(dealer).post("/admin/password_change/", form).url == "/accounts/password/change/"
    dealer.refresh_from_db()
    assert dealer.check_password(PASSWORD)


def test_a_reset_does_not_tell_who_has_an_account(client, cast):
    known, unknown = (
        client.post("/accounts/password/reset/", {"email": f"{name}@example.org"}).url
        for name in ("ada", "nobody")
    )
    assert known == unknown


def test_a_reset_ends_a_lock_out(client, cast, mailbox):
    confirmed(cast[0])
    for _guess in range(5):
        sign_in(client, "ada@example.org", "a guess")
    reset_password(mailbox, "ada@example.org")
    sign_in(client, "ada@example.org", NEW["password1"])
    assert signed_in_as(client) == "Ada"


def test_changing_a_password_takes_the_old_one(cast):
    client = browser(cast[0])
    for old, changes in (("a guess", False), (PASSWORD, True)):
        client.post("/accounts/password/change/", NEW | {"oldpassword": old})
        cast[0].refresh_from_db()
        assert cast[0].check_password(NEW["password1"]) == changes


def test_a_site_that_sends_no_mail_promises_none(client, settings):
    shown = page(client.get("/accounts/password/reset/"))
    assert "dealers for a recovery link" in shown.text
    assert not shown.all("input", name="email")
    settings.SENDS_MAIL = True
    assert page(client.get("/accounts/password/reset/")).all("input", name="email")


def test_nor_does_it_say_that_a_mail_was_sent(client, db):
    assert "sends no mail" in page(client.get("/accounts/password/reset/done/")).text
