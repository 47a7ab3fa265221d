"""The clock on Redis: beat sends each job's ticks to a queue of the same name.

A tick says only "look at the database", so Redis holds nothing that matters if it is lost.
"""

import logging
import os
import ssl
from functools import cache
from typing import Any

import django
from celery import Celery, signals
from celery.beat import ScheduleEntry, Scheduler, SchedulingError
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.settings")
django.setup()  # The jobs import models.

from league.runtime import tether  # noqa: E402
from league.runtime.jobs import JOBS  # noqa: E402
from league.runtime.timer import KEPT_BY_SERVE, Timer, get_tick_seconds  # noqa: E402

log = logging.getLogger(__name__)

STALE_SECONDS = 5
# Beat and the workers can hang as they reconnect. `serve` restarts one that is quiet for longer.
MAX_IDLE_SECONDS = 15
MAX_JOB_SECONDS = 600


class Beat(Scheduler):
    """Keeps its schedule in memory. A file would hold nothing of use, and a kill can damage it."""

    def apply_entry(self, entry: ScheduleEntry, producer: Any = None) -> None:
        try:
            self.apply_async(entry, producer=producer, advance=False)
        except SchedulingError as error:  # Celery would log a hundred lines for each lost tick.
            log.warning("%s", error)


app = Celery("league")
app.conf.update(
    broker_url=settings.REDIS_URL,
    broker_use_ssl=settings.REDIS_URL.startswith("rediss:")
    and {"ssl_cert_reqs": ssl.CERT_REQUIRED},
    broker_transport_options={"socket_connect_timeout": 5, "socket_timeout": 5},
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    timezone="UTC",
    beat_scheduler="league.celery:Beat",
    beat_schedule={
        job: {
            "task": "league.tick",
            "args": [job],
            "schedule": get_tick_seconds(job),
            "options": {"queue": job, "expires": STALE_SECONDS},
        }
        for job in JOBS
        if not (job in KEPT_BY_SERVE and tether.is_child_of_serve())
    },
    task_queues={job: {} for job in JOBS},
    task_default_queue="sweep",
    task_ignore_result=True,
    result_expires=None,
    worker_enable_remote_control=False,
    worker_cancel_long_running_tasks_on_connection_loss=True,
    # Otherwise Celery closes the database connection at every tick. The timer closes old ones.
    CELERY_DB_REUSE_MAX=10_000,
)

_timer = cache(Timer)


@app.task(name="league.tick")
def tick(job: str) -> None:
    _timer(job).tick()


@signals.beat_init.connect
@signals.after_task_publish.connect
@signals.worker_init.connect
@signals.task_postrun.connect
@signals.task_revoked.connect
def _watch_idle(**_details: Any) -> None:
    tether.reset_watchdog(MAX_IDLE_SECONDS)


@signals.task_prerun.connect
def _watch_job(**_details: Any) -> None:
    tether.reset_watchdog(MAX_JOB_SECONDS)


@signals.setup_logging.connect
def _keep_django_logging(**_details: Any) -> None:
    """Celery sets up its own only if this signal has no receiver."""
