import re
import shutil
from datetime import timedelta

import pytest
from django.db import connections
from playwright.sync_api import expect, sync_playwright

from tests.browser.playing import TIMEOUT_MS, close_moments
from tests.browser.tour import sign_in
from tests.conftest import START

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}


@pytest.fixture(scope="package")
def playwright():
    """The plugin's own lasts the session, and its event loop would outlive these tests."""
    if not shutil.which("chromium"):
        pytest.skip("needs chromium")
    expect.set_options(timeout=TIMEOUT_MS)
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as running:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield running
        # Under a running loop Django keeps separate connections, which nothing else would close.
        connections.close_all()


@pytest.fixture(scope="package")
def browser(playwright):
    with playwright.chromium.launch(executable_path=shutil.which("chromium")) as chromium:
        yield chromium


@pytest.fixture
def browser_context_args(live_url):
    return {"base_url": live_url, "reduced_motion": "reduce", **PHONE}


class Console:
    def __init__(self):
        self.errors, self.provoked = [], []

    def watch(self, context):
        context.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        context.on("weberror", lambda thrown: self.errors.append(str(thrown.error)))

    def allow_failed_requests(self, *reasons):
        """Each reason is a status, or Chromium's name for a network error."""
        self.provoked += [f"Failed to load resource: .*{reason}" for reason in reasons]
        if any(isinstance(reason, str) for reason in reasons):
            self.provoked.append("htmx: htmx:error: Failed to fetch")

    def unexpected(self):
        return [
            error
            for error in self.errors
            if not any(re.match(pattern, error) for pattern in self.provoked)
        ]


@pytest.fixture
def console():
    console = Console()
    yield console
    assert console.unexpected() == []


@pytest.fixture
def visit(console, new_context, live_server):
    """Opens a page on a phone of its own. Its timers stand still, so it polls only when told."""

    def visit(user, path, *, scripts=True, timers=False, moments=False):
        context = new_context(java_script_enabled=scripts)
        context.set_default_timeout(TIMEOUT_MS)
        console.watch(context)
        sign_in(context, user, live_server.url)
        if scripts and not timers:
            context.clock.install(time=START - timedelta(days=1))
            context.clock.pause_at(START)
        page = context.new_page()
        if scripts and not moments:
            close_moments(page)
        page.goto(path)
        return page

    return visit
