"""The minute that a player spends, starting from the home page."""

import re
from datetime import timedelta

from playwright.sync_api import expect

from tests.browser.playing import expect_saved, tap
from tests.dealing import deal


def test_a_claim_takes_five_taps_and_the_next_table_one_more(visit, cast, clock):
    urgent = deal(cast)
    clock.shift(timedelta(hours=1))
    later = deal(cast)
    page = visit(urgent.players[0], "/")
    expect(page).to_have_title(re.compile(r"^\(2\) "))

    tap(page, "#owed a >> nth=0")
    page.wait_for_url(urgent.url)
    tap(page, "[name=card] >> nth=2", "#kind-lowest", "#position-3", "#send-claim")
    expect(page).to_have_title(re.compile(r"^\(1\) "))
    claim = urgent.view(0).claim
    assert (claim.card, claim.kind, claim.position) == (urgent.view(0).hand[2], "lowest", 3)
    expect(page.locator("#standing-claim")).to_be_in_viewport()

    tap(page, "#next-table")
    expect(page).to_have_url(later.url)


def test_a_poll_on_four_opponents_takes_five_taps(visit, cast, clock):
    table = deal(cast)
    table.claim(*range(5))
    table.expire(clock)
    page = visit(table.players[0], "/")
    tap(page, "#owed a")
    page.wait_for_url(table.url)
    tap(page, "#truth-1", "#lie-2", "#lie-3", "#truth-4")
    expect_saved(page, 4)
    assert table.view(0).votes == {1: "truth", 2: "lie", 3: "lie", 4: "truth"}
    expect(page).to_have_title(re.compile("^Double Bluff"))


def test_the_countdown_runs(visit, cast):
    deal(cast[:3], pace="live")
    page = visit(cast[0], "/")
    expect(page.locator(".countdown")).to_have_text("4 min 0 s")
    page.clock.fast_forward(61_000)
    expect(page.locator(".countdown")).to_have_text("2 min 59 s")
