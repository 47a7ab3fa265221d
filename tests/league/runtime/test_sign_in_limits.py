import re

import pytest

from tests.league.runtime.site import Site

pytestmark = pytest.mark.own_stack

WRONG, LOCKED = "are not correct", "Too many failed login attempts"
# Lower limits, counted over a day, so that a slow machine does not outlast them.
SETTINGS = """
from league.settings import *

ACCOUNT_RATE_LIMITS |= {"login_failed": "3/d/ip,2/d/key"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
"""


def guess(site, name, forwarded_for):
    """A wrong password, as a proxy that speaks https passes it on."""
    headers = {
        "Host": "cards.example.org",
        "Origin": "https://cards.example.org",
        "X-Forwarded-Proto": "https",
        "X-Forwarded-For": forwarded_for,
    }
    with site.client(headers=headers) as proxy:
        token = proxy.get("/accounts/login/").cookies["csrftoken"]
        form = {"login": name, "password": "a guess", "csrfmiddlewaretoken": token}
        page = proxy.post("/accounts/login/", data=form, headers={"Cookie": f"csrftoken={token}"})
    return re.search(f"{WRONG}|{LOCKED}", page.text)[0]


def test_sign_in_limits_hold_across_processes_and_behind_a_proxy(either_site):
    one = either_site
    (one.folder / "strict.py").write_text(SETTINGS)
    one.settings |= {
        "SITE_URL": "https://cards.example.org",
        "DJANGO_SETTINGS_MODULE": "strict",
        "PYTHONPATH": str(one.folder),
    }
    with Site(one.folder / "other", **one.settings | {"BLUFFHOUSE_DATA": str(one.data)}) as other:
        one.start()
        other.start()

        # One name, from many addresses.
        assert guess(one, "ada", "192.0.2.1") == WRONG
        assert guess(other, "ada", "192.0.2.2") == WRONG
        assert guess(one, "ada", "192.0.2.3") == LOCKED

        # Many names, from one address. All before the proxy's own entry is the sender's word.
        assert guess(one, "ben", "198.51.100.1, 192.0.2.9") == WRONG
        assert guess(other, "cleo", "198.51.100.2, 192.0.2.9") == WRONG
        assert guess(one, "dev", "198.51.100.3, 192.0.2.9") == WRONG
        assert guess(other, "eve", "198.51.100.4, 192.0.2.9") == LOCKED

        # Everyone else comes through the same proxy, and is not locked out with them.
        assert guess(other, "eve", "192.0.2.10") == WRONG
