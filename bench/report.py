"""A run's figures, as Markdown."""

import os
import platform
from collections.abc import Iterable, Iterator, Sequence
from statistics import median

from bench.arithmetic import Round, figure, spread
from bench.targets import targets
from bench.terms import Terms

TIMES = {
    "p50": "p50",
    "p95": "p95",
    "p99": "p99",
    "server": "Server's CPU",
    "database": "PostgreSQL's CPU",
    "client": "Client's CPU",
}


def report(terms: Terms, rounds: Sequence[Round]) -> str:
    sections = [
        _conditions(terms),
        _table(["Figure", "Measured", "Target", "Met"], _verdicts(terms, rounds)),
        "Times are in milliseconds, and CPU times are for one request or closing.",
        _table(["Part", "Contender", "A second", *TIMES.values()], _rates(rounds)),
        _table(["Contender", "Web server, MiB", "With its clock, MiB"], _memory(rounds)),
    ]
    return "\n\n".join(filter(None, sections))


def _conditions(terms: Terms) -> str:
    sizes = {"small": terms.size.hundredth(), "large": terms.size}
    leagues = [
        f"The {name} league has {sizes[name].members:,} members and "
        f"{sizes[name].games:,} finished games.\n"
        for name in terms.leagues
    ]
    return (
        f"{''.join(leagues)}Clients: {terms.size.clients}. Seconds a part: {terms.seconds:g}. "
        f"Deadlines at once: {terms.due:,}. Rounds: {terms.rounds}.\n"
        f"Cores: {os.cpu_count()} ({platform.machine()}). Python {platform.python_version()}.\n"
        "Each figure is the median of the rounds, with the lowest and the highest in brackets."
    )


def _verdicts(terms: Terms, rounds: Sequence[Round]) -> Iterator[list[str]]:
    for target in targets("large" if "large" in terms.leagues else "small"):
        if ratios := target.ratios(rounds):
            limit = f"{target.limit} or {'more' if target.is_a_floor else 'less'}"
            yield [target.title, spread(ratios), limit, "yes" if target.is_met(ratios) else "no"]


def _rates(rounds: Sequence[Round]) -> Iterator[list[str]]:
    for contender, part in sorted(rounds[0], key=lambda key: key[::-1]):
        if part != "memory":
            runs = [each[contender, part] for each in rounds]
            times = [figure(median(r[t] for r in runs)) if t in runs[0] else "" for t in TIMES]
            yield [part, contender, spread([run["rate"] for run in runs]), *times]


def _memory(rounds: Sequence[Round]) -> Iterator[list[str]]:
    for contender, part in sorted(rounds[0]):
        if part == "memory":
            runs = [each[contender, part] for each in rounds]
            yield [contender, *(spread([run[which] for run in runs]) for which in ("web", "all"))]


def _table(heads: list[str], rows: Iterable[list[str]]) -> str:
    body = [f"| {' | '.join(row)} |" for row in rows]
    return "\n".join([f"| {' | '.join(heads)} |", "|---" * len(heads) + "|", *body]) if body else ""
