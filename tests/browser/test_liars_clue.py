"""Liar's Clue on one screen, by touch. It is played by four, and by no other number."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import catch_up, choose_guess, send_guess, tap
from tests.browser.screen import (
    DESKTOP,
    SMALL_PHONE,
    TALL_PHONE,
    assert_in_view,
    assert_on_one_screen,
    open_tab,
)
from tests.conftest import member
from tests.dealing import LIARS_CLUE, deal

SEATS = [f"#chair-{seat}" for seat in range(4)]
on_both_phones = pytest.mark.parametrize("size", [SMALL_PHONE, TALL_PHONE], ids=["small", "tall"])


@pytest.fixture
def players(cast):
    return [*cast[:2], member("W" * 30), member("Quentin Longname-Smythe")]


def sit(visit, table, seat, size):
    page = visit(table.players[seat], table.url)
    page.set_viewport_size(size)
    return page


def assert_can_play(page, *outcomes):
    assert_on_one_screen(page, *SEATS, "#hand", "#got-it", *outcomes)


def assert_last_answer_shows(page, table):
    entry = table.view(None).questions[-1]
    answer = f"#chair-{entry.seat} .clue-answer.latest"
    expect(page.locator(f"{answer} .clue-word")).to_have_text("Yes" if entry.answer else "No")
    assert_can_play(page, answer)


@on_both_phones
def test_a_whole_game_stays_on_one_screen(visit, players, size):
    table = deal(players, LIARS_CLUE, pace="live")
    pages = [sit(visit, table, seat, size) for seat in range(4)]
    questions = [
        "#seat-1 #common-diamond",
        "#seat-3 #indirect #common-queen",
        "#seat-0 #shape-hands #hand-AS-JC #hand-2S-QC #hand-3H-KC #hand-4S-JD #hand-6H-KD",
        "#seat-2 #common-lie",
    ]
    for seat, taps in enumerate(questions):
        page = pages[seat]
        if seat:
            catch_up(page)
            assert_last_answer_shows(page, table)
        tap(page, *taps.split())
        expect(page.locator("#ask output .words")).to_be_visible()
        assert_can_play(page, "#ask output", "#send-question")
        tap(page, "#send-question")
        expect(page.locator("#ask")).to_have_count(0)
        assert_last_answer_shows(page, table)
    assert_in_view(page, "#chair-0 .card-grid")

    rash, winner = pages[1], pages[3]
    choose_guess(rash, table.view(None).revealed)
    expect(rash.locator("#guess output")).to_contain_text("so this guess is wrong")
    assert_can_play(rash, "#guess output")
    send_guess(rash)
    expect(rash.locator("#duty")).to_contain_text("You are out")
    assert_on_one_screen(rash, "#chair-1.out")

    open_tab(winner, "study")
    choose_guess(winner, table.game.view("dealer").hidden)
    send_guess(winner)
    expect(winner.locator("#result")).to_be_attached()
    catch_up(rash)
    for page in (winner, rash):
        expect(page.locator("#result")).to_contain_text(table.players[3].username)
        assert_on_one_screen(page, "#result-title")
        expect(page.locator("#felt .clue-hand")).to_have_count(4)
    assert table.table.result.winners == (3,)


@on_both_phones
def test_a_whole_sealed_game_stays_on_one_screen(visit, players, size):
    table = deal(players, LIARS_CLUE, pace="live", options={"sealed": True})
    page = sit(visit, table, 0, size)
    tap(page, "#seat-2", "#common-king", "#send-question")
    assert_can_play(page, "#sealed-question", "#ready-button")
    tap(page, "#asking-again > summary", "#seat-1", "#common-heart", "#send-from-form")
    expect(page.locator("#sealed-question")).to_contain_text("Do you hold a heart?")
    table.ready(1, 2, 3)
    tap(page, "#ready-button")
    expect(page.locator("#phase-title")).to_have_text("Turn 2")
    assert_last_answer_shows(page, table)

    for cards in (table.view(None).revealed, table.game.view("dealer").hidden):
        choose_guess(page, cards)
        send_guess(page)
        expect(page.locator("#send-guess")).to_be_hidden()
        assert_can_play(page, "#sealed-guess", "#ready-button")
        assert table.view(0).pending_guess == cards
    table.ready(1, 2, 3)
    tap(page, "#ready-button")
    assert_on_one_screen(page, "#result-title")
    assert table.table.result.winners == (0,)


def test_a_half_made_guess_outlasts_the_others_turns_and_the_start_of_my_own(visit, players):
    table = deal(players, LIARS_CLUE, pace="live")
    page = sit(visit, table, 2, SMALL_PHONE)
    choose_guess(page, table.game.view("dealer").hidden)
    for seat in (0, 1):
        table.ask(seat)
        catch_up(page)
    send_guess(page)
    expect(page.locator("#result")).to_be_visible()
    assert table.table.result.winners == (2,)


def test_on_a_desktop_the_chart_is_beside_the_table(visit, players):
    table = deal(players, LIARS_CLUE)
    assert_can_play(sit(visit, table, 0, DESKTOP), "#marks", "#by-common")
