"""One request and its answer, between ASGI and WSGI. A thread is needed only to run Django."""

import asyncio
import sys
import weakref
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import suppress
from tempfile import SpooledTemporaryFile
from typing import Any

from django.conf import settings

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Environ = dict[str, Any]
Wsgi = Callable[[Environ, Callable[..., Any]], Iterable[bytes]]

CHUNK_BYTES = 64 * 1024
# A body has this long, and a second more for each `SLOWEST_UPLOAD` bytes that have come.
BODY_SECONDS = 20
SLOWEST_UPLOAD = 8 * 1024
MAX_SEND_SECONDS = 60


class HungUp(Exception):
    """The client has gone, or has stopped reading."""


class Exchange:
    def __init__(self, scope: Message, receive: Receive, send: Send) -> None:
        self._receive, self._send = receive, send
        self.environ = _build_environ(scope)
        self.body = self.environ["wsgi.input"] = SpooledTemporaryFile(CHUNK_BYTES)  # noqa: SIM115
        # Not sooner: a thread that hung may still read it after the front has answered.
        weakref.finalize(self, self.body.close)
        self.status = 0
        self.headers: list[tuple[str, str]] = []
        self.has_more = False
        self._answer: Iterable[bytes] = ()
        self._chunks: Iterator[bytes] = iter(())

    @property
    def is_upload(self) -> bool:
        return str(self.environ["PATH_INFO"]).startswith(settings.UPLOAD_PATHS)

    @property
    def has_body(self) -> bool:
        length = self.environ.get("CONTENT_LENGTH", "0")
        return length != "0" or self.environ["REQUEST_METHOD"] not in ("GET", "HEAD")

    async def read_body(self) -> None:
        """Raises TimeoutError if it stalls. One that is too large is left for Django to refuse."""
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE if self.is_upload else settings.LARGEST_REQUEST
        loop, size = asyncio.get_running_loop(), 0
        began, declared = loop.time(), self.environ.get("CONTENT_LENGTH", "")
        if declared.isdecimal() and int(declared) > limit:
            return
        async with asyncio.timeout(BODY_SECONDS) as timeout:
            while size <= limit:
                message = await self._receive()
                if message["type"] == "http.disconnect":
                    raise HungUp
                size += self.body.write(message.get("body", b""))
                if not message.get("more_body"):
                    break
                allowed = min(began + size / SLOWEST_UPLOAD, loop.time())
                timeout.reschedule(allowed + BODY_SECONDS)
        if declared.isdecimal() and size < int(declared):
            raise HungUp
        self.environ["CONTENT_LENGTH"] = str(size)
        self.body.seek(0)

    def call(self, application: Wsgi) -> bytes:
        """In a thread. Gives the answer's first chunk, which is nearly always all of it."""
        self._answer = application(self.environ, self._start_response)
        self._chunks = iter(self._answer)
        return self.pull_chunk()

    def pull_chunk(self) -> bytes:
        """In any thread."""
        chunk, self.has_more = bytearray(), False
        try:
            for part in self._chunks:
                chunk += part
                if len(chunk) >= CHUNK_BYTES:
                    self.has_more = True
                    break
        finally:
            if not self.has_more:
                self.close_answer()
        return bytes(chunk)

    def close_answer(self) -> None:
        if close := getattr(self._answer, "close", None):
            close()

    async def send_head(self, status: int, headers: Iterable[tuple[str, str]]) -> None:
        encoded = [(k.lower().encode("latin1"), v.strip().encode("latin1")) for k, v in headers]
        await self._send({"type": "http.response.start", "status": status, "headers": encoded})

    async def send_chunk(self, chunk: bytes, has_more: bool) -> None:
        with suppress(TimeoutError, OSError):
            async with asyncio.timeout(MAX_SEND_SECONDS):
                message = {"type": "http.response.body", "body": chunk, "more_body": has_more}
                return await self._send(message)
        raise HungUp

    async def wait_for_hang_up(self) -> None:
        while (await self._receive())["type"] != "http.disconnect":
            pass

    def _start_response(self, status: str, headers: list[tuple[str, str]]) -> None:
        self.status, self.headers = int(status[:3]), headers


def _build_environ(scope: Message) -> Environ:
    host, port = scope.get("server") or ("localhost", 80)
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": scope["path"].encode().decode("latin1"),
        "QUERY_STRING": scope["query_string"].decode("latin1"),
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": (scope.get("client") or [""])[0],
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
    }
    for name, value in scope["headers"]:
        if b"_" in name:  # It could pass for a header of the proxy's.
            continue
        key, text = name.decode("latin1").upper().replace("-", "_"), value.decode("latin1")
        key = key if key in ("CONTENT_LENGTH", "CONTENT_TYPE") else f"HTTP_{key}"
        if key in environ:
            text = environ[key] + ("; " if key == "HTTP_COOKIE" else ",") + text
        environ[key] = text
    return environ
