"""Starts the web server and the clock, keeps them running, and stops them."""

import threading
from contextlib import suppress
from subprocess import TimeoutExpired
from time import monotonic, sleep

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from league.runtime import health, processes
from league.runtime.address import Address
from league.runtime.jobs import JOBS
from league.runtime.processes import Child
from league.runtime.timer import KEPT_BY_SERVE, Timer, get_tick_seconds

SECONDS_BETWEEN_LOOKS = 0.1
SECONDS_TO_START = 120
SECONDS_TO_STOP = 5


class Supervisor:
    def __init__(self) -> None:
        self.children: list[Child] = []
        self.threads: list[threading.Thread] = []
        self.stopping = threading.Event()
        self.is_interrupted = False

    def interrupt(self, *_signal: object) -> None:
        """A signal's handler. It only leaves word: an exception could land anywhere, or be lost."""
        self.is_interrupted = True

    def start_web_server(self, address: Address, health_url: str) -> bool:
        """Waits until it answers. False if interrupted first."""
        web = processes.start_web_server(address)
        self.children.append(web)
        give_up = monotonic() + SECONDS_TO_START
        while not self.is_interrupted:
            if health.is_answering(health_url):
                return True
            if web.has_ended or monotonic() > give_up:
                raise CommandError(f"The web server does not answer at {health_url}.")
            sleep(SECONDS_BETWEEN_LOOKS)
        return False

    def start_beat(self) -> None:
        self.children.append(processes.start_beat())

    def start_jobs(self) -> None:
        queued = [job for job in JOBS if settings.REDIS_URL and job not in KEPT_BY_SERVE]
        self.children += map(processes.start_worker, queued)
        for job in (job for job in JOBS if job not in queued):
            thread = threading.Thread(target=self._keep_time, args=[job], name=job, daemon=True)
            thread.start()
            self.threads.append(thread)

    def watch(self) -> None:
        """Until interrupted, or until a job's thread dies."""
        while not self.is_interrupted:
            for child in self.children:
                child.keep_running()
            for thread in self.threads:
                if not thread.is_alive():
                    raise CommandError(f"The {thread.name} job has died, so the site stops.")
            sleep(SECONDS_BETWEEN_LOOKS)

    def stop(self) -> None:
        """What has not finished in time is killed. Its transaction is then undone whole."""
        self.stopping.set()
        give_up = monotonic() + SECONDS_TO_STOP
        for child in self.children:
            child.ask_to_stop()
        for child in self.children:
            with suppress(TimeoutExpired):
                child.process.wait(give_up - monotonic())
            child.kill()
        for thread in self.threads:
            thread.join(give_up - monotonic())

    def _keep_time(self, job: str) -> None:
        timer, wait = Timer(job), 0.0
        while not self.stopping.wait(wait):
            next_tick = monotonic() + get_tick_seconds(job)
            timer.tick()
            wait = next_tick - monotonic()
        connection.close()
