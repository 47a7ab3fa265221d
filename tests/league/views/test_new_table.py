from datetime import UTC, datetime
from types import SimpleNamespace
from typing import Literal

import pytest
from django.http import QueryDict

from accounts.models import User
from games.engine.values import Value
from games.tables.actions import seating
from games.tables.models import Table
from league.common.forms import TableTermsForm
from tests.league.views.browsing import browser, page

BLUFF, CLUE = "/tables/new/double-bluff/", "/tables/new/liars-clue/"
TERMS = {"seats": 4, "pace": "brisk"}


@pytest.fixture
def londoner(cast):
    cast[0].time_zone = "Europe/London"
    cast[0].save()
    return browser(cast[0])


def test_a_visitor_is_sent_to_sign_in(client, db):
    assert client.post(BLUFF, TERMS).url == f"/accounts/login/?next={BLUFF}"


def test_a_table_is_official_ranked_and_public_unless_the_host_says_otherwise(londoner):
    form = page(londoner.get(BLUFF)).one("main").one("form")
    response = londoner.post(BLUFF, form.fields | {"seats": 5})
    table = Table.objects.get()
    assert response.url == table.get_absolute_url()
    assert (table.seats, table.pace, table.ranked, table.private) == (5, "official", True, False)


@pytest.mark.parametrize("sealed", [False, True])
def test_a_games_option_is_stored_and_shown(londoner, sealed):
    terms = TERMS | {"private": "on"} | ({"option_sealed": "on"} if sealed else {})
    shown = page(londoner.post(CLUE, terms, follow=True))
    table = Table.objects.get()
    assert (table.options, table.private, table.ranked) == ({"sealed": sealed}, True, False)
    assert ("Sealed guesses" in shown.text) == sealed


def test_a_start_is_read_and_shown_in_the_hosts_zone(londoner):
    shown = page(londoner.post(BLUFF, TERMS | {"starts_at": "2030-07-01T18:00"}, follow=True))
    assert Table.objects.get().starts_at == datetime(2030, 7, 1, 17, tzinfo=UTC)
    assert "Mon 1 Jul, 18:00 BST" in shown.text


@pytest.mark.parametrize(
    ("wrong", "sentence"),
    [
        ({"seats": 2}, "valid choice"),
        ({"pace": "slow"}, "valid choice"),
        ({"starts_at": "soon"}, "valid date"),
        ({"starts_at": "2030-03-01T10:00"}, "has passed"),
        ({"starts_at": "0001-01-01T00:00"}, "has passed"),
        ({"starts_at": "9999-12-31T23:59"}, "within a year"),
        ({"starts_at": "2030-03-31T01:30"}, "may not exist"),
    ],
)
def test_wrong_terms_are_refused_and_the_rest_are_kept(londoner, wrong, sentence):
    shown = page(londoner.post(BLUFF, TERMS | {"private": "on"} | wrong), 422).one("main")
    assert sentence in shown.text
    assert shown.one("form").fields["private"] == ["on"]
    assert not Table.objects.exists()


def test_a_table_too_many_is_refused(londoner, monkeypatch):
    monkeypatch.setattr(seating, "MAX_TABLES", 1)
    londoner.post(BLUFF, TERMS)
    assert "Finish or leave one" in page(londoner.post(BLUFF, TERMS), 409).text
    assert Table.objects.count() == 1


def test_an_unknown_game_has_no_form(londoner):
    assert londoner.get("/tables/new/snap/").status_code == 404


def test_another_plugins_choices_and_numbers_become_fields(db):
    class Options(Value):
        decks: Literal[1, 2] = 1
        jokers: int = 2

    game = SimpleNamespace(has_host=False, usual_seats=2, seat_counts=(2,), options_type=Options)
    form = TableTermsForm(
        game, QueryDict("seats=2&pace=live&option_decks=2&option_jokers=0"), User()
    )
    assert form.is_valid()
    assert form.terms()["options"] == {"decks": 2, "jokers": 0}
