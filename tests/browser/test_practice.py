"""From the home page to the coach's review, at 360 px, by touch."""

from playwright.sync_api import expect

from games.bots.turns import play_bots
from games.tables.models import Table
from tests.browser.playing import catch_up, choose_guess, expect_saved, send_guess, tap
from tests.conftest import member
from tests.dealing import DOUBLE_BLUFF, LIARS_CLUE, Dealt


def begin(page, game):
    page.goto("/")
    tap(page, f"[formaction='/practice/{game}/']")
    # Until the page has loaded, it has set no timer for `catch_up` to move on.
    page.wait_for_url("/tables/*/")
    expect(page.locator("#guidance")).to_be_visible()
    return Dealt(Table.objects.get(game=game).pk)


def let_the_bots_play(page, table):
    before = table.table.revision
    play_bots()
    if table.table.revision != before:
        catch_up(page)


def read_the_review(page, table):
    tap(page, "#result #to-the-coach")
    page.wait_for_url(f"{table.url}coach/")
    expect(page.locator("h1")).to_contain_text("The coach on")
    expect(page.locator("main .panel").first).to_be_visible()


def do_all_that_is_asked(page, view):
    expect(page.locator("#guidance")).to_be_visible()
    if view.phase == "claim":
        tap(page, "[name=card] >> nth=-1", "#kind-highest", "#send-claim")
        expect(page.locator("#standing-claim")).to_contain_text("Your claim is in")
    elif view.phase == "bluff":
        tap(page, *(f"#truth-{other}" for other in view.polls))
        expect_saved(page, len(view.polls))
    else:
        for creditor in view.choose[: len(view.hand)]:
            tap(page, "[name=pay]:enabled >> nth=0", f"#give-{creditor}")
            expect(page.locator(f"#give-{creditor}")).to_contain_text("Saved")
    expect(page.locator("#ready-button.primary")).to_be_in_viewport()


def test_a_new_member_practises_both_games_and_reads_the_reviews(visit):
    ada = member("Ada")
    page = visit(ada, "/")

    table = begin(page, LIARS_CLUE)
    seat = table.players.index(ada)
    let_the_bots_play(page, table)
    tap(page, f"#seat-{(seat + 1) % 4}", "#common-diamond", "#send-question")
    expect(page.locator("#duty")).to_contain_text("turn to ask")
    let_the_bots_play(page, table)
    expect(page.locator("#duty")).to_have_text("Ask your question")
    hidden = table.game.view("dealer").hidden
    choose_guess(page, hidden)
    send_guess(page)
    expect(page.locator("#result .mine")).to_contain_text("Ada")
    read_the_review(page, table)

    table = begin(page, DOUBLE_BLUFF)
    seat = table.players.index(ada)
    let_the_bots_play(page, table)
    while table.sight(seat).is_still_in:
        key = table.key
        # Each kind of phase once. After that Ada only presses Ready, and so goes out sooner.
        if key in ("1-claim", "1-bluff", "2-exchange"):
            do_all_that_is_asked(page, table.view(seat))
        tap(page, "#ready-button")
        expect(page.locator(f"#phase[data-phase='{key}']")).to_have_count(0)
        let_the_bots_play(page, table)
    expect(page.locator("#result .bot")).to_have_count(4)
    read_the_review(page, table)
