"""From sign-up to the standings, at 360 px, by touch."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import catch_up, choose_guess, expect_saved, rows, send_guess, tap
from tests.browser.tour import NAMES
from tests.conftest import PASSWORD
from tests.dealing import Dealt

pytestmark = pytest.mark.timeout(900)


@pytest.fixture
def phones(visit):
    pages = {}
    for number, name in enumerate(NAMES, 1):
        page = pages[name] = visit(None, "/")
        tap(page, "text=Join the league")
        page.fill("[name=username]", name)
        page.fill("[name=email]", f"gambler{number}@example.org")
        page.fill("[name=password1]", PASSWORD)
        tap(page, "main form button")
        expect(page.locator("main")).to_contain_text(f"Welcome, gambler #0{number}")
    return pages


def sit_down(game, host, *guests):
    tap(host, f"[href='/tables/new/{game}/']", "text=Open the table")
    table = Dealt(host.input_value("#link").split("/")[-2])
    for guest in guests:
        tap(guest, "text=Find a table", ".tables a", "button:text('Take a seat')")
        expect(guest.locator(".chair.mine")).to_be_visible()
    for page in (host, *guests):
        page.goto(table.url)
    return table, {user.username: seat for seat, user in enumerate(table.players)}


def counts(page, seats):
    return [
        int(page.locator(".chair", has_text=name).locator(".count").text_content().split()[-1])
        for name in seats
    ]


def standings(page):
    tap(page, "nav >> text=Standings")
    page.wait_for_url("/standings/")
    columns = (page.locator(f"#standings tbody {cell}") for cell in (".rank", "bdi", ".chips"))
    return [
        " ".join(row) for row in zip(*(each.all_inner_texts() for each in columns), strict=True)
    ]


def test_five_people_play_double_bluff_and_the_silent_one_pays_for_it(phones, clock):
    table, seats = sit_down("double-bluff", *phones.values())
    silent = phones.pop("Eve Lyn")
    ada, *doubters = phones.values()
    expect(silent.locator("#duty")).to_contain_text("With no claim you are absent")

    def close_the_phase():
        table.expire(clock)
        for page in phones.values():
            catch_up(page)

    # Every claim is true, and every call is right but that all doubt Ada. So each round costs
    # a player the card shown, a doubter one more, and Eve Lyn one to each of the four.
    for round, expected in enumerate(
        [[11, 7, 7, 7, 3], [14, 6, 6, 6, -2], [16, 4, 4, 4, -2], [18, 2, 2, 2, -2], None], 1
    ):
        for page in phones.values():
            tap(page, "[name=card] >> nth=-1", "#kind-highest", "#send-claim")
            expect(page.locator("#standing-claim")).to_contain_text("This is true")
        close_the_phase()
        for name, page in phones.items():
            for other in (other for other in phones if other != name):
                tap(page, f"#{'lie' if other == 'Ada' else 'truth'}-{seats[other]}")
            expect_saved(page, 3)
        close_the_phase()
        if expected is None:
            break
        assert counts(ada, NAMES) == expected
        if round == 1:
            catch_up(silent)
            expect(silent.locator("#exchange")).to_contain_text("You owe a random card to")
            expect(silent.locator("#pay")).to_have_count(0)
        for page in doubters:
            tap(page, "[name=pay] >> nth=0", f"#give-{seats['Ada']}")
            expect(page.locator("#creditors")).to_contain_text("Saved")
        close_the_phase()

    expect(ada.locator("#log")).to_contain_text("Eve Lyn is out, with a count of -2")
    assert sorted(rows(ada, "#result")) == [
        "1 Ada 20 5",
        "2 Ben 0 0",
        "2 Cleo 0 0",
        "2 Dev 0 0",
        "5 Eve Lyn -2 0",
    ]
    assert standings(silent) == ["1 Ada 5", *(f"2 {name} 0" for name in NAMES[1:])]


def test_four_people_play_liars_clue_with_a_wrong_guess_and_then_a_right_one(phones, clock):
    watcher = phones.pop("Eve Lyn")
    table, seats = sit_down("liars-clue", *phones.values())
    rash, silent, winner, _ = names = [*seats]

    def guess(page, cards):
        catch_up(page)
        choose_guess(page, cards)
        send_guess(page)

    tap(phones[rash], "#seat-2", "#common-diamond", "#send-question")
    expect(phones[rash].locator("#log")).to_contain_text(
        f"{rash} asked {winner}: “Do you hold a diamond?”"
    )
    table.expire(clock)
    guess(phones[rash], table.view(None).revealed)
    expect(phones[rash].locator("#duty")).to_contain_text("You are out")

    watcher.goto(table.url)
    expect(watcher.locator("#log")).to_contain_text(f"{silent} missed their turn")
    expect(watcher.locator("#log")).to_contain_text(f"{rash} guessed wrong and is out")
    expect(watcher.locator("#log")).not_to_contain_text("The wrong guess was")

    guess(phones[winner], table.game.view("dealer").hidden)
    expect(phones[winner].locator("#result .mine")).to_contain_text(winner)
    others = sorted(name for name in names if name != winner)
    assert standings(watcher) == [f"1 {winner} 5", *(f"2 {name} 0" for name in others)]
