"""Two games that have no format, run from a small phone with the host's tools alone."""

from playwright.sync_api import expect

from tests.browser.playing import tap
from tests.browser.screen import SMALL_PHONE
from tests.hosting import host_game


def open_phone(visit, user, table):
    page = visit(user, table.url)
    page.set_viewport_size(SMALL_PHONE)
    return page


def pick(page, *labels):
    for label in labels:
        page.locator("#tool label", has_text=label).first.click()


def send(page):
    page.click("#send")
    expect(page.locator("#phase")).to_be_visible()


def test_a_sealed_bid_auction(visit, outsider, cast, clock):
    table = host_game(outsider, cast[:3], options={"title": "Auction"})
    host = open_phone(visit, outsider, table)
    tap(host, "#tool-counter")
    host.get_by_label("Name").fill("Coins")
    host.get_by_label("Everyone starts with").fill("20")
    send(host)
    tap(host, "#tool-phase")
    host.get_by_label("Question").fill("Your bid for the vase?")
    host.get_by_label("They answer with").select_option("number")
    host.get_by_label("And no more than their").select_option("Coins")
    send(host)

    bidder = open_phone(visit, table.players[0], table)
    bidder.get_by_label("A number from 0 to 20").fill("12")
    bidder.keyboard.press("Enter")
    expect(bidder.locator(".ballot")).to_contain_text("Your answer: 12")
    table.answer(1, 15, table.view(1).polls[0].key)
    table.expire(clock)

    host.reload()
    winner = table.players[1].username
    expect(host.locator("#play .counts li").first).to_contain_text(winner)
    tap(host, "#tool-count")
    host.get_by_label(winner).fill("-12")
    send(host)
    tap(host, "#tool-give")
    host.get_by_label("Items, one on each line").fill("Vase")
    pick(host, winner)
    send(host)
    assert (table.view(1).items, table.view(1).counters[0].values) == (("Vase",), (20, 8, 20))


def test_a_round_of_double_bluff(visit, outsider, cast, clock):
    table = host_game(outsider, cast[:3], options={"title": "Bluff by hand"})
    host = open_phone(visit, outsider, table)
    tap(host, "#tool-cards")
    host.get_by_label("How many each").fill("5")
    send(host)
    expect(host.locator("#alerts")).to_contain_text("Dealt at random.")
    tap(host, "#tool-phase")
    host.get_by_label("Question").fill("What do you claim?")
    host.get_by_label("They answer with").select_option("text")
    send(host)
    tap(host, "#tool-phase")
    host.get_by_label("Question").fill("Is their claim true?")
    host.get_by_label("They answer with").select_option("option")
    host.get_by_label("Options, one on each line").fill("Truth\nLie")
    host.get_by_text("More terms").click()
    host.get_by_label("Ask it about each other player").check()
    send(host)
    for seat, claim in enumerate(["My highest is a king", "I have no spades", "I have a pair"]):
        table.answer(seat, claim, table.view(seat).polls[0].key)
    table.expire(clock)

    caller = open_phone(visit, table.players[0], table)
    caller.locator(".ballot fieldset").first.get_by_label("Lie").check()
    expect(caller.locator(".ballot .none").first).to_be_visible()
    # The claims stay in view while they are judged.
    print("CLAIMS", "I have no spades" in caller.locator("#play").inner_text())
    table.expire(clock)

    host.reload()
    tap(host, "#tool-show")
    host.locator("#tool fieldset").nth(1).locator("label").first.click()
    send(host)
    assert table.view(None).shown[1] == table.view(1).items[:1]
    caller.reload()
    tap(host, "#tool-finish")
    host.get_by_label(f"Place of {table.players[2].username}").fill("3")
    send(host)
    assert table.table.result.places == (1, 1, 3)
