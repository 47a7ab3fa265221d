from typing import Literal

import pytest
from django import forms

from games.engine.values import FREE_TEXT, Seat, Value
from games.tables.plain.fields import OptionField, narrow_field
from tests.dealing import LIARS_CLUE, deal
from tests.games.tables.plain.bazaar import Bazaar, Ware
from tests.league.views.browsing import browser, form_at, nothing_changes, page, refusal, send

OFFER = {"offer-to": "1", "offer-price": "40", "offer-ware": "raw_silk"}


@pytest.fixture
def bazaar(cast):
    return deal(cast[:3], "bazaar")


def made(table, tag, fields):
    client, form = form_at(table, 0, f"move-{tag}")
    assert send(client, form, fields).status_code == 302
    return table.game.state.last.as_json()


def test_what_is_left_alone_takes_its_default(bazaar):
    defaults = {"crates": 2, "is_final": True, "insured": None, "rate": None, "pledge": None}
    chosen = {"type": "offer", "to": 1, "price": 40, "ware": "raw_silk", "phase": ""}
    assert made(bazaar, "offer", OFFER) == chosen | defaults
    assert made(bazaar, "rest", {}) == {"type": "rest"}


def test_each_kind_of_field_is_read_and_text_stays_text(bazaar):
    typed = {"crates": "3", "is_final": [], "insured": "false", "rate": "1.5", "pledge": "QH"}
    fields = {f"offer-{key}": text for key, text in (typed | {"phase": "<b>{x}</b>"}).items()}
    move = made(bazaar, "offer", OFFER | fields)
    assert [move[key] for key in typed] == [3, False, False, 1.5, "QH"]
    shown = page(browser().get(bazaar.url)).one(id="in-the-open")
    assert f"To{bazaar.players[1].username}Price in coins40" in shown.text
    assert "Phase<b>{x}</b>" in shown.text
    assert shown.one(role="img")["aria-label"] == "queen of hearts"
    assert "987654" not in shown.text


def test_lists_keep_their_order_and_their_repeats(bazaar):
    fields = {
        "caravan-guards": ["2"],
        "caravan-route": ["south", "south", "north"],
        "caravan-loads.typed": "3, 1,3",
        "caravan-wares.typed": "tea, Raw silk, Tea",
        "caravan-terms": '{"days": 9}',
    }
    assert made(bazaar, "caravan", fields) == {
        "type": "caravan",
        "guards": [2],
        "route": ["south", "south", "north"],
        "loads": [3, 1, 3],
        "wares": ["tea", "raw_silk", "tea"],
        "terms": {"days": 9},
    }


@pytest.mark.slow
def test_a_bad_entry_is_named_and_kept(bazaar):
    client = browser(bazaar.players[0])
    shown = page(client.get(bazaar.url))
    for name, text, said in [
        ("offer-price", "", "Price in coins: fill this in."),
        ("offer-price", "1.5", "Price in coins: Enter a whole number."),
        ("offer-price", "501", "Price in coins: Input should be less than or equal to 500."),
        ("offer-rate", "inf", "Rate: Enter a number."),
        ("offer-phase", "a\0b", "Phase: Null characters are not allowed."),
        ("offer-phase", "x" * 21, "Phase: String should have at most 20 characters."),
        ("caravan-wares.typed", "tea, gold", "Wares: “gold” is not one of the choices."),
        ("caravan-terms", "{days: 1}", "Terms: that is not JSON"),
        ("caravan-terms", "[" * 5000, "Terms: that is not JSON"),
        ("caravan-terms", '{"days": "x"}', "Terms: Input should be a valid integer"),
    ]:
        form = shown.one("form", id="move-" + name.split("-")[0])
        fields = (OFFER if name.startswith("offer") else {}) | {name: text}
        again = page(send(client, form, fields), 422)
        assert said in again.one(id="refusal").text
        assert fields.items() <= again.one("form", id=form["id"]).fields.items()
    assert bazaar.game.state.last is None


