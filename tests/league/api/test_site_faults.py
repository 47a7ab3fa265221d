import warnings
from wsgiref.util import setup_testing_defaults

import pytest
from django.core.cache import CacheKeyWarning
from django.db import OperationalError, connection
from django.test import Client

from league.wsgi import application
from tests.league.api.calling import ROOT, answer


def test_counting_a_request_warns_of_nothing(ada):
    with warnings.catch_warnings(action="error", category=CacheKeyWarning):
        answer(ada.get("/games"))


def test_a_move_without_its_csrf_token_is_not_logged(bluff, cast, caplog):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(cast[0])
    assert browser.post(f"{ROOT}/tables/{bluff.id}/moves").status_code == 403
    assert bluff.id not in caplog.text


def test_a_members_page_is_a_503_while_the_database_is_down(bluff, cast, caplog):
    def down(*_query):
        raise OperationalError("connection refused")

    browser = Client(raise_request_exception=False)
    browser.force_login(cast[0])
    with connection.execute_wrapper(down):
        assert browser.get(bluff.url).status_code == 503
    assert bluff.id not in caplog.text


def test_a_move_during_an_outage_is_logged_without_its_path(bluff, ada, caplog):
    def down(*_query):
        raise OperationalError("connection refused")

    with connection.execute_wrapper(down):
        assert ada.post(f"/tables/{bluff.id}/moves", {}).status_code == 503
    assert [record.name for record in caplog.records] == ["league.common.errors"]
    assert bluff.id not in caplog.text


def test_a_bug_is_still_logged(db, caplog):
    with connection.execute_wrapper(lambda *_query: 1 / 0):
        assert Client(raise_request_exception=False).get("/standings/").status_code == 500
    assert "ZeroDivisionError" in caplog.text


@pytest.mark.parametrize(
    "kind", ["a/b; charset=base64", "a/b; charset=undefined", "a/b; x*=no''%41"]
)
def test_a_senseless_content_type_is_no_server_error(transactional_db, kind):
    request = {"PATH_INFO": f"{ROOT}/games", "QUERY_STRING": "x=%ff", "CONTENT_TYPE": kind}
    setup_testing_defaults(request)
    statuses = []
    application(request, lambda status, _headers: statuses.append(status)).close()
    assert statuses[0] < "500"
