import pytest
from playwright.sync_api import expect

from tests.browser.playing import bring_up, expect_saved, tap
from tests.dealing import LIARS_CLUE, deal


@pytest.fixture
def sit_at(visit):
    return lambda table: visit(table.players[0], table.url, scripts=False)


def test_every_move_of_double_bluff_works_without_scripts(sit_at, cast, console):
    console.allow_failed_requests(422)
    table = deal(cast[:3], pace="brisk")
    table.claim(1, 2)
    table.ready(1, 2)
    page, card = sit_at(table), table.view(0).hand[-1]
    tap(page, f"#card-{card}-0", "#send-claim")
    expect(page.locator("#refusal")).to_contain_text("Choose what to say about the card")
    tap(page, "#kind-highest", "#position-2", "text=Read it back first")
    expect(page.locator("#claim output")).to_contain_text("2nd highest card.” This is a lie")
    assert table.view(0).claim is None
    tap(page, "#send-claim")
    expect(page.locator("#standing-claim")).to_contain_text("2nd highest card")
    assert table.view(0).claim.card == card

    tap(page, "#ready-button", "#lie-1", "#truth-2", "#save-ballot")
    expect_saved(page, 2)
    assert table.view(0).votes == {1: "lie", 2: "truth"}
    tap(page, "#none-2", "#save-ballot")
    expect(page.locator("#none-2[data-saved]")).to_be_checked()
    assert table.view(0).votes == {1: "lie"}

    table.ready(1, 2)
    tap(page, "#ready-button", "[name=pay] >> nth=0", "#give-1")
    expect(page.locator("#creditors")).to_contain_text("Saved")
    assert table.view(0).picks == {1: table.view(0).hand[0]}
    tap(page, "#withdraw-1")
    expect(page.locator("#creditors")).to_contain_text("is owed a card")
    assert table.view(0).picks == {}
    tap(page, "text=Make your claim early", "[name=card] >> nth=-1", "#kind-highest", "#send-claim")
    expect(page.locator("#standing-claim")).to_contain_text("True of your hand for now")


def test_every_move_of_liars_clue_works_without_scripts(sit_at, cast):
    table = deal(cast[:4], LIARS_CLUE, pace="brisk", options={"sealed": True})
    page = sit_at(table)
    number, face = table.game.view("dealer").hidden
    tap(page, "#seat-2", "#shape-lists", "#first-3H", "#joint-and", "#second-QD")
    tap(page, "#ask >> text=Read it back first")
    expect(page.locator("#ask output")).to_contain_text("3♥")
    tap(page, "#send-question")
    expect(page.locator("#sealed-question")).to_contain_text("Q♦")

    for mark in ("no", "yes"):
        tap(page, f"#square-hidden-{face}")
        expect(page.locator(f"#square-hidden-{face}")).to_have_attribute("data-mark", mark)

    guess = (
        "#guess-toggle",
        f"#guess-{number}",
        f"#guess-{face}",
        "#send-guess",
        "#yes-send-guess",
    )
    tap(page, *guess, "#withdraw-guess")
    expect(page.locator("#withdraw-guess")).to_have_count(0)
    assert table.view(0).pending_guess is None
    tap(page, *guess[:3])
    page.keyboard.press("Enter")
    expect(page.locator("#guess output")).to_contain_text("The hidden hand is")
    tap(page, *guess[3:])
    expect(page.locator("#sealed-guess")).to_contain_text("Your sealed guess is")
    table.ready(1, 2, 3)
    tap(page, "#ready-button")
    expect(page.locator("#result .mine")).to_contain_text(table.players[0].username)


@pytest.mark.parametrize("scripts", [False, True])
def test_a_refused_post_keeps_its_text(visit, cast, console, scripts):
    console.allow_failed_requests(422)
    page = visit(cast[0], deal(cast[:3]).url, scripts=scripts)
    too_long = "</textarea> " + "ha" * 2000
    for box in ("talk", "diary"):
        bring_up(page, f"#{box}-text").fill(too_long)
        tap(page, f"#{box}-form button >> nth=0")
        expect(page.get_by_role("alert")).to_contain_text("at most 4,000 characters")
        expect(page.get_by_role("alert")).to_be_in_viewport()
        expect(page.locator(f"#{box}-text")).to_have_value(too_long)
        page.fill(f"#{box}-text", "*Shorter*")
        tap(page, f"#{box}-form button >> nth=0")
        expect(page.locator(f"#{box}-posts em")).to_have_text("Shorter")
        expect(page.locator(f"#{box}-text")).to_have_value("")
        expect(page.get_by_role("alert")).to_have_count(0)


def test_a_stale_form_is_refused_with_what_it_said(sit_at, cast, clock, console):
    console.allow_failed_requests(409)
    table = deal(cast[:3])
    page = sit_at(table)
    table.claim(1)
    table.expire(clock)
    tap(page, "[name=card] >> nth=0", "#kind-lowest", "#send-claim")
    expect(page.locator("#refusal")).to_contain_text("That phase has closed")
    expect(page.locator("#refusal")).to_contain_text("is my lowest card")
