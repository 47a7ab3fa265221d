from playwright.sync_api import expect

from tests.browser.playing import catch_up, expect_saved, key_in, key_in_choice, press_until
from tests.dealing import LIARS_CLUE, deal


def test_double_bluff_is_played_to_the_end_by_keyboard(visit, cast):
    table = deal(cast[:3], pace="brisk")
    page = visit(table.players[0], "/")
    key_in(page, "#owed a")
    page.wait_for_url(table.url)

    def claim():
        key_in_choice(page, "card", table.view(0).hand[-1])
        key_in_choice(page, "kind", "lowest")
        key_in_choice(page, "position", "2")
        key_in(page, "#send-claim")
        expect(page.locator("#standing-claim")).to_contain_text("is my 2nd lowest card")

    def ready():
        table.ready(1, 2)
        closing = table.key
        key_in(page, "#ready-button", "Space")
        expect(page.locator(f"[data-phase='{closing}']")).to_have_count(0)

    claim()
    table.claim(1, 2)
    ready()
    key_in_choice(page, "vote-1", "lie")
    key_in_choice(page, "vote-2", "truth")
    expect_saved(page, 2)
    expect(page.locator("#truth-2")).to_be_focused()
    assert table.view(0).votes == {1: "lie", 2: "truth"}
    ready()
    card = table.view(0).hand[1]
    key_in_choice(page, "pay", card)
    key_in(page, "#give-1")
    expect(page.locator("#creditors")).to_contain_text("Saved")
    assert table.view(0).picks == {1: card}
    ready()
    claim()
    ready()
    ready()
    expect(page.locator("#result .mine")).to_contain_text(table.players[0].username)


def test_liars_clue_is_played_to_the_end_by_keyboard(visit, cast):
    table = deal(cast[:4], LIARS_CLUE)
    page = visit(table.players[0], table.url)
    key_in_choice(page, "seat", "2")
    key_in_choice(page, "common", "3H")
    key_in(page, "#send-question")
    expect(page.locator("#log")).to_contain_text("Do you hold the 3♥")
    table.ask(1)
    catch_up(page)

    number, face = table.game.view("dealer").hidden
    key_in(page, "#tab-study")
    key_in(page, f"#square-hidden-{number}", "Space")
    expect(page.locator(f"#square-hidden-{number}")).to_contain_text(": no")
    press_until(page, "Shift+Tab", "#tab-talk")
    page.keyboard.press("Enter")
    key_in(page, "#talk-text", "a")
    key_in(page, "#talk-form button")
    expect(page.locator("#talk-posts .written")).to_have_text("a")

    press_until(page, "Shift+Tab", "#got-it")
    page.keyboard.press("Enter")
    key_in_choice(page, "number", number)
    key_in_choice(page, "face", face)
    key_in(page, "#send-guess")
    key_in(page, "#yes-send-guess")
    expect(page.locator("#result .mine")).to_contain_text(table.players[0].username)


def test_enter_on_a_card_does_not_send_a_guess_unconfirmed(visit, cast):
    table = deal(cast[:4], LIARS_CLUE)
    page = visit(table.players[1], table.url)
    number, face = table.view(None).revealed
    key_in(page, "#got-it")
    key_in_choice(page, "number", number)
    key_in_choice(page, "face", face)
    page.keyboard.press("Enter")
    # A page sends in order, so a guess would arrive before this post.
    key_in(page, "#tab-talk")
    key_in(page, "#talk-text", "a")
    key_in(page, "#talk-form button")
    expect(page.locator("#talk-posts .written")).to_have_text("a")
    assert table.view(None).out == ()
