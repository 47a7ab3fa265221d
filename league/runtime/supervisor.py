"""Starts the web server and the clock, keeps them running, and stops them."""

import signal
import threading
from contextlib import suppress
from subprocess import TimeoutExpired
from time import monotonic, sleep
from typing import Self

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from games.locking import switch_threads_often
from league.runtime import health, processes
from league.runtime.address import Address
from league.runtime.jobs import JOBS
from league.runtime.processes import Child
from league.runtime.timer import KEPT_BY_SERVE, Timer, get_tick_seconds

POLL_SECONDS = 0.1
MAX_START_SECONDS = 120
MAX_STOP_SECONDS = 5


class Supervisor:
    def __init__(self) -> None:
        self.children: list[Child] = []
        self.threads: list[threading.Thread] = []
        self.stopping = threading.Event()
        self.is_interrupted = False

    def __enter__(self) -> Self:
        signal.signal(signal.SIGINT, self._interrupt)
        signal.signal(signal.SIGTERM, self._interrupt)
        return self

    def __exit__(self, *_error: object) -> None:
        """Kills whatever has not stopped in time. The database rolls its transaction back."""
        self.stopping.set()
        deadline = monotonic() + MAX_STOP_SECONDS
        for child in self.children:
            child.process.terminate()
        for child in self.children:
            with suppress(TimeoutExpired):
                child.process.wait(deadline - monotonic())
            child.kill()
        for thread in self.threads:
            thread.join(deadline - monotonic())

    def start_web_server(self, address: Address, health_url: str) -> bool:
        """Waits until it answers. False if interrupted first."""
        web = processes.start_web_server(address)
        self.children.append(web)
        deadline = monotonic() + MAX_START_SECONDS
        while not self.is_interrupted:
            if health.is_answering(health_url):
                return True
            if web.process.poll() is not None or monotonic() > deadline:
                raise CommandError(f"The web server does not answer at {health_url}.")
            sleep(POLL_SECONDS)
        return False

    def start_beat(self) -> None:
        self.children.append(processes.start_beat())

    def start_jobs(self) -> None:
        switch_threads_often()
        queued = [job for job in JOBS if settings.REDIS_URL and job not in KEPT_BY_SERVE]
        self.children += map(processes.start_worker, queued)
        for job in (job for job in JOBS if job not in queued):
            thread = threading.Thread(target=self._run_job, args=[job], name=job, daemon=True)
            thread.start()
            self.threads.append(thread)

    def watch(self) -> None:
        """Restarts children until interrupted, or until a job's thread dies."""
        while not self.is_interrupted:
            for child in self.children:
                child.keep_running()
            for thread in self.threads:
                if not thread.is_alive():
                    raise CommandError(f"The {thread.name} job has died, so the site stops.")
            sleep(POLL_SECONDS)

    def _interrupt(self, *_signal: object) -> None:
        # Only sets a flag: an exception from a signal handler could land anywhere, or be lost.
        self.is_interrupted = True

    def _run_job(self, job: str) -> None:
        timer, wait = Timer(job), 0.0
        while not self.stopping.wait(wait):
            next_tick = monotonic() + get_tick_seconds(job)
            timer.tick()
            wait = next_tick - monotonic()
        connection.close()
