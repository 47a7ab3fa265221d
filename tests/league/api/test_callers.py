import pytest
from django.test import Client

from accounts.models import ApiToken
from league.api.root import api
from tests.league.api.calling import ROOT, answer, error_code, nothing_changes, refusal


def every_route(table):
    return [
        (method.upper(), path.format(table_id=table.id, room="table"))
        for path, methods in api.get_openapi_schema()["paths"].items()
        for method in methods
    ]


@pytest.fixture
def ben_in_a_browser(cast):
    client = Client(enforce_csrf_checks=True)
    client.force_login(cast[1])
    return client


def test_a_visitor_may_read_and_may_not_write(waiting, visitor):
    for method, path in every_route(waiting):
        assert (visitor.client.generic(method, path).status_code == 401) == (method == "POST")


@pytest.mark.parametrize("header", ["Bearer bh_wrong", "Bearer", "Bearer é", "bh_bare", "Token x"])
def test_a_wrong_token_is_refused_even_where_a_visitor_may_read(waiting, client, header):
    for method, path in every_route(waiting):
        response = client.generic(method, path, headers={"Authorization": header})
        assert "token" in refusal(response, 401)
        assert response["WWW-Authenticate"] == "Bearer"


def test_a_revoked_token_is_refused(ada):
    answer(ada.get("/games"))
    ApiToken.objects.all().delete()
    assert error_code(ada.get("/games"), 401) == "bad_token"


def test_a_closed_accounts_token_is_refused(ada, cast):
    cast[0].is_active = False
    cast[0].save()
    refusal(ada.get("/games"), 401)


def test_a_browser_reads_with_its_cookie(bluff, ben_in_a_browser):
    table = answer(ben_in_a_browser.get(f"{ROOT}/tables/{bluff.id}"))
    assert table["players"][table["you"]] == "Ben"


def test_a_browser_writes_only_with_its_csrf_token(waiting, ben_in_a_browser):
    with nothing_changes():
        for method, path in every_route(waiting):
            if method == "POST":
                assert error_code(ben_in_a_browser.post(path), 403) == "csrf"
    token = ben_in_a_browser.get(f"{ROOT}/docs").cookies["csrftoken"].value
    joined = ben_in_a_browser.post(
        f"{ROOT}/tables/{waiting.id}/join", headers={"X-CSRFToken": token}
    )
    assert answer(joined)["players"] == ["Ada", "Ben"]


def test_a_token_counts_before_a_cookie(hidden, ada, ben_in_a_browser):
    path = f"{ROOT}/tables/{hidden.id}"
    answer(ben_in_a_browser.get(path, headers={"Authorization": f"Bearer {ada.token}"}))
    refusal(ben_in_a_browser.get(path, headers={"Authorization": "Bearer bh_wrong"}), 401)
