"""The push button and the service worker in Chromium.

Only the browser's own call to its maker's push service is replaced, since that needs the internet.
"""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import sync_playwright

from games.notices.models import Device
from games.notices.push import vapid
from tests.games.notices.common import Browser
from tests.services import PATIENCE, needs, program

SUBSCRIBING = """
const { endpoint, ...keys } = SUBSCRIPTION;
const made = () => ({
  endpoint,
  toJSON: () => ({ endpoint, keys }),
  options: { applicationServerKey: Uint8Array.from(
    atob(localStorage.key_.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0)) },
});
PushManager.prototype.getSubscription = async () => (localStorage.key_ ? made() : null);
PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
  localStorage.key_ = applicationServerKey;
  return made();
};
"""
# A desktop's own notifications are out of a test's sight, so the worker's call is recorded.
RECEIVING = """async (data) => {
  let shown;
  registration.showNotification = async (title, options) => (shown = { title, ...options });
  const push = new PushEvent("push", { data });
  push.waitUntil = () => {};
  dispatchEvent(push);
  return [registration.scope, shown.title, shown.body, shown.data];
}"""
PUSH = {"title": "News from 2 tables", "body": "<b>One</b>\nTwo", "path": "/notices/"}


def subscribe_and_receive(site, session, subscription):
    complaints = []
    with sync_playwright() as playwright:
        context = playwright.chromium.launch(executable_path=program("chromium")).new_context()
        context.set_default_timeout(PATIENCE * 1000)
        context.add_cookies([{"name": "sessionid", "value": session, "url": site}])
        context.add_init_script(SUBSCRIBING.replace("SUBSCRIPTION", json.dumps(subscription)))
        page = context.new_page()
        page.on("console", lambda said: said.type == "error" and complaints.append(said.text))
        page.on("pageerror", complaints.append)
        with context.expect_event("serviceworker") as worker:
            page.goto(f"{site}/accounts/notices/")
        page.get_by_role("button", name="Push to this device").click()
        page.get_by_text("(this device)").wait_for()
        shown = worker.value.evaluate(RECEIVING, json.dumps(PUSH))
        return page.evaluate("localStorage.key_"), shown, complaints


@needs("chromium")
@pytest.mark.real_time
def test_a_browser_subscribes_and_its_worker_shows_a_push(live_url, cast, client, service):
    client.force_login(cast[0])
    subscription = Browser(f"{service.url}/push/phone").subscription
    with ThreadPoolExecutor() as thread:
        session = client.session.session_key
        visit = thread.submit(subscribe_and_receive, live_url, session, subscription)
    key, shown, complaints = visit.result()
    assert (key, complaints) == (vapid.public_key(), [])
    assert shown == [f"{live_url}/", *PUSH.values()]
    assert Device.objects.filter(user=cast[0]).values(*subscription).get() == subscription
