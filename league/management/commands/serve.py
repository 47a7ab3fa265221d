import os
import signal
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, call_command
from django.db import connection
from django.urls import reverse

from league import readiness
from league.serving.address import Address
from league.serving.supervisor import Supervisor


class Command(BaseCommand):
    help = "Migrates the database, then serves the site with its clock running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
        parser.add_argument("--port", default="8000", help="default: %(default)s")

    def handle(self, *, host: str, port: str, **_options: Any) -> None:
        address = Address.of(host, port)
        with address.claimed():
            readiness.require_database()
            if settings.REDIS_URL:
                readiness.require_redis()
            call_command("migrate", verbosity=0, interactive=False)
            connection.close()
            self._serve(address)

    def _serve(self, address: Address) -> None:
        health_url = address.url + reverse("health")
        is_named = bool(os.environ.get("SITE_URL", "").strip())
        # This process has read its settings already. The children have yet to, in another folder.
        settings.SITE_URL = os.environ["SITE_URL"] = settings.SITE_URL if is_named else address.url
        settings.HEALTH_URL = os.environ["HEALTH_URL"] = settings.HEALTH_URL or health_url
        os.environ["BLUFFHOUSE_DATA"] = str(settings.DATA_FOLDER)

        supervisor = Supervisor()
        signal.signal(signal.SIGINT, supervisor.interrupt)
        signal.signal(signal.SIGTERM, supervisor.interrupt)
        try:
            if supervisor.start_web_server(address, health_url):
                supervisor.start_clock()
                self._announce(address, is_named)
                supervisor.watch()
        finally:
            supervisor.stop()

    def _announce(self, address: Address, is_named: bool) -> None:
        public = "" if address.url == settings.SITE_URL else f" for {settings.SITE_URL}/"
        self.stdout.write(f"Bluffhouse is serving at {address.url}/{public} (Ctrl-C stops it)")
        if address.ip.is_unspecified and not is_named:
            self.stdout.write("To let other machines in, set SITE_URL to the address they use.")
        self.stdout.flush()
