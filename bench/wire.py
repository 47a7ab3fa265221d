"""HTTP over one kept-alive connection. A full client would take much of the site's two cores."""

import asyncio
import gzip
import re
from collections.abc import AsyncIterator, Container
from contextlib import closing
from dataclasses import dataclass

from bench.terms import Fault

HOST = "127.0.0.1"
LENGTH = re.compile(rb"\r\ncontent-length: *(\d+)")
EVENT = re.compile(rb"data: (\S+)")


def request(path: str, headers: dict[str, str], form: str = "") -> bytes:
    """With a form, it is a POST."""
    if form:
        kind = "application/x-www-form-urlencoded"
        headers = headers | {"Content-Type": kind, "Content-Length": str(len(form))}
    lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    method = "POST" if form else "GET"
    return f"{method} {path} HTTP/1.1\r\nHost: {HOST}\r\n{lines}\r\n{form}".encode()


@dataclass
class Wire:
    port: int
    ends: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def send(self, request: bytes, status: int = 200) -> bytes:
        """The answer's body."""
        return (await self.ask(request, [status]))[1]

    async def ask(self, request: bytes, expected: Container[int]) -> tuple[int, bytes]:
        if self.ends is None or self.ends[0].at_eof():  # The server hangs up on an idle client.
            self.close()
            self.ends = await asyncio.open_connection(HOST, self.port)
        reader, writer = self.ends
        writer.write(request)
        head = (await reader.readuntil(b"\r\n\r\n")).lower()
        status, length = int(head[9:12]), LENGTH.search(head)
        body = await reader.readexactly(int(length[1])) if length else b""
        if b"\r\ncontent-encoding: gzip" in head:
            body = gzip.decompress(body)
        if status not in expected or not (length or status == 204):
            raise Fault(f"{request.splitlines()[0]!r} got {head.splitlines()[0]!r}: {body[:300]!r}")
        return status, body

    def close(self) -> None:
        if self.ends:
            self.ends[1].close()


async def follow(port: int, request: bytes) -> AsyncIterator[str]:
    """Each event of a stream, which must never end."""
    reader, writer = await asyncio.open_connection(HOST, port)
    with closing(writer):
        writer.write(request)
        if (head := await reader.readuntil(b"\r\n\r\n"))[9:12] != b"200":
            raise Fault(f"A stream got {head.splitlines()[0]!r}.")
        while size := int(await reader.readline() or b"0", 16):
            for token in EVENT.findall(await reader.readexactly(size + 2)):
                yield token.decode()
    raise Fault("A stream ended.")
