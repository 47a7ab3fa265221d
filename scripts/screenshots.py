"""Pictures of a made-up league.

With no arguments it renews the README's pictures and the home-screen icons. With a folder, it
fills that with every page, phase and moment (or those of the named stops), on two phones and a
desktop, light and dark.
"""

import hashlib
import itertools
import os
import shutil
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal

import django
from django.core.management import call_command
from playwright.sync_api import Browser, Page, ViewportSize, sync_playwright
from pytest_django.live_server_helper import LiveServer

ROOT = Path(__file__).resolve().parent.parent
SCREENS: dict[str, ViewportSize] = {
    "small": {"width": 360, "height": 640},
    "phone": {"width": 390, "height": 844},
    "desktop": {"width": 1366, "height": 768},
}
SCHEMES: tuple[Literal["light", "dark"], ...] = ("light", "dark")
# By the name of the scene: the file, the screen and the colours.
README_PICTURES = {
    "calls": ("calls", "phone", "light"),
    "exchange-moment-1-playing": ("reveal", "phone", "dark"),
    "question": ("question", "phone", "light"),
    "story": ("story", "phone", "light"),
}
README_STOPS = ("calls", "exchange", "question", "story")
STEP_MS = 400
TIMEOUT_MS = 120_000


def main(folder: str = "", *names: str) -> None:
    os.environ |= {"DJANGO_SETTINGS_MODULE": "tests.settings", "DJANGO_ALLOW_ASYNC_UNSAFE": "1"}
    django.setup()
    call_command("migrate", verbosity=0)
    from games.tables.actions import dealing
    from tests.browser import tour

    numbers = itertools.count()
    dealing.make_secret = lambda: hashlib.sha256(b"%d" % next(numbers)).digest()
    names = names if folder else README_STOPS
    wanted = (stop for stop in tour.make_stops() if not names or stop.name in names)
    stops = [*itertools.islice(wanted, len(names) or None)]
    server = LiveServer("127.0.0.1")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for stop in stops:
            page = browser.new_page(
                viewport=SCREENS["phone"], has_touch=True, device_scale_factor=1 if folder else 2
            )
            page.set_default_timeout(TIMEOUT_MS)
            tour.sign_in(page.context, stop.user, server.url)
            # With its clock stopped, a moment waits to be pictured.
            page.clock.install(time=0)
            page.clock.pause_at(3600)
            page.goto(server.url + stop.path)
            for scene in walk_through(page, stop.name, stop.taps):
                for path, screen, scheme in list_pictures(scene, folder):
                    page.set_viewport_size(SCREENS[screen])
                    page.emulate_media(color_scheme=scheme)
                    page.screenshot(path=path, full_page=bool(folder), animations="disabled")
                page.set_viewport_size(SCREENS["phone"])
            page.close()
        if not folder:
            draw_icons(browser)
    server.stop()


def walk_through(page: Page, name: str, taps: Sequence[str]) -> Iterator[str]:
    """Names each scene while it shows: every moment that waits, and then the page itself."""
    from tests.browser.playing import tap

    playbill = page.locator("#playbill")
    for number in itertools.count(1):
        if playbill.is_hidden():
            break
        while playbill.is_visible() and not page.locator(".beat.now.judged").count():
            page.clock.run_for(STEP_MS)
        yield f"{name}-moment-{number}-playing"
        if page.locator("#theatre.long").count():
            page.keyboard.press("Escape")
            yield f"{name}-moment-{number}-summary"
        page.keyboard.press("Escape")
    tap(page, *taps)
    page.wait_for_selector("[aria-busy]", state="detached")
    yield name


def list_pictures(scene: str, folder: str) -> Iterator[tuple[Path, str, Literal["light", "dark"]]]:
    file, *look = README_PICTURES.get(scene, ("",))
    for screen, scheme in itertools.product(SCREENS, SCHEMES):
        if folder:
            yield Path(folder) / f"{scene}-{screen}-{scheme}.png", screen, scheme
        elif look == [screen, scheme]:
            yield ROOT / "docs" / "pictures" / f"{file}.png", screen, scheme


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
