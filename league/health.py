"""Asking the web server whether players can reach it."""

from functools import cache
from urllib.parse import urlsplit

import httpx
from django.conf import settings

PATIENCE_SECONDS = 5


def answers(url: str) -> bool:
    # Under the site's own name, since the address that it listens on may be no allowed host.
    headers = {"Host": urlsplit(settings.SITE_URL).netloc, "Connection": "close"}
    try:
        return _client().get(url, headers=headers).is_success
    except httpx.HTTPError:
        return False


@cache
def _client() -> httpx.Client:
    # A proxy named in the environment is for the way out, and could not reach this machine.
    return httpx.Client(trust_env=False, timeout=PATIENCE_SECONDS)
