"""A table's page in a browser: it makes the requests that `league/static/js` makes."""

import asyncio
import re
from collections import Counter
from time import perf_counter
from urllib.parse import urlencode
from uuid import uuid4

from bench.forms import Form, read_attributes, replace_element
from bench.terms import Fault
from bench.wire import Wire, follow, request

POLL_BESIDE_STREAM_SECONDS = 60
LIVE = re.compile(r'<div (id="live"[^>]*)>')
PARTIAL = re.compile(r'<hx-partial hx-target="#([\w-]+)" hx-swap="outerMorph">(.*?)</hx-p', re.S)
CSRF_COOKIE = f"csrftoken={'b' * 32}"


class Page:
    def __init__(self, port: int, table_id: str, cookie: str, accepted: Counter[str]) -> None:
        self.path, self.accepted = f"/tables/{table_id}/", accepted
        self.headers = {"Cookie": f"{cookie}; {CSRF_COOKIE}", "Accept-Encoding": "gzip"}
        # For what redraws the page, one at a time; and for previews, polls and receipts.
        self.wire, self.side = Wire(port), Wire(port)
        self.turn, self.side_turn = asyncio.Lock(), asyncio.Lock()
        self.html = ""
        self.live: dict[str, str] = {}
        self.tokens_shown: set[str] = set()
        self.is_listening = asyncio.Event()
        # When each update was shown, with the table's public count of changes.
        self.updates: list[tuple[float, int]] = []
        self._told, self._receipts = "", set[str]()

    @property
    def public_count(self) -> int:
        return self.updates[-1][1]

    def find_form(self, id_pattern: str) -> Form | None:
        return Form.find(self.html, id_pattern)

    async def load(self) -> None:
        self.html = (await self.wire.send(request(self.path, self.headers))).decode()
        self._show(self.html)

    async def listen(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._poll_now_and_then())
            stream = request(self.live["data-stream"], self.headers)
            async for token in follow(self.wire.port, stream):
                self._told = token
                self.is_listening.set()
                tasks.create_task(self._catch_up())

    async def tap(self, form: Form, fields: dict[str, str]) -> bool:
        """False if the table had moved on, which the page is then brought up to."""
        action, body = form.attributes["action"], urlencode(fields | {"once": uuid4().hex})
        async with self.turn:
            status, answer = await self.wire.ask(self._request(action, body), (200, 409))
            if status == 200:
                self._show(answer.decode())
                self.accepted[action.split("/")[-2]] += 1
            else:
                await self.fetch_update()
        return status == 200

    async def preview(self, form: Form) -> None:
        await self._send_aside(form.attributes["data-preview"], form.fields)

    async def send_receipts(self) -> None:
        """For the moments that were played, and the posts that were read."""
        for form in filter(None, map(self.find_form, ("watched", "talk-read"))):
            buttons = {c["name"]: c["value"] for c in form.controls if c["tag"] == "button"}
            fields = form.fields | buttons
            gist = repr([fields.get(name) for name in ("through", "room", "number")])
            if gist not in self._receipts:
                self._receipts.add(gist)
                await self._send_aside(form.attributes["action"], fields)

    async def fetch_update(self) -> None:
        self._show((await self.wire.send(self._request(self.path))).decode())

    def close(self) -> None:
        self.wire.close()
        self.side.close()

    async def _catch_up(self) -> None:
        async with self.turn:
            if (token := self._told) not in self.tokens_shown:
                await self.fetch_update()
                self.tokens_shown.add(token)

    async def _poll_now_and_then(self) -> None:
        while True:
            await asyncio.sleep(self.updates[-1][0] + POLL_BESIDE_STREAM_SECONDS - perf_counter())
            if perf_counter() >= self.updates[-1][0] + POLL_BESIDE_STREAM_SECONDS:
                async with self.side_turn:
                    await self.side.ask(request(self.live["data-poll"], self.headers), (200, 204))
                await asyncio.sleep(POLL_BESIDE_STREAM_SECONDS)

    async def _send_aside(self, path: str, fields: dict[str, str]) -> None:
        headers = self.headers | {"HX-Request": "true"}
        async with self.side_turn:
            await self.side.ask(request(path, headers, urlencode(fields)), (200, 204))

    def _request(self, path: str, body: str = "") -> bytes:
        script = {"HX-Request": "true", "X-Versions": self.live["data-versions"]}
        return request(path, self.headers | script, body)

    def _show(self, answer: str) -> None:
        if not (live := LIVE.search(answer)):
            raise Fault(f"An answer for {self.path} has no token: {answer[:300]}")
        self.live = read_attributes(live[1])
        for region, html in PARTIAL.findall(answer):
            self.html = replace_element(self.html, region, html)
        self.tokens_shown.add(token := self.live["data-token"])
        self.updates.append((perf_counter(), int(token.split(".")[1])))
