"""What a player does on a page, and what a test waits for."""

import os

from playwright.sync_api import expect

TIMEOUT_MS = int(os.environ.get("BROWSER_TIMEOUT_MS", 60_000))
MOST_KEYS = 150
FIND_CLOSED_TAB = """element => {
    if (element.closest(".in-play") && !element.offsetWidth) return "play";
    const pane = element.closest("[data-pane]");
    return pane && !pane.offsetWidth ? pane.dataset.pane : null;
}"""


def tap(page, *selectors):
    for selector in selectors:
        # A read-back that arrived in mid-tap would move the target from under the finger.
        page.wait_for_selector("[aria-busy]", state="detached")
        bring_up(page, selector).tap()


def bring_up(page, selector):
    """At a table, opens the tab that holds it."""
    found = page.locator(selector)
    if tab := found.evaluate(FIND_CLOSED_TAB):
        page.locator(f"#tab-{tab}").click()
    return found


def choose_guess(page, cards):
    tap(page, "#got-it", *(f"#guess-{card}" for card in cards))


def send_guess(page):
    tap(page, "#send-guess", "#yes-send-guess")


def close_moments(page):
    """From now on, taps Continue whenever a moment's summary covers the Play pane."""

    def close(button):
        while button.is_visible():
            button.dispatch_event("click")

    page.add_locator_handler(page.locator("#close-moment"), close)


def poll_interval_ms(page):
    return int(float(page.locator("#live").get_attribute("data-every")) * 1000)


def catch_up(page):
    """Lets one poll fall due, and waits for the page to show the change that it finds."""
    live = page.locator("#live")
    stale = live.get_attribute("data-poll")
    page.clock.fast_forward(poll_interval_ms(page))
    expect(live).not_to_have_attribute("data-poll", stale)


def expect_saved(page, polls):
    expect(page.locator(".poll .saved:visible", has_text="Saved")).to_have_count(polls)


def rows(page, selector):
    return [" ".join(row.split()) for row in page.locator(f"{selector} tbody tr").all_inner_texts()]


def press_until(page, key, selector):
    for _ in range(MOST_KEYS):
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
        page.keyboard.press(key)
    raise AssertionError(f"{key} never reaches {selector}")


def key_in(page, selector, key="Enter"):
    if tab := page.locator(selector).first.evaluate(FIND_CLOSED_TAB):
        key_in(page, f"#tab-{tab}")
    press_until(page, "Tab", selector)
    page.keyboard.press(key)


def key_in_choice(page, name, value):
    press_until(page, "Tab", f"[name='{name}']")
    press_until(page, "ArrowRight", f"[value='{value}']")
    page.keyboard.press("Space")


class Line:
    """Stands between a page and one of the site's routes. It holds each request until told."""

    def __init__(self, page, path):
        self.page, self.held, self.is_clear = page, [], False
        page.route(f"**/{path}/", self._arrive)

    def _arrive(self, route):
        if self.is_clear:
            route.continue_()
        else:
            self.held.append(route)

    def wait_for_a_request(self):
        for _ in range(TIMEOUT_MS // 20):
            if self.held:
                return
            self.page.wait_for_timeout(20)
        raise AssertionError("The page sent nothing")

    def lose_the_answer(self):
        self.wait_for_a_request()
        route = self.held.pop()
        assert route.fetch(timeout=TIMEOUT_MS).ok
        route.abort()

    def clear(self):
        """Lets through what it holds, and all that follows."""
        self.wait_for_a_request()
        self.is_clear = True
        self.held.pop().continue_()
