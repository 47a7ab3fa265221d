"""Changes arrive by themselves, and disturb nothing."""

import pytest
from playwright.sync_api import expect

from games.tables.actions import seating
from games.talk import posts
from tests.browser.playing import bring_up, catch_up, poll_interval_ms, tap
from tests.browser.screen import DESKTOP
from tests.browser.tour import play_until
from tests.dealing import deal, open_table

COUNT_REQUESTS = """() => {
    const fetch = window.fetch;
    window.requests = 0;
    window.fetch = (...asked) => (window.requests++, fetch(...asked));
}"""
# A headless browser never hides a tab.
SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_changes_arrive_within_three_seconds_at_the_live_pace_with_no_reload(visit, cast):
    table = deal(cast[:3], pace="live")
    page = visit(cast[0], table.url)
    page.evaluate("window.isSamePage = true")
    for words in ("First", "Second"):
        posts.post_talk(cast[1], table.id, words)
        page.clock.fast_forward(2000)  # This leaves a second for the network.
        expect(page.locator("#talk-posts")).to_contain_text(words)
    assert page.evaluate("window.isSamePage")


@pytest.mark.parametrize("pace", ["brisk", "official"])
def test_a_slow_pace_polls_slowly(visit, cast, pace):
    page = visit(cast[0], deal(cast[:3], pace=pace).url)
    page.evaluate(COUNT_REQUESTS)
    page.clock.fast_forward(9000)
    assert page.evaluate("requests") == 0
    page.clock.fast_forward(poll_interval_ms(page) - 9000)
    assert page.evaluate("requests") == 1


def test_a_hidden_tab_asks_nothing_and_catches_up_when_shown(visit, cast):
    table = deal(cast[:3], pace="live")
    page = visit(cast[0], table.url)
    page.evaluate(COUNT_REQUESTS)
    page.evaluate(SET_HIDDEN, True)
    posts.post_talk(cast[1], table.id, "Anyone there?")
    page.clock.fast_forward(600_000)
    assert page.evaluate("requests") == 0
    page.evaluate(SET_HIDDEN, False)
    expect(page.locator("#talk-posts")).to_contain_text("Anyone there?")
    posts.post_talk(cast[1], table.id, "Good.")
    catch_up(page)


def test_a_half_typed_post_keeps_its_text_caret_and_focus(visit, cast, clock):
    table = deal(cast[:3])
    table.claim(0, 1, 2)
    page, other = visit(cast[0], table.url), visit(cast[1], table.url)
    tap(page, "#talk-text")
    page.keyboard.type("I trust Ben")
    for _ in "Ben":
        page.keyboard.press("Shift+ArrowLeft")

    bring_up(other, "#talk-text").fill("Trust me.")
    tap(other, "#talk-form button")
    expect(other.locator("#talk-posts")).to_contain_text("Trust me.")
    catch_up(page)
    expect(page.locator("#talk-posts")).to_contain_text("Trust me.")
    table.expire(clock)
    catch_up(page)
    expect(page.locator(".poll")).to_have_count(2)

    page.keyboard.type("nobody")
    expect(page.locator("#talk-text")).to_have_value("I trust nobody")


def test_a_half_typed_post_outlasts_the_right_to_send_it(visit, cast, outsider):
    table = open_table(cast[0])
    page = visit(outsider, table.url)
    bring_up(page, "#talk-text").fill("Good luck, all")
    for guest in cast[1:3]:
        seating.join_table(guest, table.id, "")
    catch_up(page)
    expect(page.locator("#talk")).to_contain_text("Only the players may speak")
    expect(page.locator("#talk-text")).to_have_value("Good luck, all")


def test_a_chosen_card_keeps_its_place_and_focus_into_the_next_phase(visit, cast, clock):
    table = deal(cast[:3])
    table.claim(0, 1, 2)
    table.expire(clock)
    for seat in range(3):
        for other in table.view(seat).polls:
            table.vote(seat, other)
    table.expire(clock)
    page = visit(table.players[0], table.url)
    card = f"#card-{table.view(0).hand[-1]}-0"
    tap(page, "text=Make your claim early", "#kind-highest", card)

    def expect_undisturbed(remark):
        catch_up(page)
        expect(page.locator(card)).to_be_checked()
        expect(page.locator(card)).to_be_focused()
        expect(page.locator("#claim output")).to_contain_text(remark)

    expect(page.locator("#claim output")).to_contain_text("for now")
    posts.post_talk(cast[1], table.id, "Hurry up.")
    expect_undisturbed("True of your hand for now")
    table.expire(clock)
    expect_undisturbed("This is true")
    tap(page, "#send-claim")
    expect(page.locator("#standing-claim")).to_contain_text("This is true")


def test_selected_text_and_the_logs_filter_stay(visit, cast, clock):
    table = play_until(deal(cast[:3], pace="brisk"), "1-bluff")
    posts.post_talk(cast[1], table.id, "Remember this.")
    page = visit(cast[0], table.url)
    # On a phone, a reveal takes the screen from the talk and the log.
    page.set_viewport_size(DESKTOP)
    tap(page, "#about-1")
    for part in ("#talk-1 .written p", "#log li.seat-1 >> nth=0"):
        bring_up(page, part).select_text()
        selected = page.evaluate("String(getSelection())")
        assert selected
        posts.post_talk(cast[1], table.id, "And this.")
        table.expire(clock)
        catch_up(page)
        assert page.evaluate("String(getSelection())") == selected
    expect(page.locator("#about-1")).to_be_checked()


def test_earlier_posts_stay_shown_after_posting(visit, cast):
    table = deal(cast[:3])
    for number in range(31):
        posts.post_talk(cast[number % 3], table.id, f"Post {number}")
    page = visit(cast[0], table.url)
    tap(page, "text=1 earlier post")
    expect(page.locator("#talk-posts")).to_contain_text("Post 0")
    bring_up(page, "#talk-text").fill("One more")
    tap(page, "#talk-form button")
    expect(page.locator("#talk-posts")).to_contain_text("One more")
    assert page.locator("#talk-posts article").count() == 32
