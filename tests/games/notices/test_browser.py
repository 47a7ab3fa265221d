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
from tests.services import TIMEOUT, needs, program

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
# The worker's own view of the push service, which hands out `next` when it is asked again.
IN_THE_WORKER = """([current, next]) => {
  const made = ({ endpoint, ...keys }) => ({
    toJSON: () => ({ endpoint, keys }),
    options: { applicationServerKey: Uint8Array.of(4, 2) },
  });
  self.subscriptions = { oldSubscription: made(current), newSubscription: made(next) };
  PushManager.prototype.getSubscription = async () => made(current);
  PushManager.prototype.subscribe = async () => made(next);
}"""
CHANGING = """async (isDescribed) => {
  for (let tries = 0; tries < 500 && !(await caches.match("/subscription")); tries++) {
    await new Promise((wake) => setTimeout(wake, 20));
  }
  const change = Object.assign(new Event("pushsubscriptionchange"), isDescribed && subscriptions);
  await new Promise((done) => dispatchEvent(Object.assign(change, { waitUntil: done })));
}"""
PUSH = {"title": "News from 2 tables", "body": "<b>One</b>\nTwo", "path": "/notices/"}


def subscribe_and_run(site, session, subscriptions, script, argument):
    complaints = []
    with sync_playwright() as playwright:
        context = playwright.chromium.launch(executable_path=program("chromium")).new_context()
        context.set_default_timeout(TIMEOUT * 1000)
        context.add_cookies([{"name": "sessionid", "value": session, "url": site}])
        context.add_init_script(SUBSCRIBING.replace("SUBSCRIPTION", json.dumps(subscriptions[0])))
        page = context.new_page()
        page.on("console", lambda said: said.type == "error" and complaints.append(said.text))
        page.on("pageerror", complaints.append)
        with context.expect_event("serviceworker") as worker:
            page.goto(f"{site}/accounts/notices/")
        button = page.get_by_role("button", name="Push to this device")
        button.wait_for()
        worker.value.evaluate(IN_THE_WORKER, subscriptions)
        button.click()
        page.get_by_text("(this device)").wait_for()
        result = worker.value.evaluate(script, argument)
        assert complaints == []
        return page.evaluate("localStorage.key_"), result


@pytest.fixture
def subscriptions(service):
    return [Browser(f"{service.url}/push/{name}").subscription for name in ("first", "second")]


@pytest.fixture
def run_in_worker(live_url, cast, client, subscriptions):
    def run(script, argument):
        client.force_login(cast[0])
        session = client.session.session_key
        with ThreadPoolExecutor() as thread:
            visit = thread.submit(
                subscribe_and_run, live_url, session, subscriptions, script, argument
            )
        return visit.result()

    return run


def stored(user):
    return Device.objects.filter(user=user).values("endpoint", "p256dh", "auth").get()


@needs("chromium")
@pytest.mark.real_time
def test_a_browser_subscribes_and_its_worker_shows_a_push(
    run_in_worker, live_url, cast, subscriptions
):
    key, shown = run_in_worker(RECEIVING, json.dumps(PUSH))
    assert (key, shown) == (vapid.get_public_key(), [f"{live_url}/", *PUSH.values()])
    assert stored(cast[0]) == subscriptions[0]


@needs("chromium")
@pytest.mark.real_time
@pytest.mark.parametrize("is_described", [True, False])
def test_the_worker_reports_a_subscription_that_has_changed(
    run_in_worker, cast, subscriptions, is_described
):
    run_in_worker(CHANGING, is_described)
    assert stored(cast[0]) == subscriptions[1]
