"""A real `bluffhouse serve`, with a data folder and a port of its own."""

import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path

import django
import httpx
import psycopg

from tests import CHECKOUT
from tests.services import TIMEOUT, descendants, free_port, living, send, wait_until

BLUFFHOUSE = (sys.executable, str(CHECKOUT / "manage.py"))
# Whatever else is set here could point at a real league.
INHERITED = ("HOME", "LANG", "LC_ALL", "LD_LIBRARY_PATH", "PATH", "TMPDIR")


def share_the_database(environment):
    """Sets Django up in this process as a site's environment does."""
    os.environ.clear()
    os.environ.update(environment, DJANGO_SETTINGS_MODULE="league.settings")
    django.setup()


class Site:
    def __init__(self, folder, program=BLUFFHOUSE, **settings):
        self.folder, self.program = Path(folder), program
        self.folder.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        # A relative folder, which the children have to find from inside it.
        self.settings = {"BLUFFHOUSE_DATA": "data"} | settings
        self.data = self.folder / "data"
        self.process = None

    def __enter__(self):
        return self

    def __exit__(self, kind, *_error):
        if self.process and self.process.poll() is None:
            self.kill_all()
        if kind and self.process:
            print(self.log[-10_000:])

    @property
    def environment(self):
        return {name: os.environ[name] for name in INHERITED if name in os.environ} | self.settings

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def run(self, *arguments):
        """Any command, to its end."""
        return subprocess.run(
            [*self.program, *arguments],
            cwd=self.folder,
            env=self.environment,
            capture_output=True,
            text=True,
            timeout=TIMEOUT,
        )

    def shell(self, code):
        done = self.run("shell", "--no-imports", "--command", code)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def launch(self, *arguments):
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(
                [*self.program, "serve", "--port", str(self.port), *arguments],
                cwd=self.folder,
                env=self.environment,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    def start(self, *arguments):
        """Returns when it has printed its address."""
        (self.folder / "log").touch()
        before = len(self.log)
        self.launch(*arguments)

        def is_serving():
            assert self.process.poll() is None, self.log
            return "Bluffhouse is serving" in self.log[before:]

        wait_until(is_serving, "serve to print its address")
        return self

    def stop(self, how=signal.SIGINT):
        """Signals its process group, as a terminal does, and waits for all that it started."""
        family = descendants(self.process.pid)
        os.killpg(self.process.pid, how)
        status = self.process.wait(TIMEOUT)
        try:
            wait_until(lambda: living().keys().isdisjoint(family), "serve's children to end")
        except TimeoutError:
            send(signal.SIGKILL, *(living().keys() & family))
            raise
        return status

    def kill_all(self):
        send(signal.SIGSTOP, self.process.pid)
        send(signal.SIGKILL, *descendants(self.process.pid))
        self.stop(signal.SIGKILL)

    def processes(self, word):
        """Those of serve's descendants whose command line has the word, the eldest first."""
        found = []
        for pid in descendants(self.process.pid):
            with suppress(OSError):
                if word in Path(f"/proc/{pid}/cmdline").read_text().split("\0"):
                    found.append(pid)
        return found

    def client(self, **options):
        return httpx.Client(base_url=self.url, trust_env=False, timeout=TIMEOUT, **options)

    def get(self, path, **options):
        with self.client() as client:
            return client.get(path, **options)

    def answers(self):
        with suppress(httpx.TransportError):
            return self.get("/health/").is_success
        return False

    def rows(self, query):
        """Straight from the database, so that the web server hears nothing of it."""
        if url := self.settings.get("DATABASE_URL"):
            connection = psycopg.connect(url)
        else:
            connection = sqlite3.connect(self.data / "bluffhouse.sqlite3", timeout=TIMEOUT)
        with closing(connection):
            return connection.execute(query).fetchall()

    def heartbeat(self):
        return self.rows("SELECT at FROM tables_heartbeat")

    def wait_for_a_sweep(self):
        """One that began after now: the next heartbeat may be from a sweep already under way."""
        for _beat in range(2):
            last = self.heartbeat()
            wait_until(lambda last=last: self.heartbeat() != last, "a heartbeat")
