"""A client that speaks ASGI to the front, with no server between."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import wraps

from tests.services import TIMEOUT


def in_a_loop(test):
    """In a thread, since Playwright may have left its own loop running in this one."""

    @wraps(test)
    def run(*arguments, **fixtures):
        limited = asyncio.wait_for(test(*arguments, **fixtures), TIMEOUT)
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(asyncio.run, limited).result()

    return run


async def settle():
    """Lets every task go as far as it can without a thread."""
    for _step in range(20):
        await asyncio.sleep(0)


async def until(condition):
    while not condition():
        await asyncio.sleep(0.002)


class Line:
    def __init__(self, path="/", method="GET", headers=(), address="192.0.2.1"):
        self.scope = {
            "type": "http",
            "http_version": "1.1",
            "scheme": "http",
            "method": method,
            "path": path,
            "query_string": b"",
            "client": (address, 1),
            "headers": [(name.encode(), value.encode()) for name, value in dict(headers).items()],
        }
        self.status, self.body, self.is_whole = None, b"", False
        self.incoming, self.reading = asyncio.Queue(), asyncio.Event()
        self.reading.set()

    def open(self, front, body=b"", has_more=False):
        self.write(body, has_more)
        self.task = asyncio.create_task(front(self.scope, self.incoming.get, self.send))
        return self

    def write(self, body, has_more=False):
        self.incoming.put_nowait({"type": "http.request", "body": body, "more_body": has_more})

    def hang_up(self):
        self.incoming.put_nowait({"type": "http.disconnect"})
        self.reading.set()

    async def send(self, message):
        if message["type"] == "http.response.start":
            self.status = message["status"]
        else:
            await self.reading.wait()
            self.body += message["body"]
            self.is_whole = not message["more_body"]

    async def answered(self):
        await self.task
        return self
