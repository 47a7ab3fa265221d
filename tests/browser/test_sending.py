"""A move counts once, whatever the network or a quick thumb does."""

import pytest
from playwright.sync_api import expect

from games.tables import notes
from games.talk import posts
from tests.browser.playing import Line, bring_up, catch_up, expect_saved, tap
from tests.dealing import LIARS_CLUE, deal

UNREACHABLE = "The site cannot be reached"


@pytest.fixture
def calling(cast, clock):
    table = deal(cast)
    table.claim(*range(5))
    table.expire(clock)
    return table


@pytest.fixture
def clue(cast):
    return deal(cast[:4], LIARS_CLUE)


def hidden_row(table):
    return notes.read_notes(table.sight(0)).as_json()["marks"].get("hidden")


def test_a_vote_with_no_network_says_so_and_can_be_sent_again(visit, calling, console):
    console.allow_failed_requests("ERR_INTERNET_DISCONNECTED")
    page = visit(calling.players[0], calling.url)
    page.context.set_offline(True)
    tap(page, "#lie-1")
    expect(page.get_by_role("alert")).to_contain_text(UNREACHABLE)
    expect(page.get_by_role("alert")).to_be_in_viewport()
    expect(page.locator("#lie-1")).to_be_in_viewport()
    expect(page.locator("#poll-1 .unsaved")).to_be_visible()
    page.context.set_offline(False)
    tap(page, "text=Send again")
    expect_saved(page, 1)
    expect(page.get_by_role("alert")).to_have_count(0)
    assert calling.view(0).votes == {1: "lie"}


def test_marks_made_with_no_network_are_all_sent_again(visit, clue, console):
    console.allow_failed_requests("ERR_INTERNET_DISCONNECTED")
    page = visit(clue.players[0], clue.url)
    number, face = clue.game.view("dealer").hidden
    page.context.set_offline(True)
    tap(page, f"#square-hidden-{number}", f"#square-hidden-{face}")
    expect(page.get_by_role("alert")).to_contain_text(UNREACHABLE)
    page.context.set_offline(False)
    tap(page, f"#square-hidden-{face}")
    expect(page.locator(f"#square-hidden-{face}")).to_contain_text(": yes")
    assert hidden_row(clue) == {number: "no", face: "yes"}


@pytest.mark.parametrize(
    "retry", ["text=Send again", "#talk-form >> text='Post'"], ids=["again", "post"]
)
def test_a_post_whose_answer_was_lost_is_not_posted_twice(visit, clue, console, retry):
    console.allow_failed_requests("ERR_FAILED")
    page = visit(clue.players[0], clue.url)
    line = Line(page, "talk")
    bring_up(page, "#talk-text").fill("Only once")
    tap(page, "#talk-form button")
    line.lose_the_answer()
    expect(page.get_by_role("alert")).to_contain_text(UNREACHABLE)
    catch_up(page)
    tap(page, retry)
    line.clear()
    expect(page.locator("#talk-text")).to_have_value("")
    expect(page.locator("#talk-posts .written")).to_have_text(["Only once"])

    bring_up(page, "#talk-text").fill("Only once")
    tap(page, "#talk-form >> text='Post'")
    expect(page.locator("#talk-posts .written")).to_have_text(["Only once", "Only once"])


def test_a_question_whose_answer_was_lost_is_not_asked_twice(visit, clue, console):
    console.allow_failed_requests("ERR_FAILED")
    page = visit(clue.players[0], clue.url)
    line = Line(page, "move")
    tap(page, "#seat-1", "#common-diamond", "#send-question")
    line.lose_the_answer()
    for seat in (1, 2, 3):  # The turn comes round, so that a second question would be legal.
        clue.ask(seat)
    tap(page, "text=Send again")
    line.clear()
    expect(page.locator("#log li", has_text="asked")).to_have_count(4)
    expect(page.get_by_role("alert")).to_have_count(0)
    assert len(clue.view(0).questions) == 4


def test_a_double_tap_posts_once(visit, clue):
    page = visit(clue.players[0], clue.url)
    line = Line(page, "talk")
    bring_up(page, "#talk-text").fill("Hello")
    tap(page, "#talk-form button", "#talk-form button")
    line.clear()
    expect(page.locator("#talk-text")).to_have_value("")
    bring_up(page, "#talk-text").fill("Goodbye")
    tap(page, "#talk-form button")
    expect(page.locator("#talk-posts .written")).to_have_text(["Hello", "Goodbye"])


