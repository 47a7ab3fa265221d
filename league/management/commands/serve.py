import os
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection
from django.urls import reverse

from league.home.founding import make_welcome_link
from league.runtime import health
from league.runtime.address import Address
from league.runtime.supervisor import Supervisor

CLOCK_PARTS = {"beat": Supervisor.start_beat, "worker": Supervisor.start_jobs}


class Command(BaseCommand):
    help = "Migrates the database, then serves the site with its clock running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
        parser.add_argument("--port", default="8000", help="default: %(default)s")
        parser.add_argument(
            "--only",
            choices=["web", *CLOCK_PARTS],
            help="run one part of a site on Redis, whose database is migrated already",
        )

    def handle(self, *, host: str, port: str, only: str | None, **_options: Any) -> None:
        if only and not settings.REDIS_URL:
            raise CommandError("--only needs REDIS_URL, which the parts of a site talk through.")
        if only in CLOCK_PARTS:
            _prepare_services(migrate=False)
            with Supervisor() as supervisor:
                CLOCK_PARTS[only](supervisor)
                self._say(f"Bluffhouse is running its {only} (Ctrl-C stops it)")
                supervisor.watch()
            return
        address = Address.parse(host, port)
        with address.lock_port():
            _prepare_services(migrate=not only)  # Parts that start together must not all migrate.
            with Supervisor() as supervisor:
                self._serve(supervisor, address, with_clock=not only)

    def _serve(self, supervisor: Supervisor, address: Address, with_clock: bool) -> None:
        health_url = address.url + reverse("health")
        has_site_url = bool(os.environ.get("SITE_URL", "").strip())
        site_url = settings.SITE_URL if has_site_url else address.url
        # Both, since this process has read its settings already and the children have not.
        settings.SITE_URL = os.environ["SITE_URL"] = site_url
        settings.HEALTH_URL = os.environ["HEALTH_URL"] = settings.HEALTH_URL or health_url
        link = make_welcome_link()
        connection.close()
        if not supervisor.start_web_server(address, health_url):
            return
        if with_clock:
            if settings.REDIS_URL:
                supervisor.start_beat()
            supervisor.start_jobs()
        public = "" if address.url == site_url else f" for {site_url}/"
        self._say(f"Bluffhouse is serving at {address.url}/{public} (Ctrl-C stops it)")
        if address.ip.is_unspecified and not has_site_url:
            self._say("To let other machines in, set SITE_URL to the address they use.")
        if link:
            self._say(f"The league has no dealer yet. To become its first, open {link}")
        supervisor.watch()

    def _say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()


def _prepare_services(migrate: bool) -> None:
    health.require_database()
    if settings.REDIS_URL:
        _require_redis()
    if migrate:
        call_command("migrate", verbosity=0, interactive=False)
    else:
        health.require_migrations()
    connection.close()
    os.environ["BLUFFHOUSE_DATA"] = str(settings.DATA_FOLDER)  # The children start in it.


def _require_redis() -> None:
    # Only with Redis, since Celery takes memory and puts the working directory on sys.path.
    from league.celery import app

    # The cache and Celery each read the URL in their own way.
    with health.name_service_on_error("The Redis of REDIS_URL"), app.connection_for_write() as link:
        cache.get("readiness")
        link.ensure_connection(max_retries=0)
