import pytest

from examples.goofspiel.goofspiel import Goofspiel
from games.exceptions import Conflict
from games.tables.history import past_phases
from games.tables.plain.facts import Shape
from games.tables.plain.half import PlainHalf
from games.tables.plain.layout import Layout
from games.tables.rendering import cards
from tests.dealing import DOUBLE_BLUFF, LIARS_CLUE, deal
from tests.league.views.browsing import browser, page


class OwnRules(PlainHalf):
    folder = "own_rules"


def cards_in(element):
    return [each["aria-label"] for each in element.all(role="img")]


@pytest.mark.parametrize(("game", "seats"), [("toy", 2), (DOUBLE_BLUFF, 3), (LIARS_CLUE, 4)])
def test_any_game_has_rules_a_table_and_a_step_of_replay_for_each_phase(cast, clock, game, seats):
    table = deal(cast[:seats], game)
    client, phases = browser(table.players[0]), 0
    assert "Players" in page(client.get(f"/rules/{game}/")).one("article").text
    assert "Private" in page(client.get(table.url)).one(id="yours").text
    while table.table.phase:
        table.expire(clock)
        phases += 1
    assert page(client.get(table.url)).one(id="play").all("form") == []
    last = page(client.get(f"{table.url}replay/?step={phases}"))
    assert last.one("nav", **{"aria-label": "Rounds"}).one("small").text == f"/ {phases}"
    assert last.one(id="as-it-closed").all("dt")


def test_a_sealed_bid_shows_to_its_maker_and_then_in_the_replay(cast, clock):
    table = deal(cast[:2], "goofspiel", options={"rounds": 7})
    rival, [prize] = browser(table.players[1]), table.view(None).at_stake
    before = page(rival.get(table.url)).one(id="at-the-table")
    table.move(0, {"type": "bid", "card": "5S"})
    after = page(rival.get(table.url)).one(id="at-the-table")
    assert (after.text, after.all(id="yours")) == (before.text, [])
    own = page(browser(table.players[0]).get(table.url))
    assert cards_in(own.one(id="yours")) == ["5 of spades"]
    assert cards_in(own.one(id="felt")) == [cards.name_card(prize)]
    with pytest.raises(Conflict):
        past_phases(table.sight(0))

    table.play_out(clock)
    scores = table.table.result.scores
    felt = page(browser().get(table.url)).one(id="felt")
    assert [each.text for each in felt.all(**{"class": "count"})] == [f"Count {n}" for n in scores]
    first = page(browser().get(f"{table.url}replay/"))
    assert f"Sealed bids{table.players[0].username}5♠" in first.one(id="as-it-closed").text
    assert "bids 5♠" in first.one(id="story").text
    lines = [each.text.split(" → ") for each in first.one(**{"class": "legend"}).all("small")]
    assert [(len(line), int(line[-1])) for line in lines] == [(8, score) for score in scores]


def test_a_word_that_looks_like_a_card_stays_a_word_in_a_game_without_cards():
    assert Layout((), plays_cards=False).render_value("AS", Shape()) == "<bdi>AS</bdi>"
    assert Layout((), plays_cards=True).render_value("AS", Shape()) == cards.render_inline("AS")


def test_a_web_half_gets_the_plain_templates_that_it_lacks(cast, monkeypatch):
    assert "Every card that was bid is spent" in browser().get("/rules/goofspiel/").text
    monkeypatch.setattr(Goofspiel, "web_half", f"{__name__}:OwnRules")
    assert page(browser().get("/rules/goofspiel/")).one(id="own").text == "Goofspiel, our way."
    table = deal(cast[:2], "goofspiel")
    assert page(browser(cast[0]).get(table.url)).all("form", id="move-bid")
