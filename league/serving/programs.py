"""The command lines of the web server, beat and the workers."""

import os

from django.conf import settings

from league.serving.address import Address
from league.serving.child import Child

MOST_WEB_PROCESSES = 4
# Each thread keeps a database connection, and a process runs one thread's Python at a time.
THREADS_IN_EACH = 4

CELERY = ("celery", "--quiet", "--skip-checks", "--app=league")


def start_web_server(address: Address) -> Child:
    # Without Redis, a process counts a member's requests by itself, so there is only one.
    processes = min(os.cpu_count() or 1, MOST_WEB_PROCESSES) if settings.REDIS_URL else 1
    return Child(
        "web server",
        *(["league.serving.preloading"] if processes > 1 else []),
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
