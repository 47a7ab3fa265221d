"""One tick of a job, as a thread or a Celery worker runs it."""

import logging

from django.conf import settings
from django.db import InterfaceError, OperationalError, close_old_connections, connection

from league import health
from league.jobs import JOBS
from league.readiness import first_line

log = logging.getLogger(__name__)

SECONDS_BETWEEN_TICKS = 2
# Someone at a practice table is watching for the bots' answer.
QUICKER = {"bots": 0.5}
# Even with Redis, `serve` keeps these in threads of its own, which spares a worker's memory.
KEPT_BY_SERVE = ("bots",)
# No deadline or roll call may close while nobody can answer. The missing ticks make it an outage.
CALL_TIME = ("sweep", "league")


def seconds_between_ticks(job: str) -> float:
    return QUICKER.get(job, SECONDS_BETWEEN_TICKS)


class Timer:
    def __init__(self, job: str) -> None:
        self.job = job
        self.hindrance = ""

    def tick(self) -> None:
        hindrance = self._run()
        # Said when it changes, not at every tick of a long outage.
        if hindrance and hindrance != self.hindrance:
            log.warning("The %s job waits: %s", self.job, hindrance)
        elif self.hindrance and not hindrance:
            log.warning("The %s job runs again.", self.job)
        self.hindrance = hindrance

    def _run(self) -> str:
        """What kept the job from its work, if anything did."""
        calls_time = self.job in CALL_TIME
        if calls_time and settings.HEALTH_URL and not health.answers(settings.HEALTH_URL):
            return "HEALTH_URL does not answer."
        try:
            close_old_connections()
            JOBS[self.job]()
        except (InterfaceError, OperationalError) as error:
            connection.close()
            return first_line(error)
        return ""
