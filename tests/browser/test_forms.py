"""Every button that the tour finds sends the same request with scripts and without."""

from urllib.parse import parse_qsl, urlsplit

import pytest

from tests.browser import tour
from tests.browser.playing import TIMEOUT_MS

# They differ from one page load to the next.
RANDOM = {"csrfmiddlewaretoken", "once"}
# Not those that are hidden wherever scripts run, or shown only where push works.
BUTTONS = "form[method=post]:not(#push, #watched) button:not([type=button], .no-script)"
KINDS = """buttons => buttons.map(button => [
    button.getAttribute("formaction") ?? button.form.getAttribute("action") ?? location.pathname,
    button.form.getAttribute("id"), button.name, button.name ? "" : button.textContent,
].join().replace(/[a-z2-9]{16}|[0-9]+/g, ""))"""
FILL_AND_PRESS = """button => {
    button.form.reset();
    button.form.noValidate = true;
    for (const field of button.form.elements) {
        if (field.matches("textarea, [type=text]") && !field.value) field.value = "Some words";
        if (field.matches("[type=radio]:enabled")) field.checked = true;
    }
    button.click();
}"""


class Listener:
    """A page whose posts are noted and never reach the site."""

    def __init__(self, page):
        self.page, self.posts = page, []
        page.route(lambda _url: True, self._arrive)

    def _arrive(self, route):
        request = route.request
        if request.method != "POST":
            route.continue_()
        elif request.url.endswith("/watched/"):  # A moment sends this by itself as it plays.
            route.fulfill(status=204)
        elif request.is_navigation_request():
            self.posts.append(request)
            route.fulfill(status=204)
        else:
            self.posts.append(request)
            route.fulfill(status=422, json={"detail": "Noted."})

    def press(self, number):
        self.page.locator(BUTTONS).nth(number).evaluate(FILL_AND_PRESS)
        for _ in range(TIMEOUT_MS // 10):
            if self.posts:
                return described(self.posts.pop())
            self.page.wait_for_timeout(10)
        raise AssertionError("The button sent nothing")


def described(request):
    kind = request.headers["content-type"].partition(";")[0]
    body = "" if kind == "multipart/form-data" else request.post_data
    fields = [each for each in parse_qsl(body, keep_blank_values=True) if each[0] not in RANDOM]
    return urlsplit(request.url)[2:4], kind, sorted(fields)


@pytest.mark.timeout(1200)
def test_each_button_sends_the_same_request_with_and_without_scripts(visit, console, live_server):
    console.allow_failed_requests(403, 404, 422)
    stops, pressed, faults = tour.stops(), set(), []
    scripted, plain = (Listener(visit(None, "about:blank", scripts=on)) for on in (True, False))
    for stop in stops:
        tour.sign_in(plain.page.context, stop.user, live_server.url)
        plain.page.goto(stop.path)
        kinds = plain.page.locator(BUTTONS).evaluate_all(KINDS)
        new = {kind: number for number, kind in enumerate(kinds) if kind not in pressed}
        if new:
            tour.sign_in(scripted.page.context, stop.user, live_server.url)
            scripted.page.goto(stop.path)
        for kind, number in new.items():
            pressed.add(kind)
            if (sent := scripted.press(number)) != (meant := plain.press(number)):
                faults.append(f"{stop.name}, {kind}: {sent} in place of {meant}")
    assert not faults, "\n".join(faults)
    assert any("Say no" in kind for kind in pressed)
