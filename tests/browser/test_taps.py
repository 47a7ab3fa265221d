"""A tap does what its button says, once: on two devices, on a slow link, and tapped twice."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from games.tables import notes
from games.tables.actions import resignation
from games.tables.models import Table
from games.tables.timing import proposals
from games.talk import posts
from games.talk.models import PublishedDiary
from league.transfer import placeholders
from tests.browser.playing import (
    Line,
    bring_up,
    catch_up,
    choose_guess,
    expect_saved,
    send_guess,
    tap,
)
from tests.browser.tour import play_until
from tests.conftest import PASSWORD, START
from tests.dealing import LIARS_CLUE, deal, open_table, won_by
from tests.games.bots.common import practise
from tests.league.transfer.importing.files import enrol
from tests.services import wait_until

SQUARES = "#marks button[data-mark=blank]"
SET_HIDDEN = """() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def slow_down(page, milliseconds):
    link = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    session = page.context.new_cdp_session(page)
    session.send("Network.emulateNetworkConditions", link | {"latency": milliseconds})


def centre_of(page, selector):
    page.locator(selector).tap(trial=True)
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def double_tap(page, selector):
    """Both taps are sent, since the first answer is still on its way."""
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request))
    slow_down(page, 1000)
    # From inside the page, since Playwright would wait for the first navigation.
    with page.expect_event("load"):
        page.locator(selector).evaluate(
            "button => { button.click(); setTimeout(() => button.click(), 150) }"
        )
    assert len(posts) == 2


def tap_again_as_the_page_changes(page, selector):
    """Gives what a second tap on the same spot would press, at the first moment of the new page."""
    x, y = centre_of(page, selector)
    page.evaluate(
        """([x, y]) => { window.underFinger = new Promise(resolve => document.addEventListener(
            "shown", () => queueMicrotask(() => resolve(
                document.elementFromPoint(x, y).closest("a, button, label, summary")?.textContent
            )), { once: true })) }""",
        [x, y],
    )
    page.touchscreen.tap(x, y)
    return page.evaluate("underFinger")


def marks_of(table):
    return sum(map(len, notes.read_notes(table.sight(0)).marks.values()))


@pytest.fixture
def table(cast):
    return deal(cast[:3], pace="brisk")


@pytest.mark.parametrize(("seat", "button"), [(2, "Say no"), (0, "Call it off")])
def test_no_to_a_pause_drops_it(visit, table, seat, button):
    for player in table.players[:2]:
        proposals.agree_to_pause(player, table.id, 7)
    page = visit(table.players[seat], table.url)
    tap(page, f"button:text('{button}')")
    expect(page.locator("#proposal")).to_have_count(0)
    expect(page.locator("#log")).to_contain_text("the proposal is dropped")
    assert table.table.is_running


def test_no_to_playing_on_keeps_the_pause(visit, table):
    for player in table.players:
        proposals.agree_to_pause(player, table.id, 7)
    for player in table.players[:2]:
        proposals.agree_to_resume(player, table.id)
    page = visit(table.players[2], table.url)
    tap(page, "#decline")
    expect(page.locator("#proposal")).to_have_count(0)
    assert table.table.resumes_at == START + timedelta(days=7)


@pytest.mark.parametrize("scripts", [True, False])
def test_a_call_on_a_stale_laptop_keeps_those_saved_on_a_phone(visit, cast, clock, scripts):
    table = deal(cast)
    table.claim(*range(5))
    table.expire(clock)
    table.vote(0, 1, "truth")
    phone, laptop = (visit(table.players[0], table.url, scripts=on) for on in (True, scripts))
    tap(phone, "#lie-1", "#lie-2", "#truth-3")
    expect_saved(phone, 3)
    tap(laptop, "#lie-4", *([] if scripts else ["#save-ballot"]))
    expect_saved(laptop, 4)
    expect(laptop.locator("#lie-1")).to_be_checked()
    assert table.view(0).votes == {1: "lie", 2: "lie", 3: "truth", 4: "lie"}


