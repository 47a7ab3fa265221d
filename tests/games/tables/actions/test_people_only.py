"""Tables for people only, the mark on a seat played by token, and an anonymous result."""

import pytest

from accounts.models import ApiToken
from games.exceptions import Illegal
from games.moderation import tables
from games.moderation.models import HouseRules
from games.tables.actions import seating
from games.tables.models import Input, Table
from games.talk import posts
from tests.dealing import LIARS_CLUE, deal, open_table
from tests.league.views.browsing import browser, page
from tests.refusals import refused

ASK = {"type": "ask", "seat": 1, "question": {"any": ["QD"]}}


def call(user, path, body=None):
    headers = {"Authorization": f"Bearer {ApiToken.issue(user, 'A bot')}"}
    return browser().post(f"/api/v1/tables{path}", body or {}, "application/json", headers=headers)


def test_a_table_for_people_refuses_a_token_and_a_bot(cast, dealer):
    waiting = open_table(cast[0], ranked=False, people_only=True)
    table = deal(cast[:4], LIARS_CLUE, people_only=True)
    for answer in [
        call(cast[1], f"/{waiting.id}/join"),
        call(table.players[0], f"/{table.id}/moves", {"phase": table.key, "move": ASK}),
        call(table.players[0], f"/{table.id}/ready", {"phase": table.key, "ready": True}),
    ]:
        assert (answer.status_code, answer.json()["code"]) == (403, "people_only")
    assert not Input.objects.exists()
    with refused(Illegal, "people_only"):
        seating.fill_with_bots(cast[0], waiting.id)
    table.ask(0)
    assert Input.objects.count() == 1


@pytest.mark.parametrize(
    ("rule", "form", "expected"),
    [
        (False, {"ranked": "on"}, False),
        (False, {"people_only": "on"}, True),
        (True, {"ranked": "on"}, True),
        (True, {}, False),
        (True, {"ranked": "on", "people_only": "false"}, False),
    ],
)
def test_a_house_rule_makes_it_the_default_for_ranked_tables(cast, rule, form, expected):
    HouseRules(pk=1, ranked_for_people_only=rule).save()
    browser(cast[0]).post("/tables/new/double-bluff/", {"seats": 3, "pace": "brisk"} | form)
    assert Table.objects.get().people_only is expected


def test_but_not_for_a_program_that_was_written_before_it(cast):
    HouseRules(pk=1, ranked_for_people_only=True).save()
    opened = call(cast[0], "", {"game": LIARS_CLUE, "seats": 4, "ranked": True})
    assert opened.json()["people_only"] is False


def test_elsewhere_the_result_marks_the_seat_and_nothing_does_before(cast, dealer, client):
    table = deal(cast[:4], LIARS_CLUE)
    botter = table.players[0]
    during = call(botter, f"/{table.id}/moves", {"phase": table.key, "move": ASK}).json()
    assert during["played_by_token"] is None
    assert "by token" not in client.get(table.url).text
    tables.replace_player(dealer, table.id, botter, cast[4], "Gone")
    table.guess(1)
    assert client.get(f"/api/v1{table.url[:-1]}").json()["played_by_token"] == [0]
    rows = page(client.get(table.url)).one(id="result").all("tr")
    assert [row.one("a").text for row in rows if "earlier by token" in row.text] == ["Eve Lyn"]


def test_an_anonymous_table_gives_its_names_with_the_result(cast, client):
    table = deal(cast[:4], LIARS_CLUE, anonymous=True)
    winner, alias = table.players[0], table.sight(None).players[0].name
    posts.post_talk(winner, table.id, "Guess who.")
    assert winner.username not in client.get(table.url).text
    table.guess(0)
    shown = page(client.get(table.url))
    assert f"{winner.username} as {alias}" in shown.one(id="result").text
    assert f"{winner.username} as {alias}" in shown.one(id="talk-1").text
    assert any(f"{alias} was {winner.username}" in each.text for each in table.sight(None).events())
    assert winner.ledger.get().chips == 5
