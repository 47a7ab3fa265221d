"""A table is one screen: on small phones, on a desktop, with the keyboard up and in large text."""

import pytest
from playwright.sync_api import expect

from games.tables.actions import resignation
from games.talk import posts
from tests.browser.playing import bring_up, catch_up, expect_saved, key_in, tap
from tests.browser.screen import (
    DESKTOP,
    OVERFLOW,
    SMALL_PHONE,
    TALL_PHONE,
    assert_in_view,
    assert_on_one_screen,
    open_tab,
)
from tests.browser.tour import play_until
from tests.conftest import member
from tests.dealing import LIARS_CLUE, deal, open_table
from tests.hosting import host_game

TABS = ("play", "study", "talk", "log", "confessional", "more")
# Leaves out what has no word to break at: names, hashes, and whatever is hidden from the eye.
BROKEN_WORDS = """() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), broken = [];
    for (let text; (text = texts.nextNode()); ) {
        if (text.parentNode.closest(".name, code, .unseen")) continue;
        for (const { 0: word, index } of text.data.matchAll(/\\p{L}{2,}/gu)) {
            const range = new Range();
            range.setStart(text, index);
            range.setEnd(text, index + word.length);
            const lines = new Set([...range.getClientRects()].map(box => box.top));
            if (lines.size > 1) broken.push(word);
        }
    }
    return broken;
}"""


def gather(seats):
    """Their names are as long as can be, and differ only at the end."""
    return [member(f"The Honourable Member No. {1000 + number}") for number in range(seats)]


@pytest.fixture
def sit_at(visit):
    def sit_at(table, size, seat=0, **more):
        page = visit(table.players[seat], "about:blank", **more)
        page.set_viewport_size(size)
        page.goto(table.url)
        return page

    return sit_at


def claim(page):
    tap(page, "[name=card] >> nth=-1", "#kind-highest")
    expect(page.locator("#claim output")).to_contain_text("This is true")
    assert_on_one_screen(page, "#claim output", "#send-claim")
    tap(page, "#send-claim")
    assert_on_one_screen(page, "#standing-claim p")


def call(page, table):
    """Every claim is true. The first call doubts one, so as to owe a card."""
    first, *others = polls = table.view(0).polls
    # Those between the first and the last would add nothing but time.
    for seat in others[1:-1]:
        table.vote(0, seat)
    tapped = [
        f"#lie-{first}",
        *(f"#truth-{seat}" for seat in others if seat in (others[0], others[-1])),
    ]
    tap(page, *tapped)
    expect_saved(page, len(polls))
    assert_on_one_screen(page, f"{tapped[-1]} + span")


def pay(page, table):
    for creditor in table.view(0).choose:
        tap(page, "[name=pay]:enabled >> nth=0", f"#give-{creditor}")
        expect(page.locator(f"#give-{creditor}")).to_contain_text("Saved")
        assert_on_one_screen(page, f"#give-{creditor}")


def let_the_others_move(table):
    """They tell the truth and believe everyone, so the game is not cut short."""
    game = table.game
    others = [seat for seat in game.phase.playing if seat]
    for seat in others:
        view = game.view(seat)
        if view.phase == "claim":
            table.claim(seat)
        elif view.phase == "bluff":
            votes = [{"type": "vote", "seat": each, "verdict": "truth"} for each in view.polls]
            table.moves(seat, votes)
    table.ready(*others)


@pytest.mark.timeout(900)
@pytest.mark.parametrize("size", [SMALL_PHONE, TALL_PHONE], ids=["360x640", "390x844"])
@pytest.mark.parametrize("seats", [3, 5, 16])
def test_a_whole_game_of_double_bluff_stays_on_one_screen(sit_at, seats, size):
    table = deal(gather(seats), pace="brisk")
    page = sit_at(table, size, moments=True)
    while table.sight(0).is_still_in:
        key, phase = table.key, table.view(0).phase
        assert_on_one_screen(page, "#ready-button")
        if phase == "claim":
            claim(page)
        elif phase == "bluff":
            call(page, table)
        else:
            pay(page, table)
        let_the_others_move(table)
        tap(page, "#ready-button")
        expect(page.locator(f"#phase[data-phase='{key}']")).to_have_count(0)
        if phase == "bluff":
            see_the_outcomes(page)
    if table.table.phase:
        assert_on_one_screen(page, "#duty:has-text('You are out')")
        play_until(table, None)
        catch_up(page)
    assert_on_one_screen(page, "#result-title")


def see_the_outcomes(page):
    """Each moment that waits ends in a summary: the reveal, going out, the end."""
    summary = page.locator("#theatre.long[data-state=over] #playbill")
    expect(summary).to_be_visible()
    while summary.is_visible():
        assert_on_one_screen(page, "#now-playing .upshot", "#close-moment")
        page.locator("#close-moment").dispatch_event("click")


