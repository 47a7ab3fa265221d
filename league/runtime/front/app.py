"""The ASGI application: reads a request whole, lends it a thread, and keeps the streams."""

import asyncio
import signal
import threading
from collections.abc import Callable, Hashable
from contextlib import AsyncExitStack, suppress
from datetime import datetime
from functools import partial
from types import FrameType

from django.core.handlers.wsgi import WSGIRequest
from django.utils.translation import gettext as _

from games.locking import switch_threads_often
from games.tables.timing import arrivals
from league.common.errors import render_bare_error
from league.common.rates import MEMBER
from league.common.streams import FOLLOW, Follower
from league.runtime.front import lanes
from league.runtime.front.exchange import Exchange, HungUp, Message, Receive, Send, Wsgi
from league.runtime.front.lanes import Callers, Lane, Lanes, Turns
from league.runtime.front.streams import Streams
from league.runtime.front.watcher import Watcher

# For a caller's turn. A move waits as long as it takes.
MAX_QUEUE_SECONDS = 30
MAX_WAITING_MOVES = 256
MAX_UPLOADS = 8


class Refusal(Exception):
    """The front answers by itself, with this status."""

    def __init__(self, status: int, sentence: str) -> None:
        self.status, self.sentence = status, sentence


class Front:
    def __init__(self, site: Wsgi) -> None:
        self.site = site
        self.lanes, self.callers, self.streams = Lanes(), Callers(), Streams()
        self.watcher, self.uploads = Watcher(self.streams), Turns(MAX_UPLOADS)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._live(receive, send)
        elif scope["type"] == "http":
            exchange = Exchange(scope, receive, send)
            with suppress(HungUp):
                try:
                    await self._serve(exchange)
                except Refusal as refusal:
                    await _refuse(exchange, refusal)

    async def _live(self, receive: Receive, send: Send) -> None:
        await receive()
        switch_threads_often()
        # The server announces its shutdown only after the last answer, which no stream would give.
        _call_on_stop_signal(self.streams.end_all)
        watching = asyncio.create_task(self.watcher.watch())
        await send({"type": "lifespan.startup.complete"})
        await receive()
        watching.cancel()
        await send({"type": "lifespan.shutdown.complete"})

    async def _serve(self, exchange: Exchange) -> None:
        environ = exchange.environ
        caller, lane = self.callers.identify(environ), self.lanes.choose(environ)
        address, followers = lanes.get_address(environ), list[Follower]()

        def follow(follower: Follower) -> None:
            self.streams.require_room(follower, address)
            followers.append(follower)

        environ[FOLLOW] = follow
        if exchange.has_body:
            await self._read_body(exchange, caller)
        if table_id := lanes.find_moves_table(environ):
            chunk = await self._run_move(exchange, caller, table_id)
        else:
            chunk = await self._run(lane, caller, partial(exchange.call, self.site))
        if member := environ.get(MEMBER):
            self.callers.remember(environ, member)
        if followers and exchange.status == 200:
            await self.streams.keep(exchange, followers[0], address)
            return
        await exchange.send_head(exchange.status, exchange.headers)
        if exchange.has_more:
            await self._send_long_answer(exchange, lane, caller, chunk)
        else:
            await exchange.send_chunk(chunk, has_more=False)

    async def _read_body(self, exchange: Exchange, caller: Hashable) -> None:
        try:
            if not exchange.is_upload:
                await exchange.read_body()
            elif self.uploads.present[caller] < MAX_UPLOADS:
                async with self.uploads.take(caller):
                    await exchange.read_body()
            else:
                raise Refusal(429, _("You are sending too much at once. Try again shortly."))
        except TimeoutError:
            raise Refusal(408, _("The request took too long to arrive. Send it again.")) from None

    async def _run_move(self, exchange: Exchange, caller: Hashable, table_id: str) -> bytes:
        def move(arrived_at: datetime) -> bytes:
            with arrivals.judge_by(arrived_at):
                return exchange.call(self.site)

        # Or one caller's backlog could keep every phase from closing.
        if self.lanes.moves.turns.present[caller] >= MAX_WAITING_MOVES:
            raise Refusal(429, _("You are sending too much at once. Try again shortly."))
        with self.watcher.moves.admit() as arrived_at:
            return await self._run(self.lanes.moves, caller, partial(move, arrived_at), table_id)

    async def _run(
        self, lane: Lane, caller: Hashable, work: Callable[[], bytes], table_id: str = ""
    ) -> bytes:
        try:
            async with AsyncExitStack() as held:
                timeout = asyncio.timeout(None if table_id else MAX_QUEUE_SECONDS)
                await held.enter_async_context(timeout)
                if lane is not self.lanes.files:
                    held.enter_context(self.watcher.cut_short_if_hung(timeout))
                await held.enter_async_context(lane.turns.take(caller))
                if table_id:
                    await held.enter_async_context(self.lanes.tables.take(table_id))
                if not (timeout.expired() or self.watcher.is_hung):
                    timeout.reschedule(None)
                return await lane.run(work)
        except TimeoutError:
            raise Refusal(503, _("The site is down for a moment. Try again shortly.")) from None

    async def _send_long_answer(
        self, exchange: Exchange, lane: Lane, caller: Hashable, chunk: bytes
    ) -> None:
        """The next chunk is made only when the reader has taken the last."""
        hang_up = asyncio.create_task(exchange.wait_for_hang_up())
        try:
            while exchange.has_more:
                await exchange.send_chunk(chunk, has_more=True)
                if hang_up.done():
                    raise HungUp
                chunk = await self._run(lane, caller, exchange.pull_chunk)
            await exchange.send_chunk(chunk, has_more=False)
        except Refusal:
            raise HungUp from None  # It is too late to send another status.
        finally:
            hang_up.cancel()
            if exchange.has_more:
                await lane.run(exchange.close_answer)


async def _refuse(exchange: Exchange, refusal: Refusal) -> None:
    request = WSGIRequest(exchange.environ | {"CONTENT_TYPE": ""})
    # This runs in the event loop, which must never wait for the database.
    response = render_bare_error(request, refusal.status, refusal.sentence, may_query=False)
    response["Cache-Control"] = "no-store"
    if refusal.status != 408:
        response["Retry-After"] = "5"
    await exchange.send_head(refusal.status, response.items())
    await exchange.send_chunk(response.content, has_more=False)


def _call_on_stop_signal(callback: Callable[[], None]) -> None:
    """Before the server's own handlers, which still run."""
    if threading.current_thread() is not threading.main_thread():
        return
    loop = asyncio.get_running_loop()

    def handle(previous: object, number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(callback)
        if callable(previous):
            previous(number, frame)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, partial(handle, signal.getsignal(number)))
