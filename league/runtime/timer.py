"""One tick of a job, as a thread or a Celery worker runs it."""

import logging

from django.conf import settings
from django.db import InterfaceError, OperationalError, close_old_connections, connection

from league.runtime import health
from league.runtime.health import get_first_line
from league.runtime.jobs import JOBS

log = logging.getLogger(__name__)

SECONDS_BETWEEN_TICKS = 2
# Someone at a practice table is watching for the bots' answer.
QUICKER = {"bots": 0.5}
# Even with Redis, `serve` keeps these in threads of its own, which spares a worker's memory.
KEPT_BY_SERVE = ("bots",)
# No deadline or roll call may close while nobody can answer. The missing ticks make it an outage.
ENFORCE_DEADLINES = ("sweep", "league")


def get_tick_seconds(job: str) -> float:
    return QUICKER.get(job, SECONDS_BETWEEN_TICKS)


class Timer:
    def __init__(self, job: str) -> None:
        self.job = job
        self.last_error = ""

    def tick(self) -> None:
        last_error = self._run()
        # Said when it changes, not at every tick of a long outage.
        if last_error and last_error != self.last_error:
            log.warning("The %s job waits: %s", self.job, last_error)
        elif self.last_error and not last_error:
            log.warning("The %s job runs again.", self.job)
        self.last_error = last_error

    def _run(self) -> str:
        """What kept the job from its work, if anything did."""
        enforces = self.job in ENFORCE_DEADLINES
        if enforces and settings.HEALTH_URL and not health.is_answering(settings.HEALTH_URL):
            return "HEALTH_URL does not answer."
        try:
            close_old_connections()
            JOBS[self.job]()
        except (InterfaceError, OperationalError) as error:
            connection.close()
            return get_first_line(error)
        return ""
