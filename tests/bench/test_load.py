import asyncio
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import pytest

from bench import load
from bench.terms import Fault
from bench.wire import Wire, request


def run(coroutine):
    """In a thread, since Playwright may have left its own loop running in this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


def answer_to_a_poll(answer):
    async def poll():
        reader = asyncio.StreamReader()
        reader.feed_data(answer)
        return await Wire(0, (reader, Mock())).send(request("/poll/", {}), status=204)

    return run(poll())


def test_an_answer_of_another_status_is_a_fault():
    assert answer_to_a_poll(b"HTTP/1.1 204 No Content\r\n\r\n") == b""
    with pytest.raises(Fault, match="changed"):
        answer_to_a_poll(b"HTTP/1.1 200 OK\r\nContent-Length: 7\r\n\r\nchanged")


def test_one_wrong_answer_leaves_no_figures():
    async def right():
        await asyncio.sleep(0)

    async def wrong():
        raise Fault("A stale page.")

    with pytest.raises(Fault, match=r"Errors: 1, .* A stale page"):
        run(load.measure([right, wrong], seconds=60, watched={}))
