"""Requests drawn from the OpenAPI document, sent by a player at a running table."""

import pytest
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, transaction
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tests.dealing import LIARS_CLUE, deal, won_by
from tests.league.api.calling import ROOT, Caller

pytestmark = pytest.mark.slow

MOVES = f"{ROOT}/tables/{{table_id}}/moves"
POSITIVE = GenerationMode.POSITIVE
CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]


@pytest.fixture
def document(db):
    # As Django's own test client does, so that a request does not end the test's transaction.
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield schemathesis.openapi.from_wsgi(f"{ROOT}/openapi.json", WSGIHandler())
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def fuzz(route, mode, table, member, examples, steer=lambda body: None):
    """Gives the statuses seen. Each request is undone, so that all find the same table."""
    # Schemathesis's WSGI client would ask for gzip, and not unpack it.
    headers = {"Authorization": f"Bearer {Caller(member).token}", "Accept-Encoding": "identity"}
    where = {"table_id": table.id} if "{table_id}" in route.path else None
    phase, statuses = table.table.phase, []

    @settings(max_examples=examples, phases=[Phase.generate], suppress_health_check=[*HealthCheck])
    @given(route.as_strategy(mode, path_parameters=where, headers=headers), st.booleans())
    def send(case, as_drawn):
        if isinstance(case.body, dict) and isinstance(case.body.get("phase"), str):
            case.body["phase"] = phase.key
        if not as_drawn:
            steer(case.body)
        with transaction.atomic():
            response = case.call(headers=headers)
            transaction.set_rollback(True)
        case.validate_response(response, checks=CHECKS)
        statuses.append(response.status_code)

    send()
    return {*statuses}


@pytest.mark.parametrize("mode", GenerationMode)
def test_every_route_answers_as_its_document_says(document, cast, bluff, waiting, mode):
    tables = {"record": won_by(cast[0], cast[:4]), "leave": waiting, "cancel": waiting}
    for route in (found.ok() for found in document.get_all_operations()):
        if mode is POSITIVE or route.body or route.query:
            table = tables.get(route.path.rpartition("/")[2], bluff)
            statuses = fuzz(route, mode, table, cast[0], 20 if route.body else 6)
            assert not statuses & {401, 429}


def test_no_terms_break_the_opening_of_a_table(document, cast, waiting):
    def towards_a_table(terms):
        terms |= {"seats": 4, "bots": 0, "options": None, "by_dealer": False, "seated": True}

    route = document[f"{ROOT}/tables"]["POST"]
    assert fuzz(route, POSITIVE, waiting, cast[0], 40, towards_a_table) <= {201, 403, 422}


def only_moves_of(document, game):
    move = document.raw_schema["components"]["schemas"]["Play"]["properties"]["move"]
    move["anyOf"] = [moves for moves in move["anyOf"] if game in moves["$ref"]]
    return document[MOVES]["POST"]


@pytest.mark.parametrize("phase", ["claim", "bluff", "exchange"])
def test_no_move_breaks_double_bluff(document, bluff, clock, phase):
    while bluff.table.phase.name != phase:
        if bluff.table.phase.name == "claim":
            bluff.claim(0, 1, 2)
        else:
            bluff.vote(0, 1, "lie")
            bluff.vote(0, 2, "lie")
        bluff.expire(clock)
    hand = bluff.view(0).hand

    def towards_the_rules(body):
        """Left to itself, the fuzzer hardly ever names a held card or a seat that exists."""
        move = body["move"]
        if move.get("card"):
            move["card"] = hand[sum(move["card"].encode()) % len(hand)]
        for number in ("seat", "position"):
            if move.get(number):
                move[number] = 1 + move[number] % 2

    route, player = only_moves_of(document, bluff.table.game), bluff.players[0]
    assert fuzz(route, POSITIVE, bluff, player, 60, towards_the_rules) <= {200, 422}


@pytest.mark.parametrize("sealed", [False, True])
def test_no_move_breaks_liars_clue(document, cast, sealed):
    table = deal(cast[:4], LIARS_CLUE, options={"sealed": sealed})
    route, asker = only_moves_of(document, LIARS_CLUE), table.players[table.view(None).turn]
    assert fuzz(route, POSITIVE, table, asker, 50) <= {200, 422}
