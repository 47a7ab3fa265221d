"""test_secrets.py checks each route's answer too. These are the answers that no route gives."""

import pytest
from django.test import Client

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("path", "status"), [("/nowhere/", 404), ("/tables", 301), ("/static/none.css", 404)]
)
def test_an_answer_from_no_route_is_not_kept(client, path, status):
    response = client.get(path)
    assert response.status_code == status
    assert {"no-store", "private"} <= {*response["Cache-Control"].split(", ")}


def test_a_refusal_by_middleware_is_not_kept():
    client = Client(enforce_csrf_checks=True)
    for status, text in ((403, "short"), (413, "long" * 40_000)):
        response = client.post("/accounts/login/", {"login": text})
        assert response.status_code == status
        assert "no-store" in response["Cache-Control"]


def test_a_static_file_may_be_kept(client):
    response = client.get("/static/site.css")
    assert b"".join(response.streaming_content)
    assert "public" in response["Cache-Control"]