class TestTenMarksOnASlowLink:
    @pytest.fixture
    def marking(self, visit, cast):
        table = deal(cast[:4], LIARS_CLUE)
        page = visit(table.players[0], table.url)
        line = Line(page, "notes")
        tap(page, *[f"{SQUARES} >> nth=0"] * 10)
        line.wait_for_a_request()
        return table, page, line

    def test_leaving_warns_until_they_are_saved(self, marking):
        table, page, line = marking
        page.on("dialog", lambda dialog: dialog.dismiss())
        with page.expect_event("dialog") as warning:
            page.evaluate("location.assign('/')")
        assert warning.value.type == "beforeunload"
        line.clear()
        expect(page.locator("#marks button", has_text=": no")).to_have_count(10)
        assert marks_of(table) == 10
        tap(page, ".way-out")
        page.wait_for_url("/")

    def test_a_phone_that_is_put_away_sends_them_all_at_once(self, marking):
        table, page, line = marking
        line.is_clear = True  # But the first request stays held, and the page's queue behind it.
        page.evaluate(SET_HIDDEN)
        wait_until(lambda: page.wait_for_timeout(20) or marks_of(table) == 10, "ten marks")
        line.clear()
        expect(page.locator("#marks button", has_text=": no")).to_have_count(10)


class TestAHiddenPageSendsNothingThatCouldDoHarm:
    def requests_on_hiding(self, page):
        page.evaluate("() => { sent = 0; fetch = () => new Promise(() => sent++) }")
        page.evaluate(SET_HIDDEN)
        return page.evaluate("sent")

    def test_not_a_guess_that_failed(self, visit, cast, console):
        console.allow_failed_requests("ERR_INTERNET_DISCONNECTED")
        page = visit(cast[0], deal(cast[:4], LIARS_CLUE).url)
        choose_guess(page, ["4S", "QD"])
        page.context.set_offline(True)
        send_guess(page)
        expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
        assert self.requests_on_hiding(page) == 0

    def test_nor_a_mark_that_could_overtake_the_one_before(self, visit, cast):
        page = visit(cast[0], deal(cast[:4], LIARS_CLUE).url)
        line = Line(page, "notes")
        tap(page, *(f"#marks button >> nth={square}" for square in (0, 0, 1)))
        line.wait_for_a_request()
        assert self.requests_on_hiding(page) == 1
        line.held.pop().fulfill(status=204)


def test_a_double_tap_opens_one_table(visit, cast):
    page = visit(cast[0], "/tables/new/double-bluff/", timers=True)
    double_tap(page, "text=Open the table")
    expect(page).to_have_url(Table.objects.get().get_absolute_url())


def test_a_double_tap_takes_the_seat_and_shows_no_refusal(visit, table, outsider):
    resignation.resign_seat(table.players[1], table.id)
    page = visit(outsider, table.url, timers=True)
    double_tap(page, "text=Take this seat")
    expect(page.locator("#claim")).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_double_tap_claims_the_account_and_signs_in(visit, dealer):
    enrol("Old Hand")
    placeholders.make_links(dealer)
    page = visit(None, placeholders.list_valid_links()[0].get_absolute_url(), timers=True)
    for name, text in {"email": "a@example.org", "again": "a@example.org"}.items():
        page.fill(f"[name={name}]", text)
    page.fill("[name=password]", PASSWORD)
    double_tap(page, "text=Claim my account")
    expect(page).to_have_url("/")
    expect(page.locator("#bell")).to_be_visible()


def test_a_second_tap_on_ready_does_not_take_it_back(visit, table):
    table.claim(0)
    page = visit(table.players[0], table.url)
    assert tap_again_as_the_page_changes(page, "#ready-button") is None
    assert table.sight(0).ready
    tap(page, "text=Not yet")
    expect(page.locator("#ready-button")).to_have_text("Ready")


