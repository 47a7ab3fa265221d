"""One whole game in the browser, served as a large league would be."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.playing import TIMEOUT_MS, close_moments, expect_saved, rows, tap
from tests.conftest import PASSWORD
from tests.league.runtime.site import Site
from tests.services import wait_until

pytestmark = [pytest.mark.own_stack, pytest.mark.real_time, pytest.mark.timeout(900)]

NAMES = ("Ada", "Ben", "Cleo")
FALL_DUE = """
from django.utils import timezone
from games.tables.models import Table

Table.objects.update(deadline=timezone.now())
"""


@pytest.fixture
def site(postgres, redis, tmp_path):
    with Site(tmp_path, DATABASE_URL=postgres.new_database(), REDIS_URL=redis.url()) as site:
        yield site.start()


@pytest.fixture
def phones(browser, site, console):
    phone = {"base_url": site.url, "reduced_motion": "reduce", **PHONE}
    contexts = [browser.new_context(**phone) for _name in NAMES]
    for context in contexts:
        context.set_default_timeout(TIMEOUT_MS)
        console.watch(context)
        close_moments(context.new_page())
    yield [context.pages[0] for context in contexts]
    for context in contexts:
        context.close()


def test_three_people_play_double_bluff_on_postgresql_redis_and_celery(site, phones):
    for page, name in zip(phones, NAMES, strict=True):
        page.goto("/accounts/signup/")
        page.fill("[name=username]", name)
        page.fill("[name=email]", f"{name}@example.org")
        page.fill("[name=password1]", PASSWORD)
        tap(page, "main form button")
        page.wait_for_url("/")
    ada, *doubters = phones
    tap(ada, "[href='/tables/new/double-bluff/']")
    ada.select_option("[name=seats]", "3")
    tap(ada, "[name=pace][value=brisk]", "text=Open the table")
    link = ada.input_value("#link")
    for page in doubters:
        page.goto(link)
        tap(page, "button:text('Take a seat')")
        expect(page.locator(".chair.mine")).to_be_visible()

    def all_press_ready():
        for page in phones:
            tap(page, "#ready-button[value=yes]")

    def claim_and_call():
        """Every claim is true, and every call is right but that both doubt Ada."""
        for page in phones:
            tap(page, "#claiming [name=card] >> nth=-1", "#kind-highest", "#send-claim")
            expect(page.locator("#standing-claim")).to_contain_text("This is true")
        all_press_ready()
        for page, name in zip(phones, NAMES, strict=True):
            for other in (other for other in NAMES if other != name):
                poll = page.locator(".chair", has_text=other)
                poll.locator(f"[value={'lie' if other == 'Ada' else 'truth'}][type=radio]").tap()
            expect_saved(page, 2)

    claim_and_call()
    site.shell(FALL_DUE)  # Nobody is Ready, so only Celery's sweep can close the calls.
    for page in doubters:
        tap(page, "[name=pay] >> nth=0", "[name=creditor]")
        expect(page.locator("#creditors")).to_contain_text("Saved")
    expect(ada.locator("#exchange")).to_contain_text("You are due a card")
    all_press_ready()
    claim_and_call()
    all_press_ready()

    expect(ada.locator("#result")).to_be_visible()
    assert sorted(rows(ada, "#result")) == ["1 Ada 6 5", "2 Ben 0 0", "2 Cleo 0 0"]
    mailed = "SELECT 1 FROM notices_notice WHERE kind = 'result' AND sent_at IS NOT NULL"
    wait_until(lambda: len(site.rows(mailed)) == 3, "the result to be mailed")
    ada.goto("/standings/")
    expect(ada.locator("#standings tbody .chips")).to_have_text(["5", "0", "0"])
