"""Sets up the contenders, and gives each a turn in every round."""

import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial
from time import monotonic

from bench.arithmetic import Round
from bench.boardgame.contender import Boardgame, is_available
from bench.contender import Contender
from bench.terms import Fault, Terms
from tests.league.runtime.site import Site
from tests.services import Postgres, Redis

# The rate limit is counted but never met, and the wait between two turns is no outage.
SETTINGS = {"API_REQUESTS_PER_MINUTE": "100000000", "OUTAGE_SECONDS": "86400"}
DURABLE = "SELECT current_setting('fsync'), current_setting('synchronous_commit')"
FILLED_AT_ONCE = 2


def run(terms: Terms) -> list[Round]:
    with ExitStack() as started:
        contenders = [*_contenders(terms, started)]
        with ThreadPoolExecutor(FILLED_AT_ONCE) as threads:
            [*threads.map(partial(_fill, terms), contenders)]
        rounds: list[Round] = []
        for nth in range(terms.rounds):
            rounds.append({})
            for contender in contenders:
                began = monotonic()
                for part, measures in contender.take_turn(terms).items():
                    rounds[-1][contender.name, part] = measures
                _say(f"Round {nth + 1} of {terms.rounds}: {contender.name}", began)
            contenders.reverse()  # So that a machine that drifts favours none.
        return rounds


def _contenders(terms: Terms, started: ExitStack) -> Iterator[Contender | Boardgame]:
    folder = started.enter_context(tempfile.TemporaryDirectory(prefix="bluffhouse-bench-"))
    postgres = started.enter_context(Postgres(durable=True)) if "postgres" in terms.stacks else None
    for stack in terms.stacks:
        own = f"{folder}/{stack}"
        site, watched = Site(own, BLUFFHOUSE_DATA=f"{own}/data", **SETTINGS), {}
        if postgres and stack == "postgres":
            redis = started.enter_context(Redis())
            site.settings |= {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url()}
            watched = {"database": postgres.process.pid}
            if site.rows(DURABLE) != [("on", "on")]:
                raise Fault("PostgreSQL's fsync and synchronous_commit must both be on.")
        yield started.enter_context(closing(Contender(stack, started.enter_context(site), watched)))
    if postgres and "boardgame" in terms.parts:
        if is_available():
            yield Boardgame(postgres, {"database": postgres.process.pid})
        else:
            print("There is no Node or no npm, so boardgame.io is skipped.", file=sys.stderr)


def _fill(terms: Terms, contender: Contender | Boardgame) -> None:
    began = monotonic()
    contender.fill(terms)
    _say(f"Set up {contender.name}", began)


def _say(what: str, began: float) -> None:
    print(f"{what} ({monotonic() - began:.0f} s)", file=sys.stderr, flush=True)
