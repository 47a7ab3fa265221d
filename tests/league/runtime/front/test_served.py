"""The front as `serve` runs it, on each stack. One site does for all of a stack's tests."""

import json
import signal
import socket
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from datetime import UTC, datetime, timedelta

import psycopg
import pytest

from league.runtime.timer import SECONDS_BETWEEN_TICKS
from tests.drill.faults import STALLED_FORM
from tests.league.runtime.site import Site
from tests.services import Postgres, Redis, frozen, needs, needs_proc, wait_until

pytestmark = [pytest.mark.own_stack, pytest.mark.real_time, needs_proc]

ENROL = """
import json
from accounts.models import ApiToken, User
from tests.dealing import deal

tables = []
for number in range(8):
    cast = [User.objects.create_user(f"{name}{number}") for name in ("ada", "ben", "cleo")]
    tables.append([deal(cast).id, [ApiToken.issue(user, "Mine") for user in cast]])
print(json.dumps(tables))
"""


class Stack:
    def __init__(self, site, postgres=None, redis=None):
        self.site, self.postgres, self.redis = site.start(), postgres, redis
        self.tables = json.loads(site.shell(ENROL))

    def connect(self):
        if self.postgres:
            return psycopg.connect(self.site.settings["DATABASE_URL"], autocommit=True)
        return sqlite3.connect(self.site.data / "bluffhouse.sqlite3", 60, isolation_level=None)


class Player:
    def __init__(self, site, table_id, token):
        self.client = site.client(headers={"Authorization": f"Bearer {token}"})
        self.table_id, self.path = table_id, f"/api/v1/tables/{table_id}"
        table = self.client.get(self.path).json()
        move = {"type": "claim", "card": table["view"]["hand"][0], "kind": "highest", "position": 1}
        self.play = {"phase": table["phase"]["key"], "move": move}

    def claim(self, **options):
        return self.client.post(f"{self.path}/moves", json=self.play, **options)

    def get_ready(self):
        readiness = {"phase": self.play["phase"], "ready": True}
        return self.client.post(f"{self.path}/ready", json=readiness)

    @contextmanager
    def follow(self):
        with self.client.stream("GET", f"{self.path}/stream") as answer:
            assert answer.headers["Content-Type"] == "text/event-stream"
            yield (line for line in answer.iter_lines() if line.startswith("data: "))


def pytest_generate_tests(metafunc):
    stacks = [pytest.param("postgres", marks=needs("postgres", "redis-server")), "sqlite"]
    stacks = stacks[:1] if "hung" in metafunc.function.__name__ else stacks
    metafunc.parametrize("stack", stacks, indirect=True, scope="module")


@pytest.fixture(scope="module")
def stack(request, tmp_path_factory):
    with ExitStack() as started:
        site, services = Site(tmp_path_factory.mktemp("front"), OUTAGE_SECONDS="0"), ()
        if request.param == "postgres":
            services = postgres, redis = [*map(started.enter_context, (Postgres(), Redis()))]
            site.settings |= {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url()}
        yield Stack(started.enter_context(site), *services)


@pytest.fixture
def players(stack):
    if stack.site.process.poll() is not None:
        stack.site.start()
    table_id, tokens = stack.tables.pop()
    players = [Player(stack.site, table_id, token) for token in tokens]
    yield players
    for player in players:
        player.client.close()


def set_deadline(database, table_id, seconds):
    deadline = datetime.now(UTC) + timedelta(seconds=seconds)
    stored = deadline.replace(tzinfo=None) if isinstance(database, sqlite3.Connection) else deadline
    database.execute(f"UPDATE tables_table SET deadline = '{stored}' WHERE id = '{table_id}'")
    return deadline


def sleep_until(moment):
    time.sleep(max((moment - datetime.now(UTC)).total_seconds(), 0))


def list_inputs(stack, table_id):
    """Each move's seat, and None for a closing."""
    rows = stack.site.rows(
        f"SELECT seat FROM tables_input WHERE table_id = '{table_id}' ORDER BY id"
    )
    return [seat for (seat,) in rows]


