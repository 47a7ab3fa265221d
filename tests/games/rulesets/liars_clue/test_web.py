"""Asking, guessing and the chart, as forms on the table's page."""

import pytest

from games.tables import notes
from tests.dealing import LIARS_CLUE, deal
from tests.league.views.browsing import browser, form_at, nothing_changes, page, refusal, send


@pytest.fixture
def table(cast):
    return deal(cast[:4], LIARS_CLUE)


@pytest.fixture
def sealed(cast):
    return deal(cast[:4], LIARS_CLUE, pace="brisk", options={"sealed": True})


def guess_of(cards):
    return dict(zip(("number", "face"), cards, strict=True))


def test_only_the_player_on_turn_has_the_builder_and_asks_once(table):
    assert not page(browser(table.players[1]).get(table.url)).all(id="ask")
    client, form = form_at(table, 0, "ask")
    for _time in range(2):
        assert send(client, form, {"seat": 2, "common": "diamond"}).status_code == 302
    [asked] = table.view(None).questions
    assert (asked.seat, asked.question.cards) == (2, ("JD", "QD", "KD"))


def test_a_question_is_read_back_in_words(table):
    client, form = form_at(table, 0, "ask")
    with nothing_changes():
        shown = page(send(client, form, {"seat": 2, "common": "diamond"}, form["data-preview"]))
    said = shown.one(id="ask").one("output").text
    assert said.startswith(f"To {table.players[2].username}:")
    assert "diamond" in said


@pytest.mark.parametrize(
    ("typed", "sentence"),
    [
        ({"common": "QD"}, "Choose whom to ask"),
        ({"seat": "1"}, "Choose a question"),
        ({"seat": "1", "shape": "hands"}, "Mark at least one hand"),
        ({"shape": "hands", "hand": ["AS-JC", "2S-QD"]}, "Choose whom to ask"),
        (
            {"seat": "1", "shape": "lists", "first": ["AS"], "first-holds": "none", "joint": "or"},
            "at least one card in each list",
        ),
    ],
)
@pytest.mark.slow
def test_an_unfinished_question_is_refused_and_kept(table, typed, sentence):
    client, form = form_at(table, 0, "ask")
    with nothing_changes():
        response = send(client, form, typed)
    assert sentence in refusal(response, 422)
    kept = page(response, 422).one(id="ask").fields
    assert {name: kept[name] for name in typed} == typed


def test_a_question_from_a_turn_that_has_passed_is_refused_and_read_back(table, clock):
    client, form = form_at(table, 0, "ask")
    table.expire(clock)
    with nothing_changes():
        said = refusal(send(client, form, {"seat": 2, "common": "diamond"}), 409)
    assert "That phase has closed" in said
    assert "diamond" in said


def test_a_guess_from_an_old_page_still_wins(table):
    client, form = form_at(table, 2, "guess")
    table.ask(0)
    shown = page(send(client, form, guess_of(table.game.state.deal.hidden), follow=True))
    assert table.table.result.winners == (2,)
    assert shown.all(id="hands")


def test_a_wrong_guess_leaves_no_form_to_play_with(table):
    shown = page(send(*form_at(table, 0, "guess"), guess_of(table.view(0).revealed), follow=True))
    assert "You are out" in shown.one(id="duty").text
    assert not shown.one(id="play").all("form")


def test_half_a_guess_is_refused_and_kept(table):
    client, form = form_at(table, 1, "guess")
    with nothing_changes():
        response = send(client, form, {"number": "AS"})
    assert "one number card and one face card" in refusal(response, 422)
    assert page(response, 422).one(id="guess").fields["number"] == "AS"


def test_sealed_moves_are_shown_to_their_maker_and_a_guess_can_be_withdrawn(sealed):
    send(*form_at(sealed, 0, "ask"), {"seat": 1, "common": "diamond"})
    send(*form_at(sealed, 0, "guess"), guess_of(("AS", "QD")))
    assert "diamond" in form_at(sealed, 0, "ask")[1].one(id="sealed-question").text
    client, form = form_at(sealed, 0, "guess")
    assert "Your sealed guess is A♠" in form.text
    send(client, form, {"withdraw": "yes"})
    assert sealed.view(0).pending_guess is None


def test_taps_take_a_square_round_its_marks_and_leave_the_others(table):
    client, form = form_at(table, 1, "marks")
    other, square = (button["id"] for button in form.all("button")[:2])
    send(client, form, {"square": form.one(id=other)["value"]})
    for mark in ("no", "yes", "maybe", "blank"):
        response = send(client, form, {"square": form.one(id=square)["value"]}, follow=True)
        form = page(response).one(id="marks")
        assert (form.one(id=square)["data-mark"], form.one(id=other)["data-mark"]) == (mark, "no")
    assert notes.read_notes(table.sight(0)).marks == {}


def test_the_chart_fills_in_the_cards_that_the_player_can_see(table):
    view, (_client, form) = table.view(1), form_at(table, 1, "marks")
    open_cards = {button["value"].split()[1] for button in form.all("button")}
    assert len(open_cards) == 8
    assert open_cards.isdisjoint([*view.hand, *view.revealed])
    assert len(form.all("span", **{"data-mark": "yes"})) == 4


@pytest.mark.parametrize("square", ["hidden AS", "attic AS no", "hidden 9S no", "hidden AS ?"])
@pytest.mark.slow
def test_a_square_that_is_not_on_the_chart_is_refused(table, square):
    client, form = form_at(table, 1, "marks")
    with nothing_changes():
        assert "malformed" in refusal(send(client, form, {"square": square}), 422)
