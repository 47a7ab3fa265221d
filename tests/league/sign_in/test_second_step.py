"""One-time codes, and the house rule that asks them of dealers. Passkeys need a browser."""

import zipfile
from datetime import timedelta

import pytest
from allauth.mfa.models import Authenticator
from django.core.management import CommandError, call_command

from accounts.models import ApiToken
from games.exceptions import Forbidden
from games.moderation import dealers, invitations
from games.moderation.models import DeskEntry, HouseRules
from games.notices.delivery import send_notices
from games.notices.models import Notice
from games.talk.models import Post
from league.sign_in.resetting import reset_second_step
from league.transfer.personal_data import delete_member
from tests.accounts.common import (
    NEW,
    confirmed,
    reset_password,
    sign_in,
    signed_in_as,
    submit,
)
from tests.conftest import PASSWORD, member
from tests.dealing import deal
from tests.downloads import read_whole
from tests.league.sign_in.common import (
    arrive,
    code_for,
    confirmed_browser,
    link,
    path_of,
    set_up_app,
)
from tests.league.views.browsing import browser, page
from tests.refusals import refused

pytestmark = pytest.mark.slow

ASKING, SETTINGS, RULES = "/accounts/2fa/authenticate/", "/accounts/2fa/", "/desk/house-rules/"
ASKING_AGAIN = "/accounts/2fa/reauthenticate/"


@pytest.fixture
def rule(db):
    HouseRules.objects.update_or_create(pk=1, defaults={"dealers_need_second_step": True})


def gets_in(name, code):
    sign_in(client := browser(), name)
    client.post(ASKING, {"code": code})
    return signed_in_as(client) == name


def test_signing_in_takes_a_code_and_each_code_works_once(cast, clock):
    _client, key, codes = set_up_app(cast[0])
    clock.shift(timedelta(minutes=5))
    tried = ["000000", code_for(key), code_for(key), codes[0], codes[0]]
    assert [gets_in("Ada", code) for code in tried] == [False, True, False, True, False]


def test_guessing_is_limited(cast):
    _client, _key, codes = set_up_app(cast[0])
    assert not any(gets_in("Ada", code) for code in [*["000000"] * 5, codes[0]])


def test_what_is_no_passkey_is_refused_plainly(client, cast):
    passed, _key, _codes = set_up_app(cast[0])
    sign_in(halfway := browser(), "Ada")
    asking = [(client, "webauthn/login/"), (halfway, "authenticate/"), (passed, "webauthn/add/")]
    for each, path in asking:
        for sent in ("", "[", "[1]", "7", '"text"', '{"id": 1}', '{"response": {"a": 1}}'):
            assert each.post(SETTINGS + path, {"credential": sent}).status_code < 500
    assert (signed_in_as(client), signed_in_as(halfway)) == (None, None)
    assert not Authenticator.objects.filter(type="webauthn").exists()


def test_discord_and_a_mailed_reset_still_ask_for_it(client, cast, provider, mailbox):
    link(confirmed(cast[0]))
    set_up_app(cast[0])
    assert path_of(arrive(client)) == ASKING
    send_notices()
    assert {letter["Subject"].partition("] ")[2] for _to, letter in mailbox.letters} == {
        "Discord was linked to your account",
        "An authenticator app was set up",
    }
    reset_password(mailbox, cast[0].email)
    assert sign_in(client, "Ada", NEW["password1"]).url == ASKING
    assert signed_in_as(client) is None


def test_a_dealers_recovery_link_still_asks_for_it(client, cast, dealer):
    set_up_app(cast[0])
    code = invitations.offer_recovery(dealer, cast[0])
    client.post(f"/accounts/recover/{code}/", {f"new_{name}": NEW[name] for name in NEW})
    assert sign_in(client, "Ada", NEW["password1"]).url == ASKING


@pytest.mark.parametrize("path", ["recovery-codes/download/", "webauthn/add/", "totp/deactivate/"])
def test_an_older_session_cannot_reach_the_settings_by_password(cast, path):
    older = confirmed_browser(cast[0])
    _client, _key, codes = set_up_app(cast[0])
    asking = older.get(SETTINGS + path, follow=True)
    assert path_of(asking) == ASKING_AGAIN
    assert path_of(submit(older, asking, {"code": codes[0]})) == SETTINGS + path


def test_only_a_dealer_who_has_one_can_turn_the_rule_on_and_the_others_are_told(dealer):
    other, wanted = member("Zed", is_staff=True), {"dealers_need_second_step": "on"}
    client = browser(dealer)
    assert "lock you out" in submit(client, client.get(RULES), wanted).text
    assert not HouseRules.current().dealers_need_second_step
    client, _key, _codes = set_up_app(dealer)
    assert path_of(submit(client, client.get(RULES), wanted)) == "/desk/"
    assert HouseRules.current().dealers_need_second_step
    assert Notice.objects.get(path=SETTINGS).user == other


