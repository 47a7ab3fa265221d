"""The web server, beat and the workers, which `serve` restarts if they die or hang."""

import logging
import math
import os
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from time import monotonic

from django.conf import settings

from league.runtime import tether
from league.runtime.address import Address

log = logging.getLogger(__name__)
# So that one which dies as it starts does not take the whole machine to do so.
SECONDS_BETWEEN_STARTS = 3
# glibc would keep a heap for each thread, though Python runs one at a time.
THRIFT = {"MALLOC_ARENA_MAX": "1"}
MAX_WEB_PROCESSES = 4
# Each thread keeps a database connection, and a process runs one thread's Python at a time.
THREADS_IN_EACH = 4
CELERY = ("celery", "--quiet", "--skip-checks", "--app=league")


class Child:
    def __init__(self, name: str, *module_and_arguments: str) -> None:
        self.name = name
        self.command = [sys.executable, "-P", "-m", tether.__name__, *module_and_arguments]
        self._start()

    @property
    def has_ended(self) -> bool:
        return self.process.poll() is not None

    def keep_running(self) -> None:
        with suppress(BlockingIOError):
            if promises := self._tether.recv(65536).split():
                self._promised_by = monotonic() + float(promises[-1])
        if monotonic() < self._started_at + SECONDS_BETWEEN_STARTS:
            return
        if self.has_ended:
            log.error("The %s ended with status %d. Restarting it.", self.name, self.process.poll())
        elif monotonic() > self._promised_by:
            log.error("The %s has gone quiet. Restarting it.", self.name)
        else:
            return
        self.kill()
        self._start()

    def ask_to_stop(self) -> None:
        self.process.terminate()

    def kill(self) -> None:
        """Its own children too, which may have outlived it."""
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self._tether.close()

    def _start(self) -> None:
        self._tether, theirs = socket.socketpair()
        self._tether.setblocking(False)
        self._started_at, self._promised_by = monotonic(), math.inf
        with theirs:
            self.process = subprocess.Popen(
                self.command,
                cwd=settings.DATA_FOLDER,
                env=THRIFT | os.environ | {tether.DESCRIPTOR: str(theirs.fileno())},
                stdin=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                # Out of the terminal's reach, so that Ctrl-C stops things in our order.
                start_new_session=True,
            )


def start_web_server(address: Address) -> Child:
    # Without Redis, a process counts a member's requests by itself, so there is only one.
    processes = min(os.cpu_count() or 1, MAX_WEB_PROCESSES) if settings.REDIS_URL else 1
    return Child(
        "web server",
        *(["league.runtime.preloading"] if processes > 1 else []),
        "granian",
        "league.wsgi:application",
        "--interface=wsgi",
        f"--host={address.ip}",
        f"--port={address.port}",
        f"--workers={processes}",
        f"--blocking-threads={THREADS_IN_EACH}",
        "--log-level=error",
        "--no-access-log",  # A request line tells who moved.
    )


def start_beat() -> Child:
    return Child("beat", *CELERY, "beat")


def start_worker(job: str) -> Child:
    return Child(
        f"{job} worker",
        *CELERY,
        "worker",
        f"--queues={job}",
        f"--hostname={job}@%h",
        "--pool=solo",
        "--concurrency=1",
        "--without-gossip",
        "--without-heartbeat",
        "--without-mingle",
    )
