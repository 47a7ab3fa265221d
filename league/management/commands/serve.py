import os
import signal
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection
from django.urls import reverse

from league.runtime import health
from league.runtime.address import Address
from league.runtime.health import name_service_on_error
from league.runtime.supervisor import Supervisor

PARTS_OF_THE_CLOCK = {"beat": Supervisor.start_beat, "worker": Supervisor.start_jobs}


def require_redis() -> None:
    from league.celery import app

    # The cache and Celery each read the URL in their own way.
    with name_service_on_error("The Redis of REDIS_URL"), app.connection_for_write() as broker:
        cache.get("readiness")
        broker.ensure_connection(max_retries=0)


class Command(BaseCommand):
    help = "Migrates the database, then serves the site with its clock running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
        parser.add_argument("--port", default="8000", help="default: %(default)s")
        parser.add_argument(
            "--only",
            choices=["web", *PARTS_OF_THE_CLOCK],
            help="run one part of a site on Redis, whose database is migrated already",
        )

    def handle(self, *, host: str, port: str, only: str | None, **_options: Any) -> None:
        if only and not settings.REDIS_URL:
            raise CommandError("--only needs REDIS_URL, which the parts of a site talk through.")
        if only in PARTS_OF_THE_CLOCK:
            with _supervising(migrate=False) as supervisor:
                PARTS_OF_THE_CLOCK[only](supervisor)
                self._say(f"Bluffhouse is running its {only} (Ctrl-C stops it)")
                supervisor.watch()
            return
        address = Address.of(host, port)
        with address.claimed(), _supervising(migrate=not only) as supervisor:
            self._serve(supervisor, address, with_clock=not only)

    def _serve(self, supervisor: Supervisor, address: Address, with_clock: bool) -> None:
        health_url = address.url + reverse("health")
        is_named = bool(os.environ.get("SITE_URL", "").strip())
        # This process has read its settings already. The children have yet to.
        settings.SITE_URL = os.environ["SITE_URL"] = settings.SITE_URL if is_named else address.url
        settings.HEALTH_URL = os.environ["HEALTH_URL"] = settings.HEALTH_URL or health_url
        if not supervisor.start_web_server(address, health_url):
            return
        if with_clock:
            if settings.REDIS_URL:
                supervisor.start_beat()
            supervisor.start_jobs()
        public = "" if address.url == settings.SITE_URL else f" for {settings.SITE_URL}/"
        self._say(f"Bluffhouse is serving at {address.url}/{public} (Ctrl-C stops it)")
        if address.ip.is_unspecified and not is_named:
            self._say("To let other machines in, set SITE_URL to the address they use.")
        supervisor.watch()

    def _say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()


@contextmanager
def _supervising(migrate: bool) -> Iterator[Supervisor]:
    health.require_database()
    if settings.REDIS_URL:
        require_redis()
    # Parts that start together must not all migrate.
    if migrate:
        call_command("migrate", verbosity=0, interactive=False)
    else:
        health.require_migrations()
    connection.close()
    os.environ["BLUFFHOUSE_DATA"] = str(settings.DATA_FOLDER)  # The children start in it.

    supervisor = Supervisor()
    signal.signal(signal.SIGINT, supervisor.interrupt)
    signal.signal(signal.SIGTERM, supervisor.interrupt)
    try:
        yield supervisor
    finally:
        supervisor.stop()