def test_a_form_that_no_page_sends_is_refused(bazaar):
    client, form = form_at(bazaar, 0, "move-offer")
    with nothing_changes():
        assert "To: choose one." in refusal(send(client, form), 422)
        assert "not one of the choices" in refusal(send(client, form, {"offer-to": "7"}), 422)
        assert "malformed" in refusal(send(client, form, {"form": "move-steal"}), 422)


def test_only_legal_moves_are_offered_and_the_rules_refuse_the_others(cast):
    table = deal(cast[:2], "goofspiel", options={"rounds": 7})
    client, form = form_at(table, 0, "move-bid")
    assert [each["value"] for each in form.all(type="radio")] == [f"{n}S" for n in "A234567"]
    assert refusal(send(client, form, {"bid-card": "KS"}), 422) == "You do not hold the K♠."
    assert page(browser().get(table.url)).one(id="play").all("form") == []


def test_seats_are_chosen_by_name(cast):
    table = deal(cast[:2], "toy")
    client, form = form_at(table, 1, "move-bid")
    assert [each.text for each in form.all("bdi")] == [user.username for user in table.players]
    send(client, form, {"bid-seat": "1", "bid-amount": "7"})
    assert table.view(1).bid == 7


def test_liars_clue_can_be_won_without_its_pages(cast):
    table = deal(cast[:4], LIARS_CLUE)
    client, form = form_at(table, 0, "move-ask")
    send(client, form, {"ask-seat": "1", "ask-question": form.one("code").text})
    assert len(table.view(0).questions) == 1
    client, form = form_at(table, 2, "move-guess")
    send(client, form, {"guess-cards": [*table.game.view("dealer").hidden]})
    assert table.table.result.winners == (2,)


def test_double_bluff_takes_a_claim_without_its_pages(cast):
    table = deal(cast[:3])
    client, form = form_at(table, 0, "move-claim")
    card = table.view(0).hand[0]
    send(client, form, {"claim-card": card, "claim-kind": "lowest", "claim-position": "2"})
    assert (table.view(0).claim.card, table.view(0).claim.position) == (card, 2)


class Book(Value):
    type: Literal["book"] = "book"
    title: str
    id: int
    wares: tuple[Ware, Ware] = (Ware.TEA, Ware.SILK)
    guards: tuple[Seat, ...] = (1,)


def test_a_field_may_have_the_name_of_a_forms_attribute_and_is_narrowed(cast, monkeypatch):
    legal = [Book(title="Tides", id=n, wares=(Ware.TEA, Ware.TEA)) for n in (70, 30)]
    monkeypatch.setattr(Bazaar, "move_types", (Book,))
    monkeypatch.setattr(Bazaar, "legal_moves", lambda self, view: legal)
    _client, form = form_at(deal(cast[:3], "bazaar"), 0, "move-book")
    assert form.one("h2").text == "Book"
    buttons = [each["id"] for each in (*form.all(type="radio"), *form.all(type="checkbox"))]
    assert buttons == ["book-title-Tides", "book-id-30", "book-id-70", "book-guards-1"]
    assert [each["value"] for each in form.one(id="book-wares-2").all("option")] == ["", "tea"]
    assert form.fields["book-title"] == "Tides"


def test_a_refused_list_comes_back_as_it_was_ticked_chosen_and_typed(bazaar):
    client, form = form_at(bazaar, 0, "move-caravan")
    fields = {
        "caravan-route": ["", "south", "north"],
        "caravan-wares": ["tea"],
        "caravan-wares.typed": "tea",
    }
    again = page(send(client, form, fields), 422)
    assert "Wares: tick them or type them, but not both." in again.one(id="refusal").text
    assert "checked" in again.one(id="caravan-wares-tea").attributes
    assert again.one(id="caravan-wares")["value"] == "tea"
    chosen = [each for each in again.all("option") if "selected" in each.attributes]
    assert [each["value"] for each in chosen] == fields["caravan-route"]


def test_free_text_in_a_legal_move_leaves_the_box_open_to_any_words():
    box = forms.CharField()
    assert narrow_field(box, [FREE_TEXT]) is box
    assert isinstance(narrow_field(box, ["Pass"]), OptionField)
