"""Signing in with Discord and Google, against a stand-in for each."""

import pytest
from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount
from django.core.exceptions import ImproperlyConfigured

from accounts.models import User
from games.moderation import invitations, suspension
from games.moderation.models import HouseRules
from games.tables.models import Occupancy
from league import environment
from league.transfer import placeholders
from league.transfer.personal_data import delete_member
from tests.accounts.common import (
    NEW,
    confirm,
    confirmed,
    delivered,
    reset_password,
    sign_in,
    signed_in_as,
    submit,
)
from tests.downloads import read_whole
from tests.league.sign_in.common import arrive, confirmed_browser, go_through, link, path_of, press
from tests.league.transfer.importing.files import enrol
from tests.league.views.browsing import browser, page

pytestmark = pytest.mark.slow

LOGIN, LINKS = "/accounts/login/", "/accounts/links/"
both = pytest.mark.parametrize("name", ["Discord", "Google"])


def set_registration(registration):
    HouseRules.objects.update_or_create(pk=1, defaults={"registration": registration})


def note(response):
    return " ".join(each.text for each in page(response).all("p", role="status"))


def test_without_keys_nothing_is_offered(client, db):
    assert "Discord" not in client.get(LOGIN).text
    assert client.post("/accounts/with/discord/").status_code == 404
    assert client.get("/accounts/google/login/callback/?code=1&state=2").status_code == 404


def test_one_key_without_the_other_stops_the_start(monkeypatch):
    monkeypatch.setenv("DISCORD_CLIENT_ID", "1")
    with pytest.raises(ImproperlyConfigured, match="DISCORD_CLIENT_SECRET"):
        environment.read_client_keys("DISCORD")


@both
def test_a_newcomer_chooses_a_name_waits_for_no_mail_and_comes_back(
    client, provider, mailbox, name
):
    form = arrive(client, name, f"{LOGIN}?next=/standings/")
    assert page(form).one("input", name="username")["value"] == "Nia"
    assert "access-token" not in str([*client.session.items()])
    assert path_of(submit(client, form, {"username": "Nia B"})) == "/standings/"
    assert signed_in_as(client) == "Nia B"
    assert delivered(mailbox) == {}
    assert [*SocialAccount.objects.get().extra_data] == ["label"]
    assert path_of(client.get(client.callback, follow=True)) == "/"  # Back.
    arrive(later := browser(), name)
    assert signed_in_as(later) == "Nia B"


@pytest.mark.parametrize("taken", ["ADA", "Аda", "Nia #1", "\u200b"])
def test_the_rules_for_names_hold(client, provider, cast, taken):
    provider.signs_in(taken)
    assert page(submit(client, arrive(client))).all(id="id_username_error")
    assert not SocialAccount.objects.exists()


@both
@pytest.mark.parametrize("verified", [True, False])
def test_a_members_address_opens_nothing(client, provider, cast, mailbox, name, verified):
    provider.signs_in(email=confirmed(cast[0]).email, verified=verified)
    shown = arrive(client, name)
    if verified:
        assert "A member has that address already" in note(shown)
    else:
        submit(client, shown)
    assert signed_in_as(client) is None
    assert (User.objects.count(), SocialAccount.objects.count()) == (len(cast), 0)


@pytest.mark.parametrize(
    ("verified", "typed"), [(False, "nia@example.org"), (True, "n@example.net")]
)
def test_an_address_that_nobody_vouched_for_is_confirmed_by_mail(
    client, provider, mailbox, verified, typed
):
    provider.signs_in(verified=verified)
    submit(client, arrive(client), {"email": typed})
    assert signed_in_as(client) is None
    assert [*EmailAddress.objects.values_list("email", "verified")] == [(typed, False)]
    confirm(client, delivered(mailbox)[typed])
    assert signed_in_as(client) == "Nia"


def test_a_closed_league_admits_its_members_and_nobody_else(client, provider, cast):
    form = arrive(client)
    set_registration("closed")
    assert "Sign-up is closed" in submit(client, form).text
    assert "No member has linked" in note(arrive(client))
    link(cast[0])
    arrive(client)
    assert (signed_in_as(client), User.objects.count()) == ("Ada", len(cast))


def test_an_invitation_is_needed_and_spent(provider, dealer):
    set_registration("invitation")
    assert "No member has linked" in note(arrive(browser()))
    path = f"/accounts/invited/{invitations.create_invitation(dealer, 1)}/"
    first, second = browser(), browser()
    form = arrive(first, path=path)
    provider.signs_in("Oz", "oz@example.org", id="2")
    late = arrive(second, path=path)
    submit(first, form)
    submit(second, late)
    assert (signed_in_as(first), signed_in_as(second)) == ("Nia", None)


