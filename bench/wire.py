"""HTTP over one kept-alive connection.

A full client spends as long on a request as the empty view does, and on the same cores. That would
slow the yardstick most, and flatter the site.
"""

import asyncio
import gzip
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from bench.terms import Fault

HOST = "127.0.0.1"
LENGTH = re.compile(rb"\r\ncontent-length: *(\d+)")


def request(path: str, headers: dict[str, str], body: str = "") -> bytes:
    """With a body, it is a POST."""
    length = {"Content-Length": str(len(body.encode()))} if body else {}
    lines = "".join(f"{name}: {value}\r\n" for name, value in (headers | length).items())
    method = "POST" if body else "GET"
    return f"{method} {path} HTTP/1.1\r\nHost: {HOST}\r\n{lines}\r\n{body}".encode()


@dataclass
class Wire:
    port: int
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter

    async def send(self, request: bytes, status: int = 200) -> bytes:
        """The answer's body."""
        if self.reader.at_eof():  # The server hangs up on a client that idles while others wait.
            self.writer.close()
            self.reader, self.writer = await asyncio.open_connection(HOST, self.port)
        self.writer.write(request)
        head = (await self.reader.readuntil(b"\r\n\r\n")).lower()
        length = LENGTH.search(head)
        body = await self.reader.readexactly(int(length[1])) if length else b""
        if b"\r\ncontent-encoding: gzip" in head:
            body = gzip.decompress(body)
        if int(head[9:12]) != status or not (length or status == 204):
            raise Fault(f"{request.splitlines()[0]!r} got {head.splitlines()[0]!r}: {body[:300]!r}")
        return body


@asynccontextmanager
async def connected(port: int) -> AsyncIterator[Wire]:
    wire = Wire(port, *await asyncio.open_connection(HOST, port))
    try:
        yield wire
    finally:
        wire.writer.close()
