import pytest

from accounts.models import ApiToken, User
from tests.league.views.browsing import browser, page, send

TOKENS = "/accounts/tokens/"


def api_status(token):
    return browser().get("/api/v1/games", headers={"Authorization": f"Bearer {token}"}).status_code


def test_a_token_is_shown_once_and_stored_only_as_a_hash(cast):
    client = browser(cast[0])
    token = page(client.post(TOKENS, {"label": "My bot"})).one(id="token").text
    assert (ApiToken.owner_of(token), api_status(token)) == (cast[0], 200)
    assert token.removeprefix("bh_") not in f"{ApiToken.objects.values()}{client.get(TOKENS).text}"
    assert api_status(ApiToken.objects.get().digest) == 401


def test_only_its_owner_sees_or_revokes_a_token(cast):
    token = ApiToken.issue(cast[0], "My bot")
    owner, other = browser(cast[0]), browser(cast[1])
    form = page(owner.get(TOKENS)).all("form")[-1]
    assert "My bot" not in other.get(TOKENS).text
    assert (send(other, form).status_code, api_status(token)) == (404, 200)
    assert (send(owner, form).status_code, api_status(token)) == (302, 401)


def test_a_closed_accounts_token_is_dead(cast):
    token = ApiToken.issue(cast[0], "My bot")
    User.objects.filter(pk=cast[0].pk).update(is_active=False)
    assert api_status(token) == 401


@pytest.mark.parametrize("label", ["", "x" * 61, "a\0"])
def test_a_wrong_label_makes_no_token(cast, label):
    assert page(browser(cast[0]).post(TOKENS, {"label": label})).all(**{"class": "errorlist"})
    assert not ApiToken.objects.exists()
