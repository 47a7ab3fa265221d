"""A run's figures, as Markdown."""

import os
import platform
from collections.abc import Iterable, Iterator, Sequence
from statistics import median

from bench.arithmetic import Round, figure, spread
from bench.targets import list_targets
from bench.terms import STACKS, Terms

COSTS = {"server": "Server's CPU", "database": "PostgreSQL's CPU", "client": "Client's CPU"}
REQUESTS = {"rate": "A second", "p50": "p50", "p95": "p95", "p99": "p99", **COSTS}
EVENINGS = {**REQUESTS, "news": "p95 to other pages", "cores": "Cores", "refused": "Too late"}
MEMORY = {"web": "Web server, MiB", "all": "With its clock, MiB"}


def report(terms: Terms, rounds: Sequence[Round]) -> str:
    parts = dict.fromkeys(part for each in rounds for _contender, part in each)
    evenings = sorted((p for p in parts if p.endswith(" tables")), key=lambda p: int(p.split()[0]))
    others = sorted(parts.keys() - {*evenings, "evening", "idle", "memory"})
    sections = [
        _describe_conditions(terms),
        _make_table(["Figure", "Stack", "Measured", "Target", "Met"], _judge(terms, rounds)),
        "Times are in milliseconds. CPU times are for one tap, request or closing. In an evening "
        "they include all that comes with a tap: previews, receipts and the other pages' updates.",
        *(
            _make_table(["Part", "Contender", *columns.values()], _list_rows(rounds, of, columns))
            for of, columns in ((evenings, EVENINGS), (others, REQUESTS), (["memory"], MEMORY))
        ),
    ]
    return "\n\n".join(filter(None, sections))


def _describe_conditions(terms: Terms) -> str:
    return (
        f"The league has {terms.size.members:,} members and {terms.size.games:,} finished games.\n"
        f"Seconds an evening: {terms.evening:g}. Seconds of any other part: {terms.seconds:g}, "
        f"with {terms.size.clients} clients. Deadlines at once: {terms.due:,}.\n"
        f"Cores: {os.cpu_count()} ({platform.machine()}). Python {platform.python_version()}.\n"
        f"Rounds: {terms.rounds}. Of several, a figure is the median, and brackets give the range."
    )


def _judge(terms: Terms, rounds: Sequence[Round]) -> Iterator[list[str]]:
    for stack in terms.stacks:
        for target in list_targets(stack, terms.tables, terms.idle):
            if values := target.read(stack, rounds):
                limit = f"{target.limit:g} or {'more' if target.is_a_floor else 'less'}"
                verdict = "yes" if target.is_met(values) else "no"
                yield [target.title, STACKS[stack], spread(values), limit, verdict]


def _list_rows(
    rounds: Sequence[Round], parts: Iterable[str], measures: Iterable[str]
) -> Iterator[list[str]]:
    for part in parts:
        for contender in sorted({who for each in rounds for who, what in each if what == part}):
            runs = [each[contender, part] for each in rounds if (contender, part) in each]
            cells = [figure(median(r[m] for r in runs)) if m in runs[0] else "" for m in measures]
            yield [part, contender, *cells]


def _make_table(heads: list[str], rows: Iterable[list[str]]) -> str:
    body = [f"| {' | '.join(row)} |" for row in rows]
    return "\n".join([f"| {' | '.join(heads)} |", "|---" * len(heads) + "|", *body]) if body else ""
