import pytest
from playwright.sync_api import expect

from games.tables.actions import play
from games.tables.models import Occupancy
from tests.browser.playing import catch_up, choose_guess, send_guess, tap
from tests.browser.screen import (
    DESKTOP,
    SMALL_PHONE,
    TALL_PHONE,
    assert_in_view,
    assert_on_one_screen,
)
from tests.conftest import member
from tests.dealing import LIARS_CLUE, deal

UPSHOT, RULING = "#theatre .upshot", "#theatre .now .ruling"
COUNT_NOTES = """() => {
    window.notes = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at) { notes++; start.call(this, at); };
}"""


def open_calls(table, clock):
    """Seat 1 lies, and everyone believes everyone."""
    seats = range(table.table.seats)
    for seat in seats:
        table.claim(seat, position=2 if seat == 1 else 1)
    table.expire(clock)
    for seat in seats:
        votes = [
            {"type": "vote", "seat": other, "verdict": "truth"} for other in seats if other != seat
        ]
        play.submit_moves(table.players[seat], table.id, table.key, votes)


def watch(visit, table, seat, size=SMALL_PHONE, motion="no-preference"):
    page = visit(table.players[seat], "/rules/", moments=True)
    page.set_viewport_size(size)
    page.emulate_media(reduced_motion=motion)
    page.goto(table.url)
    return page


def run_until(page, selector):
    """Gives how many milliseconds of the page's time it took."""
    for elapsed in range(0, 30_000, 400):
        if page.locator(selector).is_visible():
            return elapsed
        page.clock.run_for(400)
    raise AssertionError(f"{selector} never shows")


@pytest.mark.parametrize(("seats", "size"), [(3, TALL_PHONE), (16, SMALL_PHONE)])
def test_the_reveal_plays_once_without_spoiling_and_ends_with_my_result(visit, clock, seats, size):
    table = deal([member(f"Player {number}") for number in range(seats)])
    before = table.view(0).counts[0]
    open_calls(table, clock)
    table.expire(clock)
    page = watch(visit, table, 0, size)
    count = page.locator("#chair-0 .count")
    expect(count).to_have_attribute("data-was", str(before))
    expect(count).to_have_css("color", "rgba(0, 0, 0, 0)")
    expect(page.locator("#narrator")).to_contain_text("You fooled 0 and caught 0.")

    elapsed = run_until(page, RULING)
    expect(page.locator(RULING)).to_have_text("Lie")
    expect(page.locator("#limelight .mark.bad")).to_have_count(seats - 1)
    assert_on_one_screen(page, RULING, "#theatre .now .caption", "#skip-moment")
    assert 8_000 < elapsed + run_until(page, UPSHOT) < 24_000
    expect(page.locator(UPSHOT)).to_contain_text(f"{before} → {before - 2} cards")
    expect(count).not_to_have_css("color", "rgba(0, 0, 0, 0)")
    assert_on_one_screen(page, UPSHOT, "#theatre .reasons", "#close-moment")

    tap(page, "#theatre .details")
    assert_in_view(page, "#reveal-1 summary")
    expect(page.locator("#reveal-1 .own-row")).to_contain_text(table.players[0].username)
    assert Occupancy.objects.get(user=table.players[0]).watched
    page.reload()
    expect(page.locator("#playbill")).to_be_hidden()
    tap(page, "#reveal-1 [data-replay]")
    expect(page.locator("#skip-moment")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(UPSHOT)).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("#close-moment")).to_be_hidden()


def test_a_reveal_waits_for_someone_who_is_typing_and_is_still_under_reduced_motion(
    visit, cast, clock
):
    table = deal(cast[:3])
    open_calls(table, clock)
    page = watch(visit, table, 0, DESKTOP, "reduce")
    box = page.locator("#talk textarea")
    box.press_sequentially("I knew")
    table.expire(clock)
    catch_up(page)
    page.keyboard.type(" it")
    expect(box).to_have_value("I knew it")
    tap(page, "#watch-moment")
    assert_on_one_screen(page, UPSHOT)


def test_without_scripts_the_summary_stays_until_i_continue(visit, cast, clock):
    table = deal(cast[:3])
    open_calls(table, clock)
    table.expire(clock)
    page = visit(table.players[1], table.url, scripts=False)
    expect(page.locator("#moments .upshot")).to_have_text("You fooled 2 and caught 0. 4 → 5 cards")
    page.locator("#watched button").click()
    expect(page.locator("#moments .upshot")).to_have_count(0)


@pytest.mark.parametrize("size", [SMALL_PHONE, TALL_PHONE])
def test_an_answer_a_wrong_guess_and_the_end_are_each_in_view(visit, cast, size):
    table = deal(cast[:4], LIARS_CLUE)
    page = watch(visit, table, 2, size)
    table.ask(0)
    catch_up(page)
    run_until(page, RULING)
    assert_on_one_screen(page, RULING)
    # The page's time stands still, so the answer's moment is showing throughout the guess.
    choose_guess(page, table.view(2).revealed)
    send_guess(page)
    expect(page.locator("#skip-moment")).to_be_visible()
    run_until(page, RULING)
    expect(page.locator(RULING)).to_have_text("Wrong")
    assert_on_one_screen(page, RULING)
    run_until(page, UPSHOT)
    assert_on_one_screen(page, UPSHOT)
    tap(page, "#close-moment")

    table.guess(1)
    catch_up(page)
    run_until(page, "#theatre [data-end] .ruling")
    expect(page.locator(RULING)).to_have_text(f"{table.players[1].username} wins")
    assert_on_one_screen(page, RULING, "#result-title", "#ending", "#same-again-button")
    tap(page, "#same-again-button")
    expect(page.locator("#answers")).to_contain_text("Invited")


def test_my_turn_and_low_time_sound_at_a_live_table_until_i_mute_them(visit, cast):
    table = deal(cast[:4], LIARS_CLUE, pace="live")
    page = watch(visit, table, 1)
    page.evaluate(COUNT_NOTES)
    tap(page, "#tab-more")
    table.ask(0)
    catch_up(page)
    assert page.evaluate("notes") == 2
    page.clock.fast_forward("01:35")
    assert page.evaluate("notes") == 4

    tap(page, "#sounds .mute")
    page.clock.fast_forward("00:20")
    assert page.evaluate("notes") == 4
    page.reload()
    expect(page.locator("#sounds .mute")).to_have_attribute("aria-pressed", "true")
