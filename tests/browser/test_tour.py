"""What holds of every page, and of the site as a whole."""

import re
from functools import cache

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser import tour
from tests.browser.playing import tap

HEAVIEST_TABLE = 80_000
# Any that the tour has fetched so far, but for the scripts of signing in and of sharing.
TABLES_FILE = re.compile(r"/static/(?!mfa/|js/passkeys|js/share)")
EVERY_RULE = {"resultTypes": ["violations"]}
# A theme changes nothing but colours.
COLOUR_RULES = EVERY_RULE | {"runOnly": ["color-contrast", "link-in-text-block"]}
AUDIT = """async options => (await axe.run(options)).violations.flatMap(
    rule => rule.nodes.map(node => `${rule.id} at ${node.target}`))"""
INLINE_SCRIPTS = """() => [...document.querySelectorAll("*")].filter(element =>
    element.matches("script:not([src])") || element.getAttributeNames().some(
        name => name.startsWith("on"))).length"""


@pytest.mark.timeout(1200)
def test_every_page_fits_a_phone_is_accessible_and_is_light(visit, console, live_server, client):
    stops, axe = tour.stops(), Axe()
    page = visit(None, "about:blank", timers=True)
    fetched, faults = set(), []
    page.on("request", lambda request: fetched.add(request.url))

    @cache
    def weight(url):
        # The live server hands out static files itself, without the site's compression.
        answer = client.get(url.removeprefix(live_server.url), headers={"Accept-Encoding": "gzip"})
        assert answer.status_code == 200, url
        return len(answer.getvalue())

    def faults_at(stop):
        page.goto("about:blank")  # Or an address that differs only after its # would load nothing.
        tour.sign_in(page.context, stop.user, live_server.url)
        page.emulate_media(color_scheme="light")
        answer = page.goto(stop.path)
        assert answer.status == stop.status, stop.name
        policy = answer.headers["content-security-policy"]
        if "default-src 'self'" not in policy or "script-src" in policy:
            yield f"the policy is {policy}"
        tap(page, *stop.taps)
        expect(page.locator("[aria-busy]")).to_have_count(0)
        if page.evaluate(INLINE_SCRIPTS):
            yield "it has an inline script"
        if (width := page.evaluate("document.documentElement.scrollWidth")) > 360:
            yield f"it is {width} px wide"
        if page.locator("#felt").count():
            assets = sum(weight(url) for url in [*fetched] if TABLES_FILE.search(url))
            total = int(answer.headers["content-length"]) + assets + weight("/manifest.webmanifest")
            if total > HEAVIEST_TABLE:
                yield f"it weighs {total} bytes"
        page.evaluate(axe.axe_script)
        yield from page.evaluate(AUDIT, EVERY_RULE)
        page.emulate_media(color_scheme="dark")
        yield from (f"{fault}, in the dark" for fault in page.evaluate(AUDIT, COLOUR_RULES))
        # An error page's own status is the one error that the console may show.
        yield from (error for error in console.errors if f"status of {stop.status}" not in error)
        console.errors.clear()

    for stop in stops:
        faults += [f"{stop.name}: {fault}" for fault in faults_at(stop)]
    assert not faults, "\n".join(faults)
    assert [url for url in fetched if not url.startswith(live_server.url)] == []


def test_the_site_can_be_put_on_a_home_screen(visit):
    page = visit(None, "/")
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    about = page.request.get(manifest["url"]).json()
    assert (about["display"], about["start_url"]) == ("standalone", "/")
    size_of = """async src => {
        const icon = Object.assign(new Image(), { src });
        await icon.decode();
        return `${icon.naturalWidth}x${icon.naturalHeight}`;
    }"""
    sizes = {icon["sizes"]: page.evaluate(size_of, icon["src"]) for icon in about["icons"]}
    assert sizes == {"192x192": "192x192", "512x512": "512x512"}
    for link in page.locator("link[rel$=icon]").all():
        assert page.evaluate(size_of, link.get_attribute("href")) != "0x0"
