from playwright.sync_api import expect

from games.talk import posts
from tests.browser.playing import catch_up, tap
from tests.browser.screen import SMALL_PHONE, assert_in_view, assert_on_one_screen, open_tab
from tests.dealing import deal
from tests.games.talk.common import count_unread, host_table, read


def test_a_half_written_post_outlives_a_reload_but_not_its_sending_or_signing_out(visit, cast):
    table = deal(cast[:3])
    page = visit(cast[0], f"{table.url}#talk")
    box = page.locator("#talk-text")
    box.fill("I was going to say")
    page.reload()
    expect(box).to_have_value("I was going to say")
    tap(page, "#talk-send")
    expect(box).to_have_value("")
    page.reload()
    expect(page.locator("#talk-posts .written")).to_have_text("I was going to say")
    expect(box).to_have_value("")
    box.fill("My secret")
    page.goto("/accounts/logout/")
    tap(page, "main form button")
    page.wait_for_selector("body[data-visitor]")
    page.wait_for_load_state()
    assert "My secret" not in page.evaluate("JSON.stringify([sessionStorage, localStorage])")


def test_posts_are_unread_until_their_tab_is_opened(visit, cast):
    table = deal(cast[:3])
    page = visit(cast[0], table.url)
    page.set_viewport_size(SMALL_PHONE)
    for number in range(12):
        posts.post_talk(cast[1], table.id, f"Post {number}")
    catch_up(page)
    expect(page.locator("#tab-talk .unread")).to_have_text("12")
    with page.expect_response("**/talk/read/"):
        open_tab(page, "talk")
    expect(page.locator("#tab-talk .unread")).to_be_hidden()
    assert count_unread(cast[0], table) == 0
    assert_in_view(page, "#talk-1")
    tap(page, "#talk-1 .name")
    expect(page.locator("#talk-text")).to_have_value("@Ben ")
    tap(page, "#talk-send")
    assert_on_one_screen(page, "#talk-13", "#talk-text", "#talk-readers")


def test_a_player_begins_a_private_talk_and_keeps_a_draft_for_each_room(visit, cast):
    table = host_table(cast[4], cast[:3])
    team = table.form_team(0, 1)
    page = visit(table.players[0], f"{table.url}#talk")
    page.fill("#talk-text", "For everyone")
    tap(page, "#rooms summary", "#with-2", "#begin-talk button")
    page.wait_for_url("**/?with=2#talk")
    expect(page.locator("#talk-text")).to_have_value("")
    page.fill("#talk-text", "For you alone")
    tap(page, "#talk-send")
    expect(page.locator("#talk-posts .written")).to_have_text("For you alone")
    assert read(table.players[2], table, "private-0-2") == ["For you alone"]
    tap(page, "#rooms summary", "#rooms >> text=Wolves")
    page.wait_for_url(f"**/?room={team}#talk")
    page.fill("#talk-text", "For the pack")
    table.form_team(1, 2)
    catch_up(page)
    expect(page.locator("#talk-text")).to_have_value("For the pack")
    expect(page.locator("#talk-send")).to_have_count(0)
    tap(page, "#rooms summary", "#rooms >> text=Table talk")
    expect(page.locator("#talk-text")).to_have_value("For everyone")
