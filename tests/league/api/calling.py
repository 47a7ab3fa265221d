"""Calling the API as a member with a token, or as a visitor."""

import json
from contextlib import contextmanager

from django.apps import apps
from django.test import Client

from accounts.models import ApiToken

ROOT = "/api/v1"


class Caller:
    def __init__(self, member=None):
        self.token = member and ApiToken.issue(member, "tests")
        headers = {"Authorization": f"Bearer {self.token}"} if member else {}
        self.client = Client(headers=headers, enforce_csrf_checks=True)

    def get(self, path, **query):
        return self.client.get(ROOT + path, query)

    def post(self, path, body=b"", **more):
        data = body if isinstance(body, bytes) else json.dumps(body)
        return self.client.post(ROOT + path, data, "application/json", **more)

    def look(self, table, **query):
        return answer(self.get(f"/tables/{table.id}", **query))

    def move(self, table, move, phase=None, key=""):
        body = {"phase": phase or table.key, "move": move}
        return self.post(f"/tables/{table.id}/moves", body, headers={"Idempotency-Key": key})

    def ready(self, table, ready=True, phase=None):
        return self.post(f"/tables/{table.id}/ready", {"phase": phase or table.key, "ready": ready})


def answer(response, status=200):
    assert response.status_code == status, response.content
    return response.json()


def refusal(response, status):
    """The sentence of an error, which has the API's one shape."""
    body = answer(response, status)
    assert list(body) == ["detail", "code"]
    assert body["detail"].endswith(".")
    return body["detail"]


def error_code(response, status):
    refusal(response, status)
    return response.json()["code"]


def everything_stored():
    """Every row that play can change."""
    models = [
        model
        for label in ("tables", "notices", "standings")
        for model in apps.get_app_config(label).get_models()
    ]
    return {model.__name__: [*model.objects.order_by("pk").values()] for model in models}


@contextmanager
def nothing_changes():
    before = everything_stored()
    yield
    assert everything_stored() == before


def seated(table):
    """A caller for each seat."""
    return [Caller(player) for player in table.players]


def a_claim(table, seat, position=1):
    card = table.view(seat).hand[-1]
    return {"type": "claim", "card": card, "kind": "highest", "position": position}
