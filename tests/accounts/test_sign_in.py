import pytest

from accounts.models import User
from tests.accounts.common import sign_in, signed_in_as
from tests.conftest import PASSWORD
from tests.league.views.browsing import browser, page


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Eve Lyn", "eve  LYN"),
        ("Élodie", "éLODIE"),
        ("Ольга", "оЛЬГА"),
        ("Strauß", "STRAUSS"),
        ("Eve Lyn", "SOMEONE@example.org"),
    ],
)
def test_a_member_signs_in_by_name_in_any_case_or_by_address(client, db, name, typed):
    User.objects.create_user(name, "someone@example.org", PASSWORD)
    sign_in(client, typed)
    assert signed_in_as(client) == name


def test_a_wrong_password_is_refused(client, cast):
    assert "not correct" in page(sign_in(client, "Ada", "a guess")).text
    assert signed_in_as(client) is None


def test_a_closed_account_cannot_sign_in(client, cast):
    User.objects.filter(pk=cast[0].pk).update(is_active=False)
    sign_in(client, "Ada")
    assert signed_in_as(client) is None


def test_spelling_a_name_in_other_ways_earns_no_more_guesses(client, cast):
    for spaces in range(1, 6):
        sign_in(client, f"Eve{' ' * spaces}Lyn", "a guess")
    assert "Too many" in page(sign_in(client, "Ｅve Lyn")).text


def test_a_rooms_mistyped_passwords_lock_out_nobody_else(cast):
    for each in cast[:4] * 4:
        assert "not correct" in page(sign_in(browser(), each.username, "a slip")).text
    sign_in(client := browser(), "Eve Lyn")
    assert signed_in_as(client) == "Eve Lyn"


@pytest.mark.slow
def test_one_network_still_cannot_guess_at_every_name(client, cast):
    for number in range(60):
        sign_in(client, f"Member {number}", "a guess")
    assert "Too many" in page(sign_in(client, "Ada")).text


def test_signing_in_leads_back_only_to_this_site(cast):
    form = {"login": "Ada", "password": PASSWORD}
    for asked, led in (("/standings/", "/standings/"), ("https://example.org/", "/")):
        assert browser().post("/accounts/login/", form | {"next": asked}).url == led


def test_signing_out_takes_a_form_and_not_a_link(cast):
    client = browser(cast[0])
    client.get("/accounts/logout/")
    assert signed_in_as(client) == "Ada"
    client.post("/accounts/logout/")
    assert signed_in_as(client) is None


@pytest.mark.parametrize(
    "backend",
    [
        "django.contrib.auth.backends.ModelBackend",
        "allauth.account.auth_backends.AuthenticationBackend",
    ],
)
def test_a_session_of_0_1_0_lasts_until_its_account_is_closed(client, cast, backend):
    client.force_login(cast[0], backend)
    assert client.get("/").wsgi_request.user == cast[0]
    cast[0].is_active = False
    cast[0].save()
    assert not client.get("/").wsgi_request.user.is_authenticated