def test_sixteen_long_names_each_show_where_they_differ(sit_at):
    page = sit_at(deal(gather(16)), SMALL_PHONE)
    endings = page.locator(".plate .shared + span")
    assert endings.count() == 16
    for seat in range(16):
        assert_in_view(page, f"#chair-{seat}")
    assert endings.evaluate_all("all => all.filter(end => end.scrollWidth > end.clientWidth)") == []
    faces = page.locator(".plate .face").evaluate_all("all => all.map(face => face.innerHTML)")
    assert len(set(faces)) == 16


def test_four_seats_lie_left_opposite_and_right(sit_at, cast):
    page = sit_at(deal(cast[:4], LIARS_CLUE), SMALL_PHONE, seat=2)
    left, far, right, near = (
        page.locator(f"#chair-{seat} .plate").bounding_box() for seat in (3, 0, 1, 2)
    )
    assert left["x"] < far["x"] < right["x"]
    assert far["y"] < near["y"]


def test_the_main_button_sends_a_claim_from_another_tab(sit_at, cast):
    table = deal(cast, pace="brisk")
    page = sit_at(table, SMALL_PHONE)
    tap(page, "[name=card] >> nth=-1", "#kind-highest")
    for tab in TABS:
        open_tab(page, tab)
        assert_on_one_screen(page, "#send-claim")
    tap(page, "#send-claim")
    assert_in_view(page, "#standing-claim p")
    expect(page.locator("#send-claim")).to_be_hidden()
    tap(page, "[name=card] >> nth=0")
    expect(page.locator("#send-claim")).to_have_text("Replace my claim")
    assert_in_view(page, "#send-claim")


def test_an_open_tab_outlasts_an_update_and_the_log_counts_what_is_unread(sit_at, cast, clock):
    table = deal(cast[:3])
    page = sit_at(table, SMALL_PHONE)
    unread = page.locator("#tab-log .unread")
    expect(unread).to_be_hidden()
    key_in(page, "#tab-more")
    table.claim(0, 1, 2)
    table.expire(clock)
    catch_up(page)
    expect(page.locator("#tab-more")).to_have_attribute("aria-current", "true")
    expect(page.locator("#pane-more")).to_be_focused()
    expect(unread).to_have_text("3")
    page.reload()
    expect(unread).to_have_text("3")
    open_tab(page, "log")
    open_tab(page, "play")
    expect(unread).to_be_hidden()


def test_what_a_host_did_themselves_is_not_unread(visit, cast, clock):
    table = host_game(cast[0], cast[1:4])
    page = visit(cast[0], table.url)
    page.set_viewport_size(SMALL_PHONE)
    resignation.resign_seat(cast[1], table.id)
    clock.shift(1)
    table.host("say", text="Play nicely")
    catch_up(page)
    expect(page.locator("#log-entries")).to_contain_text("Play nicely")
    expect(page.locator("#tab-log .unread")).to_have_text("1")
    page.reload()
    expect(page.locator("#tab-log .unread")).to_have_text("1")


def test_on_a_desktop_the_panes_stand_side_by_side(sit_at, cast):
    page = sit_at(play_until(deal(cast, pace="brisk"), "1-bluff"), DESKTOP)
    assert_on_one_screen(page, "#chair-1", "#chair-4", "#hand", "#log-title", "#talk-text")
    lefts = [page.locator(f"#pane-{tab}").bounding_box()["x"] for tab in TABS[:3]]
    assert lefts[0] < lefts[1] < lefts[2]
    page.set_viewport_size(SMALL_PHONE)
    open_tab(page, "play")
    assert_on_one_screen(page, "#hand")


def test_a_phone_on_its_side_has_the_felt_beside_the_cards(sit_at, cast):
    page = sit_at(deal(cast), {"width": 740, "height": 360})
    claim(page)


def test_with_the_keyboard_up_the_clock_the_last_post_and_the_box_stay_in_view(sit_at, cast):
    table = deal(cast)
    posts.post_talk(cast[1], table.id, "Well?")
    page = sit_at(table, SMALL_PHONE)
    bring_up(page, "#talk-text").focus()
    page.set_viewport_size({"width": 360, "height": 330})
    assert page.evaluate(OVERFLOW) == [0, 0]
    assert_in_view(page, "#clock", "#talk .written", "#talk-text", "#talk-send")
    expect(page.locator("#talk-text")).to_be_focused()


def test_at_twice_the_text_size_no_word_breaks_and_nothing_scrolls_sideways(visit, cast):
    ada, faults = cast[0], []
    keys = ("1-claim", "2-bluff", "2-exchange", None)
    tables = [open_table(ada), *(play_until(deal(cast, pace="brisk"), key) for key in keys)]
    page = visit(ada, "about:blank")
    for path in ["/", *(table.url for table in tables)]:
        page.goto(path)
        page.evaluate("document.documentElement.style.fontSize = '200%'")
        for tab in page.locator("#tabs a").all() or [None]:
            if tab:
                tab.dispatch_event("click")
            faults += [f"{path} {tab}: {word}" for word in page.evaluate(BROKEN_WORDS)]
            if sideways := page.evaluate(OVERFLOW)[0]:
                faults.append(f"{path} {tab}: {sideways} px too wide")
    assert not faults, "\n".join(faults)
