"""A page on the real `serve`. Its timers stand still, so only its stream can bring it news."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.playing import TIMEOUT_MS
from tests.league.runtime.site import Site

pytestmark = [pytest.mark.own_stack, pytest.mark.real_time]

DEAL = """
from django.test import Client
from accounts.models import ApiToken, User
from tests.dealing import deal

cast = [User.objects.create_user(name) for name in ("ada", "ben", "cleo")]
(browser := Client()).force_login(cast[0])
print(deal(cast).id, browser.cookies["sessionid"].value, ApiToken.issue(cast[1], "Mine"))
"""
STOP_LONG_TIMERS = """
const setTimeout = window.setTimeout;
window.setTimeout = (job, wait) => (wait >= 1000 ? 0 : setTimeout(job, wait));
"""


def test_a_page_hears_of_a_change_at_once_and_again_after_a_restart(browser, console, tmp_path):
    with Site(tmp_path) as site, browser.new_context(base_url=site.url, **PHONE) as context:
        table_id, session, token = site.start().shell(DEAL).split()
        console.watch(context)
        console.allow_failed_requests("ERR_CONNECTION_")
        context.set_default_timeout(TIMEOUT_MS)
        context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])
        context.add_init_script(STOP_LONG_TIMERS)
        page = context.new_page()
        with page.expect_response("**/stream/"):
            page.goto(f"/tables/{table_id}/")

        def say(words):
            with site.client(headers={"Authorization": f"Bearer {token}"}) as ben:
                path = f"/api/v1/tables/{table_id}/rooms/table/posts"
                assert ben.post(path, json={"text": words}).is_success
            expect(page.locator("#talk-posts")).to_contain_text(words)

        say("Before")
        assert site.stop() == 0
        site.start()
        say("After")
