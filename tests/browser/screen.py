"""The table on one screen: its tabs, and what must be in view."""

from playwright.sync_api import expect

SMALL_PHONE, TALL_PHONE = {"width": 360, "height": 640}, {"width": 390, "height": 844}
DESKTOP = {"width": 1366, "height": 768}
MAIN_BUTTONS = "#onward :is(button, .button):visible"
OVERFLOW = """() => {
    const { scrollWidth, scrollHeight } = document.documentElement;
    return [Math.max(scrollWidth - innerWidth, 0), Math.max(scrollHeight - innerHeight, 0)];
}"""


def open_tab(page, name):
    """On a desktop some panes have no tab, as they always show."""
    if not page.locator(f"#pane-{name}").is_visible():
        page.locator(f"#tab-{name}").click()
    expect(page.locator(f"#pane-{name}")).to_be_visible()


def assert_in_view(page, *selectors):
    """All of each, with no pane cutting any of it off."""
    for selector in selectors:
        expect(page.locator(selector)).to_be_in_viewport(ratio=0.98)


def assert_on_one_screen(page, *outcomes):
    """The page does not scroll, and shows the phase, its clock, the task and the main button."""
    assert page.evaluate(OVERFLOW) == [0, 0]
    assert_in_view(page, "#phase-title", "#felt", "#tabs", *outcomes)
    if page.locator("#phase").get_attribute("data-phase"):
        assert_in_view(page, "#clock", "#duty")
    for button in page.locator(MAIN_BUTTONS).all():
        expect(button).to_be_in_viewport(ratio=0.98)