def test_a_secret_move_wakes_its_maker_alone_and_a_closing_wakes_all(stack, players):
    ada, ben, _cleo = players
    with ada.follow() as adas, ben.follow() as bens, closing(stack.connect()) as database:
        first = next(adas), next(bens)
        assert ada.claim().is_success
        assert next(adas) != first[0]

        set_deadline(database, ada.table_id, 0)
        after = next(bens).removeprefix("data: ")
        # Ben's next event is of the closing, so none came before it.
        assert list_inputs(stack, ada.table_id)[-1] is None
        assert stack.site.get(f"/tables/{ada.table_id}/poll/?token={after}").status_code == 204


def test_a_stream_ends_with_its_token(stack, players):
    with players[0].follow() as events, closing(stack.connect()) as database:
        next(events)
        seated = f"SELECT user_id FROM tables_occupancy WHERE table_id = '{players[0].table_id}'"
        database.execute(f"DELETE FROM accounts_apitoken WHERE user_id IN ({seated})")
        set_deadline(database, players[0].table_id, 0)
        assert [*events] == []


def test_stalled_bodies_keep_no_move_or_page_waiting(stack, players):
    paths = [b"/accounts/login/", b"/desk/roster/", players[0].path.encode() + b"/moves"]
    with ExitStack() as stalled:
        for path in paths * 20:
            line = stalled.enter_context(socket.create_connection(("127.0.0.1", stack.site.port)))
            line.sendall(STALLED_FORM % path)
        assert players[0].claim(timeout=10).is_success
        assert stack.site.get("/accounts/login/", timeout=10).is_success


def test_moves_that_came_in_time_count_though_a_lock_holds_them_past_the_deadline(stack, players):
    ada, ben, cleo = players
    with closing(stack.connect()) as database, ThreadPoolExecutor(20) as threads:
        deadline = set_deadline(database, ada.table_id, 3)
        database.execute("BEGIN" if stack.postgres else "BEGIN IMMEDIATE")
        database.execute(f"UPDATE tables_table SET seats = seats WHERE id = '{ada.table_id}'")
        # Most of these wait for a turn, and so are not even in the queue for the lock.
        in_time = [threads.submit(each.claim) for each in (ada, ben) for _again in range(8)]
        sleep_until(deadline + timedelta(seconds=1.5))
        late = threads.submit(cleo.claim)
        time.sleep(SECONDS_BETWEEN_TICKS)
        database.execute("ROLLBACK")

        assert [each.result().status_code for each in in_time] == [200] * 16
        assert late.result().json()["code"] in ("deadline_passed", "phase_closed")
    wait_until(lambda: None in list_inputs(stack, ada.table_id), "the phase to close")
    assert list_inputs(stack, ada.table_id).index(None) == 16


def test_a_move_counts_though_the_web_server_stood_still_past_the_deadline(stack, players):
    web = stack.site.processes("granian")
    with closing(stack.connect()) as database, ThreadPoolExecutor(1) as thread:
        deadline = set_deadline(database, players[0].table_id, 1.5)
        with frozen(*web):
            sent = thread.submit(players[0].claim)
            sleep_until(deadline + timedelta(seconds=1))
        assert sent.result().status_code == 200


def test_a_hung_redis_refuses_no_move_and_a_hung_database_gets_503(stack, players):
    with stack.redis.hung():
        assert players[0].claim(timeout=10).is_success
    with stack.postgres.hung():
        with ThreadPoolExecutor(12) as threads:
            answers = [*threads.map(lambda each: each.claim(timeout=15), players * 4)]
        assert {each.json()["code"] for each in answers} == {"unavailable"}
        page = stack.site.get("/", timeout=15)
        assert (page.status_code, page.headers["Retry-After"]) == (503, "5")
        assert stack.site.get("/static/site.css", timeout=15).is_success
    wait_until(lambda: players[1].claim().is_success, "the site to recover")


def test_serve_stops_with_streams_open_and_ends_them_cleanly(stack, players):
    with players[0].follow() as events:
        next(events)
        assert stack.site.stop(signal.SIGTERM) == 0
        # A server that had to be killed would leave the answer unfinished, which raises.
        assert [*events] == []
    assert "Traceback" not in stack.site.log
