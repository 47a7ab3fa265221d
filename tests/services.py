"""Real PostgreSQL and Redis for tests, each in a folder and on a port of its own.

`python -m tests.services COMMAND...` runs a command with TEST_DATABASE_URL set to such a server.
"""

import fcntl
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import psycopg
import pytest
import redis

TIMEOUT = 90

_our_ports = set()


def program(name):
    """Debian keeps PostgreSQL's server off the PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    return shutil.which(name) or (str(debian[-1]) if debian else None)


def needs(*names):
    missing = [name for name in names if not program(name)]
    return pytest.mark.skipif(bool(missing), reason=f"needs {' and '.join(missing)}")


needs_proc = pytest.mark.skipif(not Path("/proc/self").exists(), reason="needs /proc")


def free_port():
    """Ours until this process ends, even while its server is down: other test runs see the lock.

    It is from below the range that the kernel lends to clients.
    """
    for port in (20000 + int.from_bytes(os.urandom(2)) % 12000 for _try in range(100)):
        if port not in _our_ports:
            with socket.socket() as probe, suppress(OSError):
                fcntl.lockf(_port_locks(), fcntl.LOCK_EX | fcntl.LOCK_NB, 1, port)
                probe.bind(("", port))
                _our_ports.add(port)
                return port
    raise OSError("no free port")


@cache
def _port_locks():
    path = Path(tempfile.gettempdir(), f"bluffhouse-ports-{os.geteuid()}")
    return os.open(path, os.O_CREAT | os.O_WRONLY, 0o600)


def living():
    """Each living process's parent, by its id."""
    parents = {}
    for stat in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            state, parent = (stat / "stat").read_text().rpartition(")")[2].split()[:2]
            if state != "Z":
                parents[int(stat.name)] = int(parent)
    return parents


def descendants(ancestor):
    parents, family = living(), [ancestor]
    for member in family:
        family += [pid for pid, parent in parents.items() if parent == member]
    return family[1:]


def send(how, *pids):
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, how)


@contextmanager
def frozen(*pids):
    """They keep their connections and take new ones, but answer nothing."""
    send(signal.SIGSTOP, *pids)
    try:
        yield
    finally:
        send(signal.SIGCONT, *pids)


def wait_until(condition, what, timeout=TIMEOUT):
    give_up = time.monotonic() + timeout
    while not (found := condition()):
        if time.monotonic() > give_up:
            raise TimeoutError(f"waited {timeout} s for {what}")
        time.sleep(0.05)
    return found


class Service:
    user = None

    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="bluffhouse-service-"))
        self.port = free_port()
        self.process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_error):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    def start(self):
        def is_up():
            # After a kill, the old server's children may hold its locks for a moment.
            if self.process is None or self.process.poll() is not None:
                with (self.folder / "log").open("a") as log:
                    self.process = subprocess.Popen(
                        self.command(), stdout=log, stderr=log, cwd=self.folder, user=self.user
                    )
            return self.answers()

        wait_until(is_up, type(self).__name__)

    def stop(self, how=signal.SIGINT):
        if self.process:
            self.process.send_signal(how)
            self.process.wait(TIMEOUT)
            self.process = None

    @contextmanager
    def hung(self):
        with frozen(self.process.pid), frozen(*descendants(self.process.pid)):
            yield

    def kill(self):
        """With all of its children, as a power cut would."""
        send(signal.SIGSTOP, self.process.pid)
        send(signal.SIGKILL, *descendants(self.process.pid))
        self.stop(signal.SIGKILL)


class Postgres(Service):
    # PostgreSQL refuses to run as root.
    user = "postgres" if os.geteuid() == 0 else None

    def __init__(self, durable=False, flags=()):
        super().__init__()
        self.flags = [*flags, *([] if durable else ["-F"])]
        if self.user:
            shutil.chown(self.folder, self.user)
        initdb = [program("initdb"), "data", "-U", "test", "-A", "trust", "-E", "UTF8", "--no-sync"]
        subprocess.run(initdb, cwd=self.folder, user=self.user, check=True, capture_output=True)

    def command(self):
        where = ["-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", str(self.folder)]
        return [program("postgres"), *where, *self.flags]

    def url(self, database="postgres"):
        return f"postgres://test@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        name = f"league_{os.urandom(6).hex()}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def answers(self):
        with suppress(psycopg.OperationalError), psycopg.connect(self.url(), connect_timeout=5):
            return True
        return False


class Redis(Service):
    def command(self):
        return [
            program("redis-server"),
            "--bind",
            "127.0.0.1",
            "--port",
            str(self.port),
            "--save",
            "",
        ]

    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def empty(self):
        with redis.Redis.from_url(self.url()) as client:
            client.flushall()

    def answers(self):
        with suppress(redis.RedisError), redis.Redis.from_url(self.url()) as client:
            return client.ping()
        return False


if __name__ == "__main__":
    # Tests roll back, so autovacuum would find each table empty, and have later tests' queries
    # planned for no rows. Without it the planner overestimates, which must not set off JIT.
    with Postgres(flags=["--autovacuum=off", "--jit=off"]) as server:
        status = subprocess.call(sys.argv[1:], env=os.environ | {"TEST_DATABASE_URL": server.url()})
    sys.exit(status)