def test_a_second_tap_on_asking_for_a_pause_presses_nothing(visit, table):
    page = visit(table.players[0], table.url)
    tap(page, "#absence > summary")
    assert tap_again_as_the_page_changes(page, "text=Ask for a pause") is None
    expect(bring_up(page, "#proposal")).to_be_visible()


@pytest.mark.parametrize("scripts", [True, False])
def test_what_cannot_be_undone_asks_first(visit, cast, table, scripts):
    ada = cast[0]
    waiting, practice, over = open_table(ada), practise(ada), won_by(ada, cast[:4])
    posts.post_to_diary(ada, over.id, "I knew it.")
    for path, taps, is_done in [
        (table.url, ["#absence > summary", "#ask-resign"], lambda: table.sight(0).on_offer),
        (waiting.url, ["#ask-cancel"], lambda: waiting.table.status == "void"),
        (practice.url, ["#ask-abandon"], lambda: practice.table.status == "void"),
        (over.url, ["#ask-publish"], PublishedDiary.objects.exists),
    ]:
        page = visit(ada, path, scripts=scripts)
        yes = page.locator(taps[-1].replace("#ask", "#yes"))
        tap(page, *taps, ".confirm[open] >> text=No, go back")
        expect(yes).to_be_hidden()
        assert not is_done()
        tap(page, taps[-1])
        yes.tap()
        expect(yes).to_have_count(0)
        assert is_done()


def test_a_diary_published_with_text_in_its_box_is_no_longer_called_private(visit, cast):
    table = won_by(cast[0], cast[:4])
    posts.post_to_diary(cast[0], table.id, "I knew it.")
    page = visit(cast[0], table.url)
    bring_up(page, "#diary-text").fill("And another thing")
    tap(page, "#ask-publish", "#yes-publish")
    expect(page.locator("#diary-title")).to_contain_text("Published")
    expect(page.locator("#pane-confessional .seal", has_text="Private")).to_have_count(0)
    expect(page.locator("#diary-text")).to_have_value("And another thing")


def test_an_early_claim_knows_that_its_card_is_picked_to_be_given_away(visit, cast):
    table = play_until(deal(cast, pace="brisk"), "2-exchange")
    seat = next(seat for seat in range(5) if table.view(seat).choose)
    card, creditor = table.view(seat).hand[-1], table.view(seat).choose[0]
    page = visit(table.players[seat], table.url)
    tap(page, "text=Make your claim early", f"#card-{card}-0", "#kind-highest", "#send-claim")
    expect(page.locator("#standing-claim")).to_contain_text("True of your hand for now")
    tap(page, f"#pay-{card}-0", f"#give-{creditor}")
    expect(page.locator("#standing-claim")).to_contain_text("You are giving this card away")


class TestAReadBackGoesWithItsForm:
    @pytest.fixture
    def guessing(self, visit, cast):
        table = deal(cast[:4], LIARS_CLUE, pace="brisk", options={"sealed": True})
        page = visit(table.players[1], table.url)
        choose_guess(page, ["4S", "QD"])
        expect(page.locator("#guess output")).to_contain_text("The hidden hand is")
        return table, page

    def test_when_a_sealed_guess_is_withdrawn(self, guessing):
        table, page = guessing
        send_guess(page)
        tap(page, "#withdraw-guess")
        expect(page.get_by_text("Your guess is withdrawn.")).to_be_in_viewport()
        expect(page.locator("#guess output")).to_be_empty()
        expect(page.locator("#sealed-guess")).to_have_count(0)
        assert table.view(1).pending_guess is None

    def test_when_the_guess_is_sent(self, guessing):
        table, page = guessing
        send_guess(page)
        expect(page.locator("#sealed-guess")).to_contain_text("Your sealed guess is")
        posts.post_talk(table.players[0], table.id, "Hmm.")
        catch_up(page)
        expect(page.locator("#guess output")).to_be_empty()
