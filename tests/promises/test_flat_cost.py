"""Each route and each idle job makes the queries that queries.txt says, in a league of any size."""

import re
from contextlib import contextmanager
from difflib import unified_diff
from pathlib import Path

import pytest
from django.contrib.contenttypes.models import ContentType
from django.db import connection

from league.runtime.jobs import JOBS
from league.transfer.models import Import
from tests.promises.growth import GrownLeague
from tests.promises.routes import EVERY_ROUTE
from tests.promises.twins import Watcher, seeded_chance, undone

PINNED = Path(__file__).with_name("queries.txt")
LINE = "{:8} {:9} {:52} {:>6} {:>7}\n"

# Who asks, at which table, for the routes whose names match. Every route is asked for once or more.
DEALERS = r"desk.*|admin.*|status"
BEFORE_THE_DEAL = r"(api:)?(leave|start|cancel|fill)"
AFTERWARDS = r"replay|record|export-result|publish-diary|api:read_record"
NEWCOMERS = r"account_(signup|login|reset_password.*)|accounts/signup/|correct-address"
CASES = [
    ("visitor", "bluff", rf"home|table|lobby|standings|api:list_(tables|standings)|{NEWCOMERS}"),
    ("member", "open", r"(api:)?join"),
    ("player", "open", rf"table|lobby|{BEFORE_THE_DEAL}"),
    ("player", "clue", r"table|notes|(api:)?move"),
    ("player", "finished", rf"table|lobby|{AFTERWARDS}"),
    ("player", "practice", r"table|coach|(api:)?abandon"),
    ("dealer", "paused", r"resume"),
    ("dealer", "bluff", DEALERS),
]
SHARED = r"home|table|lobby|standings|api:list_(tables|standings)|(api:)?move"
# Libraries' pages, which read nothing of the league, are asked for at one size.
OF_NO_LEAGUE = r"account_.*|accounts/signup/|admin(?!:accounts_user_change).*|api:(openapi|api-).*"
# These go through the member's own tables: to leave each under its lock, or to read each log.
TABLE_BY_TABLE = r"delete-account|download-account"


def cases():
    """Each with its routes. The player at Double Bluff takes the shared ones, and all the rest."""
    named = [(who, table, matching(pattern)) for who, table, pattern in CASES]
    taken = {name for _who, _table, names in named for name in names} - {*matching(SHARED)}
    return [("player", "bluff", [name for name in EVERY_ROUTE if name not in taken]), *named]


def matching(pattern):
    return [name for name in EVERY_ROUTE if re.fullmatch(pattern, name)]


@contextmanager
def queries():
    """A step writes each seat that it changes, and those writes count as one.

    Savepoints, which stand in for transactions here, do not count.
    """
    made = []

    def note(run, sql, *more):
        is_another_seat = sql.startswith('UPDATE "tables_occupancy"') and made[-1:] == [sql]
        if not (is_another_seat or "SAVEPOINT" in sql):
            made.append(sql)
        return run(sql, *more)

    # Or the count would depend on the tests that ran before.
    ContentType.objects.clear_cache()
    with undone(), seeded_chance(), connection.execute_wrapper(note):
        yield made


def costs(size, client, caplog, leaving_out=()):
    """By what was asked: the answer's status, and the queries."""
    league, found = GrownLeague(size), {}
    parts = {name: {"number": league.player.gambler_number} for name in ("player", "ledger")}
    # An import's number is its id, which PostgreSQL does not give out again.
    parts["desk-reverse-import"] = {"number": Import.objects.earliest("pk").pk}
    for who, table, names in cases():
        league.table = league.tables[table]
        watcher = Watcher(league, who, caplog, client)
        for name in sorted({*names} - {*leaving_out}):
            requests = watcher.requests(
                {name: EVERY_ROUTE[name]}, by=["token"], **parts.get(name, {})
            )
            for number, request in enumerate(requests, start=1):
                what = f"{request[1]:4} {name}" + (f" ({number})" if len(requests) > 1 else "")
                with queries() as made:
                    found[who, table, what] = watcher.send(*request).status_code, made
    for name, job in JOBS.items():
        job()
        with queries() as made:
            job()
        found["timer", "idle", name] = "-", made
    return found


def as_table(found):
    lines = [(*what, status, len(made)) for what, (status, made) in found.items()]
    return [LINE.format(*line) for line in [("who", "table", "asks", "status", "queries"), *lines]]


def changes(old, new):
    return "".join([*unified_diff(old, new, n=0)][2:])


@pytest.mark.django_db
@pytest.mark.slow
def test_queries_are_as_pinned_and_do_not_grow_with_the_league(client, caplog, tmp_path):
    with undone():
        small = costs(1, client, caplog)
    large = costs(2, client, caplog, leaving_out=matching(f"{OF_NO_LEAGUE}|{TABLE_BY_TABLE}"))
    table, new = as_table(small), tmp_path / PINNED.name
    new.write_text("".join(table))
    if grown := changes(as_table({what: small[what] for what in large}), as_table(large)):
        pytest.fail(f"A larger league costs more:\n{grown}", pytrace=False)
    if changed := changes(PINNED.read_text().splitlines(keepends=True), table):
        advice = f"If that is meant, paste the table above, or run: cp {new} {PINNED}"
        pytest.fail(f"{new.read_text()}\nThe counts changed:\n{changed}\n{advice}", pytrace=False)
