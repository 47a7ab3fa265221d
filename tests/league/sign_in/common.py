import time
from base64 import b32decode
from unittest.mock import patch
from urllib.request import HTTPRedirectHandler, ProxyHandler, build_opener

import pytest
from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.twofactor.totp import TOTP

from tests.conftest import PASSWORD
from tests.league.views.browsing import browser, page, send


class _StayPut(HTTPRedirectHandler):
    def redirect_request(self, *_arguments):
        return None


def press(client, response, words):
    """Sends the form of the button with these words."""
    for form in page(response).all("form"):
        for button in (each for each in form.all("button") if each.text == words):
            own = {button["name"]: button["value"]} if "name" in button.attributes else {}
            action = form.attributes.get("action") or response.wsgi_request.get_full_path()
            return send(client, form, own, action, follow=True)
    raise AssertionError(f"No button says {words}.")


def go_through(client, response, words="Continue with Discord"):
    """To the stand-in and back. Gives the page at which that ends."""
    url = press(client, response, words)["Refresh"].removeprefix("0; url=")
    assert url.startswith("http://127.0.0.1:")
    with pytest.raises(OSError, match="302") as redirect:
        build_opener(ProxyHandler({}), _StayPut).open(url)
    with redirect.value as answer:
        client.callback = answer.headers["Location"]
    return client.get(client.callback, follow=True)


def arrive(client, name="Discord", path="/accounts/login/"):
    return go_through(client, client.get(path, follow=True), f"Continue with {name}")


def confirmed_browser(user):
    client = browser(user)
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    return client


def link(user, name="Discord"):
    client = confirmed_browser(user)
    return go_through(client, client.get("/accounts/links/"), f"Link {name}")


def path_of(response):
    return response.wsgi_request.path


def code_for(key):
    """As an authenticator app works it out."""
    return TOTP(b32decode(key), 6, SHA1(), 30).generate(time.time()).decode()


def set_up_app(user):
    """Gives the browser that did it, the app's key and the recovery codes."""
    client, path = confirmed_browser(user), "/accounts/2fa/totp/activate/"
    key = page(client.get(path)).one(id="key").text
    # allauth finishes on commit, and a test's own transaction never commits.
    with patch("django.db.transaction.on_commit", lambda finish: finish()):
        shown = client.post(path, {"code": code_for(key)}, follow=True)
    return client, key, [each.text for each in page(shown).one(id="codes").all("code")]
