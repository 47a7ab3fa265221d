from unittest.mock import Mock

import pytest
from django.db import OperationalError

from league.standings import ledger
from tests.dealing import deal
from tests.league.views.browsing import SCRIPT, browser, nothing_changes, page

pytestmark = pytest.mark.django_db

FORM = "application/x-www-form-urlencoded"


@pytest.mark.parametrize("path", ["/nowhere/", "/tables/nothing/", "/accounts/unsubscribe/%00/"])
def test_an_unknown_address_gets_the_houses_page_or_for_a_script_json(client, path):
    assert "Misdeal" in page(client.get(path), 404).text
    assert [*client.get(path, headers=SCRIPT).json()] == ["detail", "code"]


def test_an_expired_form_hands_back_what_was_written(cast):
    table, client = deal(cast[:3]), browser(cast[0], enforce_csrf_checks=True)
    with nothing_changes():
        shown = page(client.post(f"{table.url}talk/", {"talk": "</textarea> long"}), 403)
    assert "expired" in shown.text
    assert shown.one("textarea").text == "</textarea> long"


def test_too_large_a_request_is_told_the_limit(client):
    assert "128 KB" in page(client.post("/accounts/login/", {"login": "x" * 132_000}), 413).text


@pytest.mark.parametrize(("path", "status"), [("/accounts/login/", 400), ("/nowhere/", 404)])
@pytest.mark.parametrize(
    ("body", "kind"),
    [("a=1&" * 4000, FORM), ("a=1", "multipart/form-data"), ("a=1", f"{FORM}; charset=latin-1")],
    ids=["too many fields", "no boundary", "another charset"],
)
def test_a_form_that_cannot_be_read_is_no_fault_of_ours(client, path, status, body, kind):
    assert "Misdeal" in page(client.post(path, body, kind), status).text


def test_a_fault_of_ours_gets_a_page_that_does_not_quote_it(monkeypatch):
    monkeypatch.setattr(ledger, "list_standings", Mock(side_effect=RuntimeError("a hand")))
    response = browser(raise_request_exception=False).get("/standings/")
    assert "went wrong on our side" in page(response, 500).text
    assert "a hand" not in response.text
    assert "no-store" in response["Cache-Control"]


def test_a_database_that_is_down_asks_for_patience_and_logs_no_path(client, monkeypatch, caplog):
    monkeypatch.setattr(ledger, "list_standings", Mock(side_effect=OperationalError("gone")))
    response = client.get("/standings/")
    assert "Try again shortly" in page(response, 503).text
    assert response["Retry-After"] == "5"
    assert "gone" in caplog.text
    assert "/standings/" not in caplog.text
