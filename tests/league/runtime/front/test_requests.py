"""The front before a stand-in for Django, whose slow requests last until the test lets them go."""

import asyncio
import json
from datetime import timedelta
from threading import Event

import pytest
from django.utils import timezone

from games.identity.current import Identity, keep_identity
from games.tables.timing import arrivals
from league.common.rates import MEMBER
from league.runtime.front import app, exchange, watcher
from league.runtime.front.app import Front
from tests.league.runtime.front.driving import Line, in_a_loop, settle, until

MOVE = "/api/v1/tables/mine/moves"
SLOW = {"x-slow": "yes"}
MEMBERS = {"sessionid=ada": 1, "sessionid=ben": 2}


class Site:
    def __init__(self):
        self.let_go, self.calls, self.chunks_made, self.is_closed = Event(), [], 0, False

    def __call__(self, environ, start_response):
        self.calls.append(environ)
        environ[MEMBER] = MEMBERS.get(environ.get("HTTP_COOKIE"))
        if "HTTP_X_SLOW" in environ:
            self.let_go.wait()
        environ["arrived"] = arrivals.get_arrival()
        start_response("200 OK", [])
        return self.stream() if "export" in environ["PATH_INFO"] else [environ["wsgi.input"].read()]

    def stream(self):
        try:
            for self.chunks_made in range(1, 101):
                yield b"x" * exchange.CHUNK_BYTES
        finally:
            self.is_closed = True


@pytest.fixture
def site():
    yield (site := Site())
    site.let_go.set()


@pytest.fixture
def front(site):
    return Front(site)


async def move(front, **options):
    return (await Line(MOVE, "POST", **options).open(front, b"{}").answered()).status


@in_a_loop
async def test_a_body_takes_a_thread_only_when_it_is_whole(front, site):
    lines = [Line(MOVE, "POST").open(front, b"half", has_more=True) for _line in range(20)]
    assert await move(front) == 200
    assert len(site.calls) == 1

    lines[0].write(b" and half")
    assert (await lines[0].answered()).body == b"half and half"
    assert site.calls[-1]["CONTENT_LENGTH"] == "13"


@in_a_loop
async def test_a_body_that_stalls_gets_408_and_one_cut_short_never_acts(front, site, monkeypatch):
    monkeypatch.setattr(exchange, "BODY_SECONDS", 0.02)
    dripping = Line(MOVE, "POST").open(front, b"a", has_more=True)
    while not dripping.task.done():
        dripping.write(b"a", has_more=True)
        await asyncio.sleep(0.005)
    assert (dripping.status, json.loads(dripping.body)["code"]) == (408, "too_slow")

    await Line(MOVE, "POST", {"content-length": "9"}).open(front, b"half").answered()
    assert site.calls == []


@in_a_loop
async def test_no_more_is_read_of_a_body_than_shows_it_too_large(front, site, settings):
    settings.LARGEST_REQUEST = 10
    await Line(MOVE, "POST", {"content-length": "99"}).open(front, b"a", has_more=True).answered()
    await Line(MOVE, "POST").open(front, b"a" * 11, has_more=True).answered()
    assert [each["CONTENT_LENGTH"] for each in site.calls] == ["99", "11"]


@in_a_loop
async def test_a_caller_has_only_a_few_uploads_under_way(front, settings):
    # The refusal is a page, and must be drawn without asking for the league's name again.
    settings.IDENTITY_SECONDS = 0
    keep_identity(Identity())

    def upload(address):
        return Line("/desk/roster/", "POST", address=address).open(front, b"a", has_more=True)

    lines = [upload("192.0.2.1") for _upload in range(app.MAX_UPLOADS + 1)] + [upload("192.0.2.2")]
    await settle()
    assert [line.status for line in lines] == [None] * app.MAX_UPLOADS + [429, None]


@pytest.mark.parametrize(
    ("method", "path"),
    [
        ("GET", "/standings/"),
        ("GET", "/standings/export/"),
        ("POST", "/accounts/login/"),
        ("POST", "/tables/mine/preview/"),
        ("POST", "/tables/new/liars-clue/"),
        ("POST", "/tables/locked/move/"),
    ],
)
@in_a_loop
async def test_no_crowd_of_slow_requests_keeps_a_move_waiting(front, method, path):
    crowd = [Line(path, method, SLOW, f"192.0.2.{n}").open(front) for n in range(2, 30)]
    await settle()
    assert await move(front) == 200
    assert {line.status for line in crowd} == {None}


@in_a_loop
async def test_made_up_cookies_buy_no_turns_from_a_member_at_the_same_address(front, site):
    ada = {"cookie": "sessionid=ada"}
    await Line("/", headers=ada).open(front).answered()
    for n in range(app.MAX_WAITING_MOVES + 1):
        last = Line(f"/tables/t{n}/move/", "POST", SLOW | {"cookie": f"sessionid={n}"}).open(front)
    assert (await last.answered()).status == 429
    assert await move(front, headers=ada) == 200
    assert await move(front, address="192.0.2.2") == 200


@in_a_loop
async def test_only_the_proxy_can_name_an_address(front, settings):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = 1
    for n in range(9):
        forged = {"x-forwarded-for": f"10.0.0.{n}, 192.0.2.9", "x_forwarded_for": f"10.0.1.{n}"}
        Line(f"/tables/t{n}/move/", "POST", SLOW | forged).open(front)
    await settle()
    assert await move(front, headers={"x-forwarded-for": "192.0.2.8"}) == 200


@in_a_loop
async def test_a_slow_reader_holds_no_thread_and_nothing_is_made_ahead_of_them(front, site):
    readers = [Line("/export/") for _reader in range(10)]
    for reader in readers:
        reader.reading.clear()
        reader.open(front)
    await until(lambda: all(reader.status for reader in readers))
    assert site.chunks_made == 1

    readers[0].hang_up()
    assert not (await readers[0].answered()).is_whole
    assert site.is_closed
    quick = await Line("/export/").open(front).answered()
    assert (len(quick.body), quick.is_whole) == (100 * exchange.CHUNK_BYTES, True)


@in_a_loop
async def test_a_move_is_dated_when_its_body_is_whole_and_holds_the_mark_till_done(front, site):
    moves = front.watcher.moves
    line = Line(MOVE, "POST", SLOW).open(front, b"half", has_more=True)
    await settle()
    before = moves.find_earliest()
    line.write(b"")
    await until(lambda: site.calls)
    held = moves.find_earliest()
    site.let_go.set()
    await line.answered()
    assert before <= held == site.calls[0]["arrived"] <= moves.find_earliest()

    await Line("/").open(front).answered()
    assert site.calls[1]["arrived"] is None


def test_what_a_stalled_process_finds_waiting_is_dated_before_the_stall(monkeypatch):
    start, seconds = timezone.now(), [0.0]
    monkeypatch.setattr(watcher, "monotonic", lambda: seconds[0])
    monkeypatch.setattr(timezone, "now", lambda: start + timedelta(seconds=seconds[0]))
    moves, dates = watcher.WaitingMoves(), []
    for seconds[0] in (0.1, 9, 9.3, 9.6):
        dates.append((moves.read_clock() - start).total_seconds())
    assert dates == [0.1, 0.1, 0.1, 9.6]
