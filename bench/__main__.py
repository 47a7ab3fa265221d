"""Loads the real server and boardgame.io, and prints the figures as Markdown."""

import resource
import signal
import sys
from argparse import ArgumentDefaultsHelpFormatter, ArgumentParser

from bench.report import report
from bench.run import run
from bench.terms import FEWEST_OTHERS, PARTS, STACKS, Fault, Size, Terms
from tests.services import program

LONGEST_PART = 600


def read_terms() -> Terms:
    parser = ArgumentParser("bench", None, __doc__, formatter_class=ArgumentDefaultsHelpFormatter)
    for name, choices in {"stacks": [*STACKS], "parts": PARTS}.items():
        parser.add_argument(f"--{name}", nargs="+", choices=choices, default=choices, help="to run")
    parser.add_argument("--members", type=int, default=10_000, help="in the league")
    parser.add_argument("--games", type=int, default=100_000, help="finished, in the league")
    parser.add_argument("--tables", type=int, default=100, help="in the full evening")
    parser.add_argument("--steps", type=int, default=1, help="more evenings, to find the limit")
    parser.add_argument("--evening", type=float, default=20, help="seconds of each, and of idling")
    parser.add_argument("--idle", type=int, default=2000, help="open pages")
    parser.add_argument("--clients", type=int, default=8, help="asking at once, in other parts")
    parser.add_argument("--seconds", type=float, default=2, help="of each other part")
    parser.add_argument("--due", type=int, default=2000, help="deadlines for the sweep")
    parser.add_argument("--rounds", type=int, default=1, help="to take the median of")
    given = parser.parse_args()
    fewest = {"clients": 1, "members": given.clients + FEWEST_OTHERS, "games": 1, "tables": 1}
    for name, least in (fewest | {"steps": 0, "idle": 1, "due": 2, "rounds": 1}).items():
        if getattr(given, name) < least:
            parser.error(f"--{name} must be {least} or more")
    for name in ("seconds", "evening"):
        if not 0 < getattr(given, name) <= LONGEST_PART:
            parser.error(f"--{name} must be above 0, and {LONGEST_PART} at most")
    if "postgres" in given.stacks and not (program("postgres") and program("redis-server")):
        parser.error("install PostgreSQL and Redis, or choose --stacks sqlite")
    return Terms(
        Size(given.members, given.games, given.clients),
        [stack for stack in STACKS if stack in given.stacks],
        given.parts,
        given.tables,
        given.steps,
        given.idle,
        given.due,
        given.evening,
        given.seconds,
        given.rounds,
    )


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that its servers are stopped.
    terms = read_terms()
    files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]  # Each page keeps connections open.
    resource.setrlimit(resource.RLIMIT_NOFILE, (files, files))
    try:
        print(report(terms, run(terms)))
    except Fault as fault:
        sys.exit(f"bench: {fault}")
