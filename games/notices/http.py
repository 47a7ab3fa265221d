"""Calling a URL that a member or a dealer gave us. Only the hosts on a list are ever called."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta
from fnmatch import fnmatchcase

import httpx
from django.utils import timezone
from django.utils.http import parse_http_date_safe

TIMEOUT_SECONDS = 10
MAX_RETRY_AFTER = timedelta(days=1)

# Narrower than any parser's idea of a URL, so that no two can disagree about its host.
_URL = re.compile(r"https://((?:[a-z0-9-]{1,63}\.)*[a-z0-9-]{1,63}(?::[0-9]{1,5})?)/[!$-\[\]-~]*")


def match_host(url: str, hosts: Iterable[str]) -> str:
    """The entry, such as "*.example.org" or "example.org:8443", that allows the URL, if any."""
    found = _URL.fullmatch(url)
    return next((host for host in hosts if found and fnmatchcase(found[1], host)), "")


def post(url: str, body: bytes, headers: dict[str, str]) -> httpx.Response:
    return httpx.post(
        url, content=body, headers=headers, timeout=TIMEOUT_SECONDS, follow_redirects=False
    )


def is_worth_retrying(status: int) -> bool:
    return status in (408, 429) or status >= 500


def read_retry_after(answer: httpx.Response, header: str = "Retry-After") -> timedelta | None:
    """A header that gives seconds or a date."""
    text = answer.headers.get(header, "")
    date = parse_http_date_safe(text)
    with suppress(ValueError, OverflowError):
        seconds = float(text) if date is None else date - timezone.now().timestamp()
        return min(max(timedelta(seconds=seconds), timedelta()), MAX_RETRY_AFTER)
    return None
