import gc
import hashlib
import itertools
import logging
import os
import threading
from datetime import UTC, datetime, timedelta
from random import Random

import httpx
import pytest
import time_machine
from django.core.cache import caches
from hypothesis import settings as hypothesis
from hypothesis.internal.conjecture import providers

from accounts.models import User
from games.bots import turns
from games.engine.registry import get_registry
from games.identity.current import Identity, keep_identity
from games.tables import damage
from games.tables.actions import bots, dealing
from tests import services

hypothesis.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.load_profile("seeded")
# Hypothesis also draws on the literals of whichever of our modules are loaded, and has no setting
# against it. Its examples would then depend on the tests that ran before.
providers.is_local_module_file = lambda _path: False

START = datetime(2030, 3, 4, 12, tzinfo=UTC)
PASSWORD = "seven of hearts"
COMMITTING = {"transactional_db", "live_server"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for test in items:
        marker, fixtures = test.get_closest_marker("django_db"), {*test.fixturenames}
        commits = fixtures & COMMITTING or (marker and marker.kwargs.get("transaction"))
        if commits or marker or "db" in fixtures:
            test.add_marker("database")
        if commits or test.get_closest_marker("own_stack"):
            test.add_marker("slow")


def pytest_collection_finish():
    gc.freeze()  # All that is loaded by now stays, and each collection would look through it.
    gc.set_threshold(20_000)  # Django makes many short-lived objects, and few cycles.


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"CI runs every test, and this one was skipped: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def clock(request):
    """Time stands still until a test calls `clock.shift(...)` or `clock.move_to(...)`."""
    if request.node.get_closest_marker("real_time") or not uses_database(request):
        yield None
    else:
        with time_machine.travel(START, tick=False) as traveller:
            yield traveller


@pytest.fixture(autouse=True)
def practice_wait(monkeypatch):
    """Time stands still, so a bot that waited would wait for ever. Gives the real wait."""
    real = bots.PRACTICE_WAIT
    monkeypatch.setattr(bots, "PRACTICE_WAIT", timedelta(0))
    return real


@pytest.fixture(autouse=True)
def same_deals_every_run(monkeypatch):
    numbers = itertools.count()
    monkeypatch.setattr(
        dealing, "make_secret", lambda: hashlib.sha256(b"%d" % next(numbers)).digest()
    )
    seeds = itertools.count()
    monkeypatch.setattr(turns, "make_generator", lambda: Random(next(seeds)))


@pytest.fixture(autouse=True)
def no_game_stays_installed(monkeypatch):
    monkeypatch.setattr(get_registry(), "rulesets", dict(get_registry().rulesets))


@pytest.fixture(autouse=True)
def no_league_stays_named():
    keep_identity(Identity())


@pytest.fixture(autouse=True)
def no_limit_is_spent(request):
    caches["rates"].clear()
    if uses_database(request):
        # The cache's table belongs to no model, so it outlasts a test that commits.
        request.getfixturevalue("db")
        caches["default"].clear()


@pytest.fixture(autouse=True)
def no_hidden_faults(request, caplog):
    """The site contains a table's faults, which would let a test pass over a bug."""
    damage.log_once.cache_clear()
    yield
    faults = [
        record.getMessage()
        for record in caplog.get_records("call")
        if record.name == "games.tables.faults" and record.levelno >= logging.ERROR
    ]
    if not request.node.get_closest_marker("breaks_a_plugin"):
        assert faults == []


@pytest.fixture(scope="session")
def postgres():
    """A server for tests that start real processes. Each takes its own `new_database()`."""
    if not services.program("postgres"):
        pytest.skip("needs postgres")
    with services.Postgres() as server:
        yield server


@pytest.fixture
def redis():
    if not services.program("redis-server"):
        pytest.skip("needs redis-server")
    with services.Redis() as server:
        yield server


@pytest.fixture
def live_url(live_server, transactional_db):
    """The site's address, for a browser."""
    yield live_server.url
    # A request may outlive its page, and must end before the database is emptied.
    # Once this one is answered, the server has taken up every earlier one.
    httpx.get(live_server + "/manifest.webmanifest", trust_env=False, timeout=None)
    for thread in threading.enumerate():
        if "process_request_thread" in thread.name:
            thread.join()


def uses_database(request):
    return request.node.get_closest_marker("database") is not None


def member(name, **fields):
    address = f"{name.replace(' ', '.').lower()}@example.org"
    return User.objects.create_user(name, address, PASSWORD, **fields)


@pytest.fixture
def cast(db):
    return [member(name) for name in ("Ada", "Ben", "Cleo", "Dev", "Eve Lyn")]


@pytest.fixture
def outsider(cast):
    return member("Olga")


@pytest.fixture
def dealer(cast):
    return member("Dot", is_staff=True)