def test_a_claim_link_gives_its_account_once_though_the_league_is_closed(provider, dealer):
    set_registration("closed")
    enrol("#40 Dana")
    placeholders.make_links(dealer)
    path = f"/accounts/claim/{placeholders.list_valid_links().get().code}/"
    first, second = browser(), browser()
    link(dealer)
    refused = arrive(first, path=path)
    assert (path_of(refused), signed_in_as(first)) == (path, None)
    provider.signs_in(id="2")
    form = arrive(first, path=path)
    late = arrive(second, "Google", path)
    assert page(submit(first, form, {"email": dealer.email})).all(id="id_email_error")
    submit(first, form, {"time_zone": "Europe/Oslo"})
    assert submit(second, late).status_code == 404
    dana = User.objects.get(gambler_number=40)
    assert (signed_in_as(first), dana.time_zone, dana.is_placeholder) == (
        "Dana",
        "Europe/Oslo",
        False,
    )
    assert SocialAccount.objects.get(uid="2").user == dana


def test_a_guest_keeps_their_game(client, provider):
    table = client.post("/try/double-bluff/").url
    submit(client, arrive(client, path="/accounts/signup/"))
    assert Occupancy.objects.get(bot_level="").user == User.objects.get(username="Nia")
    assert client.get(table).status_code == 200


def test_a_suspension_stays_and_a_closed_account_stays_shut(client, provider, cast, dealer):
    link(cast[0])
    suspension.suspend_member(dealer, cast[0], "Abuse")
    assert arrive(client).wsgi_request.user.is_suspended
    User.objects.filter(pk=cast[0].pk).update(is_active=False)
    assert path_of(arrive(browser())) == "/accounts/inactive/"


@both
def test_saying_no_leads_back_with_the_destination(client, provider, name):
    provider.says_no()
    back = arrive(client, name, f"{LOGIN}?next=/standings/")
    assert note(back) == f"You said no at {name}, so nothing has changed."
    assert (path_of(back), back.wsgi_request.GET["next"]) == (LOGIN, "/standings/")


@pytest.mark.parametrize(
    ("name", "fault"), [("Discord", "profile"), ("Google", "audience"), ("Discord", "silence")]
)
def test_a_provider_that_fails_or_hangs_gets_a_plain_error(client, provider, settings, name, fault):
    provider.fault = fault
    if fault == "silence":
        settings.SOCIALACCOUNT_REQUESTS_TIMEOUT = 0.05
    assert "did not answer as it should" in note(arrive(client, name))


def test_the_way_back_works_only_in_the_browser_that_set_out(client, provider, cast):
    link(cast[0])
    arrive(client)
    assert "was not finished" in note((other := browser()).get(client.callback, follow=True))
    assert signed_in_as(other) is None


def test_linking_takes_the_password_is_told_by_mail_and_can_be_undone(provider, cast, mailbox):
    ada, ben = map(confirmed, cast[:2])
    assert browser(ada).post(LINKS, {"link": "discord"}).url.startswith("/accounts/reauthenticate/")
    assert "Linked to nia" in page(link(ada)).text
    assert "Discord was linked" in delivered(mailbox)[ada.email]["Subject"]
    assert "linked to another member" in note(link(ben))
    client = confirmed_browser(ada)
    press(client, client.get(LINKS), "Yes, unlink it")
    assert "Discord was unlinked" in delivered(mailbox)[ada.email]["Subject"]
    assert not SocialAccount.objects.exists()


def test_one_without_a_password_confirms_at_the_provider_and_cannot_unlink(client, provider):
    submit(client, arrive(client))
    asking = client.get(LINKS, follow=True)
    provider.signs_in(id="2")
    assert "not the Discord account" in note(go_through(client, asking))
    assert client.get(LINKS).status_code == 302
    provider.signs_in()
    assert path_of(go_through(client, asking)) == LINKS
    assert client.post(LINKS, {"unlink": "discord"}).status_code == 409
    client.post("/accounts/password/set/", NEW)
    client.post(LINKS, {"unlink": "discord"})
    sign_in(later := browser(), "Nia", NEW["password1"])
    assert (signed_in_as(later), SocialAccount.objects.count()) == ("Nia", 0)


def test_a_reset_ends_a_link_and_works_when_the_keys_are_gone(client, provider, mailbox, settings):
    submit(client, arrive(client))
    settings.SOCIALACCOUNT_PROVIDERS = {}
    reset_password(mailbox, "nia@example.org")
    sign_in(later := browser(), "Nia", NEW["password1"])
    assert (signed_in_as(later), SocialAccount.objects.count()) == ("Nia", 0)


def test_a_link_is_in_the_download_and_goes_with_the_account(provider, cast):
    link(cast[0])
    [kept] = read_whole(browser(cast[0]).get("/accounts/download/")).json()["linked_accounts"]
    assert (kept["provider"], kept["uid"], kept["label"]) == (
        "discord",
        provider.person["id"],
        "nia",
    )
    delete_member(cast[0])
    assert not SocialAccount.objects.exists()
