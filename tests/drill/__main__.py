"""Plays tables through the API while each part of the site dies or hangs, then audits them."""

import signal
import subprocess
import sys
import tempfile
from argparse import ArgumentDefaultsHelpFormatter, ArgumentParser
from contextlib import ExitStack

from tests.drill import faults
from tests.league.runtime.site import Site, share_the_database
from tests.services import Postgres, Redis

STACKS = ("sqlite", "celery")


def main():
    parser = ArgumentParser(description=__doc__, formatter_class=ArgumentDefaultsHelpFormatter)
    parser.add_argument("--stack", choices=STACKS, help="only this one")
    parser.add_argument("--tables", type=int, default=200, help="at least so many")
    parser.add_argument("--faults", type=int, default=52, help="so many, of each kind in turn")
    parser.add_argument("--at-once", type=int, default=24, help="tables in play together")
    parser.add_argument("--seed", type=int, default=1, help="for the players and the faults")
    options = parser.parse_args()
    if options.stack:
        return drill(options)
    # A process can be set up for only one database.
    itself = [sys.executable, "-m", __package__, *sys.argv[1:], "--stack"]
    return any([subprocess.call([*itself, stack]) for stack in STACKS])  # noqa: C419


def drill(options):
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with ExitStack() as started:
        folder = started.enter_context(tempfile.TemporaryDirectory(prefix="bluffhouse-drill-"))
        # A short grace, so that a restart is often long enough to be an outage.
        settings = {"OUTAGE_SECONDS": "4", "API_REQUESTS_PER_MINUTE": "1000000"}
        services = ()
        if options.stack == "celery":
            services = postgres, redis = (
                started.enter_context(Postgres(durable=True)),
                started.enter_context(Redis()),
            )
            settings |= {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url()}
        site = Site(folder, BLUFFHOUSE_DATA=f"{folder}/data", **settings)
        started.enter_context(site).start()
        share_the_database(site.environment)

        from tests.drill.run import run

        return not run(site, faults.of(site, *services), options)


sys.exit(main())
