"""The web server, beat and the workers, which `serve` restarts if they die or hang."""

import logging
import math
import os
import resource
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from time import monotonic

from django.conf import settings
from django.db import connection

from league.runtime import tether
from league.runtime.address import Address

log = logging.getLogger(__name__)
# A child that crashes as it starts would otherwise use a whole core.
SECONDS_BETWEEN_STARTS = 3
MAX_WEB_PROCESSES = 4
# SQLite has one writer at a time, so more would only wait.
MAX_WEB_PROCESSES_ON_SQLITE = 2
# For each process. An open page keeps two: its stream, and one for its taps.
MAX_CONNECTIONS = 16_000
SPARE_FILES = 256
CELERY = ("celery", "--quiet", "--skip-checks", "--app=league")


class Child:
    def __init__(self, name: str, *module_and_arguments: str) -> None:
        self.name = name
        self.command = [sys.executable, "-P", "-m", tether.__name__, *module_and_arguments]
        self._start()

    def keep_running(self) -> None:
        with suppress(BlockingIOError):
            if timeouts := self._tether.recv(65536).split():
                self._deadline = monotonic() + float(timeouts[-1])
        if monotonic() < self._started_at + SECONDS_BETWEEN_STARTS:
            return
        if self.process.poll() is not None:
            log.error("The %s ended with status %d. Restarting it.", self.name, self.process.poll())
        elif monotonic() > self._deadline:
            log.error("The %s has gone quiet. Restarting it.", self.name)
        else:
            return
        self.kill()
        self._start()

    def kill(self) -> None:
        """Kills its whole process group, since its own children may have outlived it."""
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self._tether.close()

    def _start(self) -> None:
        self._tether, theirs = socket.socketpair()
        self._tether.setblocking(False)
        self._started_at, self._deadline = monotonic(), math.inf
        with theirs:
            self.process = subprocess.Popen(
                self.command,
                cwd=settings.DATA_FOLDER,
                env=os.environ | {tether.FD_VARIABLE: str(theirs.fileno())},
                stdin=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                # So that Ctrl-C reaches only `serve`, which then stops its children.
                start_new_session=True,
            )


def start_web_server(address: Address) -> Child:
    most = MAX_WEB_PROCESSES if connection.vendor != "sqlite" else MAX_WEB_PROCESSES_ON_SQLITE
    processes = min(os.cpu_count() or 1, most)
    return Child(
        "web server",
        *(["league.runtime.preloading"] if processes > 1 else []),
        "granian",
        "league.asgi:application",
        "--interface=asgi",
        "--no-ws",
        f"--host={address.ip}",
        f"--port={address.port}",
        f"--workers={processes}",
        f"--backpressure={_allow_connections()}",
        "--log-level=error",
        "--no-access-log",  # A request line tells who moved.
    )


def _allow_connections() -> int:
    """Raises the limit on open files, which children inherit and is often as low as 1,024."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = MAX_CONNECTIONS + SPARE_FILES
    if 0 <= soft < wanted:
        wanted = min(wanted, hard) if hard > 0 else wanted
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
        except (OSError, ValueError):
            wanted = soft
    return max(wanted - SPARE_FILES, wanted // 2)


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
