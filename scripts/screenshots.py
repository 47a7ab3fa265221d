"""Pictures of a made-up league.

With no arguments it renews the README's pictures and the home-screen icons. With a folder, it
fills that with every page (or the named ones), on a phone in light and a desktop in dark.
"""

import hashlib
import itertools
import os
import shutil
import sys
from pathlib import Path
from typing import Any

import django
from django.core.management import call_command
from playwright.sync_api import Browser, sync_playwright
from pytest_django.live_server_helper import LiveServer

ROOT = Path(__file__).resolve().parent.parent
PHONE: dict[str, Any] = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
DESKTOP: dict[str, Any] = {"viewport": {"width": 1280, "height": 800}, "color_scheme": "dark"}
README_PICTURES = {"claim": "#felt", "confessional": "#confessional", "question": "#felt"}


def main(folder: str = "", *names: str) -> None:
    os.environ |= {"DJANGO_SETTINGS_MODULE": "tests.settings", "DJANGO_ALLOW_ASYNC_UNSAFE": "1"}
    django.setup()
    call_command("migrate", verbosity=0)
    from games.tables.actions import dealing
    from tests.browser import tour

    numbers = itertools.count()
    dealing.make_secret = lambda: hashlib.sha256(b"%d" % next(numbers)).digest()
    stops = [stop for stop in tour.stops() if not names or stop.name in names]
    server = LiveServer("127.0.0.1")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))

        def visit(stop: tour.Stop, **device: Any) -> Any:
            page = browser.new_page(**device)
            tour.sign_in(page.context, stop.user, server.url)
            page.goto(server.url + stop.path)
            for selector in stop.taps:
                page.click(selector)
            page.wait_for_selector("[aria-busy]", state="detached")
            return page

        for stop in stops:
            if folder:
                for name, device in {"phone": PHONE, "desktop": DESKTOP}.items():
                    page = visit(stop, **device)
                    page.screenshot(path=Path(folder) / f"{stop.name}-{name}.png", full_page=True)
                    page.close()
            elif stop.name in README_PICTURES:
                page = visit(stop, device_scale_factor=2, **PHONE)
                page.locator(README_PICTURES[stop.name]).evaluate("part => part.scrollIntoView()")
                page.screenshot(path=ROOT / "docs" / "pictures" / f"{stop.name}.png")
        if not folder:
            draw_icons(browser)
    server.stop()


def draw_icons(browser: Browser) -> None:
    icons = ROOT / "league" / "static" / "icons"
    drawing = (icons / "house.svg").read_text()
    for size in (192, 512):
        page = browser.new_page(viewport={"width": size, "height": size})
        # A phone may cut the icon to a circle, so the spade keeps clear of the edge.
        page.set_content(f'<body style="margin:8%;background:#123c2f">{drawing}')
        page.screenshot(path=icons / f"{size}.png")


if __name__ == "__main__":
    main(*sys.argv[1:])