def test_the_rule_shuts_every_page_of_a_dealers_until_the_session_has_passed(cast, rule):
    root, table = member("Root", is_staff=True, is_superuser=True), deal(cast[:3])
    paths = ["/desk/", f"/desk/tables/{table.id}/", "/status/", "/admin/", "/admin/login/"]
    older = browser(root)
    assert {older.get(path).url for path in paths} == {SETTINGS}
    credentials = {"username": "Root", "password": PASSWORD}
    assert browser().post("/admin/login/", credentials).url.startswith("/accounts/login/")
    _client, _key, codes = set_up_app(root)
    assert {path_of(older.get(path, follow=True)) for path in paths} == {ASKING_AGAIN}
    look = {"action": "look", "look-reason": "A dispute"}
    older.post(paths[1], look)
    assert not DeskEntry.objects.exists()
    older.post(ASKING_AGAIN, {"code": codes[0]})
    assert [path_of(older.get(path, follow=True)) for path in paths] == [*paths[:4], "/admin/"]
    older.post(paths[1], look)
    assert DeskEntry.objects.exists()


def test_it_holds_for_the_dealer_of_one_table_and_stops_nobodys_play(cast, dealer, outsider, rule):
    table = deal([*cast[:2], member("Zed", is_staff=True)])
    dealers.name_table_dealer(dealer, table.id, outsider)
    assert browser(outsider).get(f"/desk/tables/{table.id}/").url == SETTINGS
    browser(outsider).post(f"{table.url}talk/", {"talk": "Play nicely"})
    assert not Post.objects.filter(role="dealer").exists()
    assert browser(cast[0]).get("/desk/").status_code == 403
    for player in table.players:
        browser(player).post(f"{table.url}talk/", {"talk": "Hello"})
    assert Post.objects.filter(text="Hello").count() == 3


def test_a_token_deals_only_if_it_was_made_after_the_second_step(dealer, rule):
    def opens(client, token=""):
        terms = {"game": "liars-clue", "seats": 4, "by_dealer": True}
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return client.post("/api/v1/tables", terms, "application/json", headers=headers).status_code

    def make_token(client):
        return page(client.post("/accounts/tokens/", {"label": "A bot"})).one(id="token").text

    earlier, older = ApiToken.issue(dealer, "Old"), browser(dealer)
    passed, _key, _codes = set_up_app(dealer)
    good = make_token(passed)
    assert [opens(browser(), each) for each in (earlier, make_token(older), good)] == [
        403,
        403,
        201,
    ]
    assert [opens(older), opens(passed)] == [403, 201]
    reset_second_step(None, dealer)
    set_up_app(dealer)
    assert [opens(browser(), good), opens(passed)] == [403, 403]


def test_a_dealer_lets_a_member_back_in_and_the_operator_a_dealer(cast, dealer):
    other = member("Zed", is_staff=True)
    for each in (cast[0], other):
        set_up_app(each)
    browser(dealer).post("/desk/members/1/", {"action": "reset-second-step"})
    with refused(Forbidden, "operator_only"):
        reset_second_step(dealer, other)
    call_command("reset_second_step", "zed")
    with pytest.raises(CommandError, match="no passkey"):
        call_command("reset_second_step", "zed")
    assert [sign_in(browser(), name).url for name in ("Ada", "Zed")] == ["/", "/"]
    assert {each.user for each in Notice.objects.filter(path=SETTINGS)} == {cast[0], other}
    assert DeskEntry.objects.count() == 2


@pytest.mark.django_db(transaction=True)
def test_a_backup_keeps_the_codes_but_only_for_the_sites_key(cast, tmp_path, settings):
    _client, key, codes = set_up_app(cast[0])
    call_command("backup", file := tmp_path / "league.zip")
    with zipfile.ZipFile(file) as backup:
        assert key.encode() not in backup.read("mfa_authenticator.jsonl")
    call_command("restore", file, "--replace")
    assert gets_in("Ada", codes[0])
    settings.SECRET_KEY = "another"
    assert not any(gets_in("Ada", code) for code in (codes[1], code_for(key)))


def test_the_download_lists_them_without_secrets_and_they_go_with_the_account(cast):
    client, _key, _codes = set_up_app(cast[0])
    listed = read_whole(client.get("/accounts/download/")).json()["passkeys_and_codes"]
    assert [each["type"] for each in listed] == ["totp", "recovery_codes"]
    assert {*listed[0]} == {"type", "name", "created_at", "last_used_at"}
    delete_member(cast[0])
    assert not Authenticator.objects.exists()