def test_quick_taps_on_polls_all_count(visit, calling):
    page = visit(calling.players[0], calling.url)
    line = Line(page, "move")
    tap(page, "#truth-1", "#lie-2", "#lie-1", "#truth-3", "#truth-1", "#lie-4", "#none-3")
    line.clear()
    expect(page.locator("#none-3[data-saved]")).to_be_checked()
    expect_saved(page, 3)
    assert calling.view(0).votes == {1: "truth", 2: "lie", 4: "lie"}


def test_quick_taps_on_squares_all_count_though_the_table_changes_meanwhile(visit, clue):
    page = visit(clue.players[0], clue.url)
    number, face = clue.game.view("dealer").hidden
    redraws, marks = Line(page, clue.id), Line(page, "notes")
    posts.post_talk(clue.players[1], clue.id, "Hmm.")
    page.clock.fast_forward(30_000)
    redraws.wait_for_a_request()
    tap(page, f"#square-hidden-{number}")
    redraws.clear()
    marks.wait_for_a_request()
    tap(page, f"#square-hidden-{number}", f"#square-hidden-{face}", f"#square-hidden-{number}")
    marks.clear()
    expect(page.locator(f"#square-hidden-{face}")).to_contain_text(": no")
    assert hidden_row(clue) == {number: "maybe", face: "no"}


def test_a_card_chosen_while_the_last_is_on_its_way_stays_chosen(visit, calling, clock):
    for seat in (1, 2):
        calling.vote(0, seat, "lie")
    calling.expire(clock)
    page, hand = visit(calling.players[0], calling.url), calling.view(0).hand
    line = Line(page, "move")
    tap(page, f"#pay-{hand[0]}-0", "#give-1", f"#pay-{hand[1]}-0")
    line.clear()
    expect(page.locator("#give-1")).to_contain_text("Saved")
    assert page.is_checked(f"#pay-{hand[1]}-0")
    tap(page, "#give-2")
    expect(page.locator("#give-2")).to_contain_text("Saved")
    assert calling.view(0).picks == {1: hand[0], 2: hand[1]}


def test_a_stale_form_shows_its_refusal_and_the_table_as_it_is_now(visit, calling, clock, console):
    console.allow_failed_requests(409)
    page = visit(calling.players[0], calling.url)
    calling.expire(clock)
    tap(page, "#lie-4")
    expect(page.get_by_role("alert")).to_contain_text("That phase has closed")
    expect(page.get_by_role("alert")).to_be_in_viewport()
    expect(page.locator("#exchange")).to_be_visible()
    calling.expire(clock)
    catch_up(page)
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_tap_shows_as_pending_and_then_as_saved_after_one_request(visit, calling):
    page = visit(calling.players[0], calling.url)
    line, requests = Line(page, "move"), []
    page.on("request", lambda request: requests.append((request.resource_type, request.method)))
    tap(page, "#lie-1")
    expect(page.locator("#lie-1")).to_have_attribute("data-tap", "pending")
    expect(page.locator("#tap-mark")).to_have_text("Sending…")
    line.clear()
    expect(page.locator("#lie-1")).to_have_attribute("data-tap", "saved")
    expect(page.locator("#tap-mark")).to_have_text("Saved")
    expect_saved(page, 1)
    page.clock.fast_forward(3000)
    expect(page.locator("#tap-mark")).to_be_empty()
    assert [method for kind, method in requests if kind == "fetch"] == ["POST"]


def test_a_proxys_error_page_is_not_shown_and_the_tap_can_be_sent_again(visit, calling, console):
    console.allow_failed_requests(502)
    page = visit(calling.players[0], calling.url)
    line = Line(page, "move")
    tap(page, "#lie-1")
    line.wait_for_a_request()
    line.held.pop().fulfill(status=502, content_type="text/html", body="<h1>Bad Gateway</h1>")
    expect(page.locator("#lie-1")).to_have_attribute("data-tap", "failed")
    expect(page.locator("#tap-mark")).to_have_text("Not saved")
    expect(page.get_by_text("Bad Gateway")).to_have_count(0)
    tap(page, "text=Send again")
    line.clear()
    expect_saved(page, 1)
    expect(page.locator("[data-tap=failed]")).to_have_count(0)
