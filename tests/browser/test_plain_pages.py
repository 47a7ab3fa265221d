from playwright.sync_api import expect

from games.engine.registry import get_registry
from tests.dealing import deal
from tests.games.tables.plain.bazaar import Bazaar


def test_a_plain_form_that_failed_is_sent_again_as_it_now_reads(visit, console, cast):
    get_registry().add(Bazaar())
    table = deal(cast[:2], "bazaar")
    page = visit(table.players[0], table.url)
    console.allow_failed_requests("ERR_FAILED")
    page.route("**/move/", lambda route: route.abort(), times=1)
    page.check("#offer-to-1")
    page.check("#offer-ware-tea")
    page.fill("#offer-price", "40")
    page.click("#move-offer-send")
    expect(page.locator("#problems .problem")).to_be_visible()

    page.fill("#offer-price", "45")
    page.click("#move-offer-send")
    expect(page.locator("#in-the-open")).to_contain_text("Price in coins45")
