"""Asking, guessing and the chart, as forms on the table's page."""

import re
from itertools import product

import pytest
from django.conf import settings
from django.http import QueryDict
from django.test import override_settings

from accounts.models import User
from games.rulesets.liars_clue.cards import CARDS
from games.rulesets.liars_clue.web.pages import Pages
from games.tables import notes
from tests.dealing import LIARS_CLUE, deal
from tests.league.views.browsing import browser, form_at, nothing_changes, page, refusal, send

pytestmark = pytest.mark.slow

UNCACHED = {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}
MARKED = dict.fromkeys(CARDS, "maybe")


@pytest.fixture
def table(cast):
    return deal(cast[:4], LIARS_CLUE)


@pytest.fixture
def sealed(cast):
    return deal(cast[:4], LIARS_CLUE, pace="brisk", options={"sealed": True})


def guess_of(cards):
    return dict(zip(("number", "face"), cards, strict=True))


def look(table, seat):
    return page(browser(None if seat is None else table.players[seat]).get(table.url))


def cards_at_seats(shown):
    pictures = (shown.one(id=f"chair-{seat}").all("span", role="img") for seat in range(4))
    return [sum(each["class"].startswith("card") for each in at_seat) for at_seat in pictures]


def records(table, seat):
    sight = table.sight(seat)
    return [mark.record for mark in Pages().scene(sight, QueryDict()).marks]


def put(table, asker, answerer):
    """Asks for a card that the answerer holds, so the answer is yes just if they are honest."""
    card = table.game.state.deal.hands[answerer][1]
    table.move(asker, {"type": "ask", "seat": answerer, "question": {"any": [card]}})
    return table.view(None).questions[-1].answer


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
def test_an_unfinished_question_is_refused_and_kept(table, typed, sentence):
    client, form = form_at(table, 0, "ask")
    with nothing_changes():
        response = send(client, form, typed)
    assert sentence in refusal(response, 422)
    shown = page(response, 422)
    kept = shown.one(id="felt").fields | shown.one(id="ask").fields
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
    assert cards_at_seats(shown) == [2, 2, 2, 2]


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
    assert "diamond" in look(sealed, 0).one(id="sealed-question").text
    client, form = form_at(sealed, 0, "sealed-guess")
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
def test_a_square_that_is_not_on_the_chart_is_refused(table, square):
    client, form = form_at(table, 1, "marks")
    with nothing_changes():
        assert "malformed" in refusal(send(client, form, {"square": square}), 422)


def test_a_record_shows_only_to_those_who_may_see_the_hand(table):
    said = [put(table, 0, 1), put(table, 1, 2), put(table, 2, 1)]
    assert records(table, None) == records(table, 0) == [[], [], [], []]
    assert records(table, 1) == [[], [said[0], said[2]], [], []]
    assert cards_at_seats(look(table, 1)) == [0, 2, 0, 0]
    assert cards_at_seats(look(table, None)) == [0, 0, 0, 0]
    table.guess(3)
    assert records(table, None) == [[], [said[0], said[2]], [said[1]], []]


def test_an_answer_lies_at_its_speakers_seat(table):
    word = "Yes" if put(table, 0, 2) else "No"
    shown = look(table, 3)
    assert f"{word} to {table.players[0].username}" in shown.one(id="chair-2").text
    assert not any(f"{word} to" in shown.one(id=f"chair-{seat}").text for seat in (0, 1, 3))


def test_a_player_is_told_at_first_that_the_site_answers_and_lies_for_them(table):
    def told():
        return [each.text for each in look(table, 3).all(id="answered-for-you")]

    [before] = told()
    for asker in range(3):
        name, is_honest = table.players[asker].username, put(table, asker, 3)
        assert (name in before) != is_honest
        if asker == 0:
            first = f"told {name} the truth." if is_honest else f"lied to {name}."
        assert told()[0].endswith(first)
    table.ask(3)
    assert told() == []


def test_a_guess_is_read_back_with_a_warning_only_if_its_maker_can_see_a_card(table):
    client, form = form_at(table, 1, "guess")
    deal = table.game.state.deal

    def warns(number, face):
        sent = send(client, form, guess_of((number[0], face[1])), form["data-preview"])
        return "You can see" in page(sent).one(id="guess").one("output").text

    assert warns(deal.hands[1], deal.hidden)
    assert warns(deal.hidden, deal.revealed)
    assert not warns(deal.hidden, deal.hidden)
    assert not warns(deal.hands[2], deal.hands[3])


def test_cached_fragments_are_those_that_each_viewer_would_get_afresh(table, sealed):
    def drawn(table, seat):
        shown = look(table, seat)
        parts = (shown.one(id=part) for part in ("felt", "play", "study"))
        return re.sub(r"'type': 'hidden'[^}]*", "", repr([*parts]))

    def check():
        for viewer in product((table, sealed), (0, 1, None)):
            cached = drawn(*viewer)
            with override_settings(CACHES=settings.CACHES | {"template_fragments": UNCACHED}):
                assert drawn(*viewer) == cached

    check()
    put(table, 0, 1)
    sealed.guess(1)
    notes.edit_notes(table.players[0], table.id, lambda _mine: {"marks": {"hidden": MARKED}})
    check()
    User.objects.filter(pk=table.players[1].pk).update(username="Renamed")
    check()
    table.guess(0)
    check()
