"""Which threads a request may use, and whose turn it is.

Each lane has threads of its own, and a caller has one of them at a time. Their other requests
wait outside the lane, so however many they send, the next caller is only one behind.
"""

import asyncio
import re
from collections import Counter
from collections.abc import AsyncIterator, Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import TypeVar

from django.conf import settings
from django.http import parse_cookie

from league.runtime.front.exchange import Environ

T = TypeVar("T")

MOVE = re.compile(r"(?:/api/v1)?/tables/(?!new/)([^/]+)/(?!preview/)")
# Downloads, pictures, and what waits for Discord or Google.
SLOW_PAGES = re.compile(r"/(export|download|record|preview\.png|callback)\b")
# Their forms hash passwords, or work on the whole league.
SLOW_FORMS = ("/accounts/", "/admin/", "/desk/")
MAX_KNOWN_CREDENTIALS = 20_000


class Turns:
    """Lets so many in at once under each key, in the order that they came."""

    def __init__(self, at_once: int) -> None:
        self.at_once = at_once
        self.present = Counter[Hashable]()
        self._gates: dict[Hashable, asyncio.Semaphore] = {}

    @asynccontextmanager
    async def take(self, key: Hashable) -> AsyncIterator[None]:
        if key not in self._gates:
            self._gates[key] = asyncio.Semaphore(self.at_once)
        self.present[key] += 1
        try:
            async with self._gates[key]:
                yield
        finally:
            self.present[key] -= 1
            if not self.present[key]:
                del self.present[key], self._gates[key]


class Lane:
    def __init__(self, name: str, threads: int) -> None:
        self.turns = Turns(1)
        self._threads = ThreadPoolExecutor(threads, name)

    async def run(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._threads, work)


class Lanes:
    """Few threads, since each keeps a database connection and only one runs Python at a time."""

    def __init__(self) -> None:
        self.moves = Lane("moves", threads=3)
        self.pages = Lane("pages", threads=3)
        self.slow = Lane("slow", threads=2)
        self.files = Lane("files", threads=1)
        # So that the moves of one locked table leave a thread for the others.
        self.tables = Turns(2)

    def choose(self, environ: Environ) -> Lane:
        path, is_post = environ["PATH_INFO"], environ["REQUEST_METHOD"] == "POST"
        # The clock runs while /health/ answers, which should mean that moves get through.
        if find_moves_table(environ) or path == "/health/":
            return self.moves
        if path.startswith(settings.STATIC_URL) and not is_post:
            return self.files
        if SLOW_PAGES.search(path) or (is_post and path.startswith(SLOW_FORMS)):
            return self.slow
        return self.pages


def find_moves_table(environ: Environ) -> str | None:
    """Whatever is sent to a table counts as a move, since it may have to beat a deadline."""
    found = MOVE.match(environ["PATH_INFO"]) if environ["REQUEST_METHOD"] == "POST" else None
    return found[1] if found else None


class Callers:
    """A caller is a member once Django has accepted their cookie or token, and else an address.

    Anyone can make up cookies, and a whole club may share an address.
    """

    def __init__(self) -> None:
        self._members: dict[int, int] = {}

    def identify(self, environ: Environ) -> int | str:
        return self._members.get(_hash_credentials(environ)) or get_address(environ)

    def remember(self, environ: Environ, member: int) -> None:
        key = _hash_credentials(environ)
        self._members.pop(key, None)
        self._members[key] = member
        if len(self._members) > MAX_KNOWN_CREDENTIALS:
            del self._members[next(iter(self._members))]
        self._members.pop(hash((None, None)), None)  # Whoever has just signed in came with none.


def get_address(environ: Environ) -> str:
    proxies = settings.ALLAUTH_TRUSTED_PROXY_COUNT
    forwarded = environ.get("HTTP_X_FORWARDED_FOR", "").split(",")
    address: str = forwarded[-proxies].strip() if 0 < proxies <= len(forwarded) else ""
    return address or environ["REMOTE_ADDR"]


def _hash_credentials(environ: Environ) -> int:
    session = parse_cookie(environ.get("HTTP_COOKIE", "")).get(settings.SESSION_COOKIE_NAME)
    return hash((session, environ.get("HTTP_AUTHORIZATION")))
