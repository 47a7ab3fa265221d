import pytest
from django.db import OperationalError, connection
from redis import RedisError

from games.tables.actions import play
from tests.league.api.calling import ROOT, a_claim, answer, error_code, nothing_changes, refusal


def vote_on(seat):
    return b'{"phase": "1-claim", "move": {"type": "vote", "verdict": "lie", "seat": %b}}' % seat


BODIES = {
    "nothing": (b"", "body: Field required"),
    "cut short": (b'{"phase": ', "must be JSON"),
    "a form": (b"phase=1-claim", "must be JSON"),
    "bad UTF-8": (b'{"phase": "\xff"}', "must be JSON"),
    "UTF-16": ('{"phase": "1-claim"}'.encode("utf-16"), "must be JSON"),
    "a lone surrogate": (vote_on(rb'"\ud800"'), "must be JSON"),
    "a lone surrogate in a key": (rb'{"\udc00": 1}', "must be JSON"),
    "NUL": (vote_on(rb'"\u0000"'), "NUL"),
    "NUL after a backslash": (rb'{"\\\u0000": 1}', "NUL"),
    "text that only looks like NUL": (vote_on(rb'"\\u0000"'), "seat:"),
    "NaN": (vote_on(b"NaN"), "must be JSON"),
    "a number past any float": (vote_on(b"1e999"), "seat:"),
    "a number of 50,000 digits": (vote_on(b"9" * 50_000), "must be JSON"),
    "null": (b"null", "JSON object"),
    "a list": (b"[]", "JSON object"),
    "no phase": (b'{"move": {}}', "phase: Field required"),
    "a long unknown field": (b'{"phase": "", "move": {}, "%b": 1}' % (b"x" * 9000), "malformed"),
}


@pytest.mark.parametrize(("body", "said"), BODIES.values(), ids=BODIES)
@pytest.mark.slow
def test_a_malformed_body_gets_a_short_sentence_and_changes_nothing(bluff, ada, body, said):
    with nothing_changes():
        sentence = refusal(ada.post(f"/tables/{bluff.id}/moves", body), 422)
    assert said in sentence
    assert len(sentence) < 300


@pytest.mark.parametrize("kind", ["multipart/form-data", "multipart/form-data; boundary=x"])
def test_a_browsers_form_is_refused_as_malformed(cast, client, kind):
    client.force_login(cast[0])
    client.handler.enforce_csrf_checks = True
    token = client.get(f"{ROOT}/docs").cookies["csrftoken"].value
    response = client.generic("POST", f"{ROOT}/tables", b"--x--", kind, HTTP_X_CSRFTOKEN=token)
    assert "plain JSON" in refusal(response, 422)


def test_a_chunked_body_is_asked_for_its_length(ada):
    chunked = {"HTTP_TRANSFER_ENCODING": "chunked"}
    assert "Content-Length" in refusal(ada.client.generic("POST", f"{ROOT}/tables", **chunked), 422)


def test_a_query_of_thousands_of_fields_is_refused_as_malformed(visitor):
    refusal(visitor.get("/tables", limit=[1] * 4000), 422)


def test_a_wrong_method_is_told_the_right_ones(ada):
    response = ada.client.delete(f"{ROOT}/tables")
    assert refusal(response, 405) == "This address takes only GET, POST."
    assert response["Allow"] == "GET, POST"


@pytest.mark.parametrize("path", ["/", "/chairs", "/tables/", "/tables/%00", "/%ff%fe"])
def test_an_unknown_address_is_answered_in_json(ada, path):
    refusal(ada.get(path), 404)
    refusal(ada.post(path), 404)


def test_an_answer_is_never_cached(bluff, ada):
    assert "no-store" in ada.get(f"/tables/{bluff.id}")["Cache-Control"]


@pytest.mark.parametrize("by_cookie", [False, True])
def test_a_database_that_is_down_is_a_503_whose_log_names_no_table(
    bluff, cast, ada, client, caplog, by_cookie
):
    def down(*_query):
        raise OperationalError("connection refused")

    client.force_login(cast[0])
    with connection.execute_wrapper(down):
        response = (client if by_cookie else ada.client).post(f"{ROOT}/tables/{bluff.id}/moves")
    assert error_code(response, 503) == "unavailable"
    assert response["Retry-After"] == "5"
    assert "connection refused" in caplog.text
    assert bluff.id not in caplog.text


@pytest.mark.parametrize("debug", [False, True])
def test_a_redis_error_in_a_route_is_a_503(bluff, ada, monkeypatch, settings, debug):
    def down(*_move, **_how):
        raise RedisError

    settings.DEBUG = debug
    monkeypatch.setattr(play, "submit_moves", down)
    refusal(ada.move(bluff, {}), 503)


@pytest.mark.breaks_a_plugin
def test_a_plugin_that_raises_is_a_409_that_quotes_nothing(bluff, ada, monkeypatch):
    def act(*_move):
        raise KeyError("a secret hand")

    monkeypatch.setattr(type(bluff.table.ruleset), "act", act)
    assert "secret" not in refusal(ada.move(bluff, a_claim(bluff, 0)), 409)
    assert answer(ada.get(f"/tables/{bluff.id}"))["status"] == "paused"
