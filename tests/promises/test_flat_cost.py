"""No route or idle job makes more queries in a larger league, and the hot ones keep to a budget."""

import re
from contextlib import contextmanager
from difflib import unified_diff

import pytest
from django.contrib.contenttypes.models import ContentType
from django.db import connection

from games.talk import posts
from league.runtime.jobs import JOBS
from league.transfer.models import Import
from tests.dealing import LIARS_CLUE, deal
from tests.league.views.table.open_page import OpenPage
from tests.promises.growth import GrownLeague
from tests.promises.locks import locks_in_order
from tests.promises.routes import EVERY_ROUTE
from tests.promises.twins import Watcher, seeded_chance, undone

# The league's part of the front page is drawn anew here. A real site does so once in ten seconds.
FRONT_PAGE = 11
# The most queries that each hot path may make. A move (2) is the one that is accepted.
BUDGETS = {
    ("player", "bluff", "GET  poll"): 1,
    ("player", "bluff", "GET  api:read_table"): 3,
    ("player", "bluff", "POST api:move (2)"): 8,
    ("player", "clue", "POST api:move (2)"): 16,
    ("player", "bluff", "POST move (2)"): 8,
    ("player", "bluff", "GET  table"): 17,
    ("player", "bluff", "GET  home"): 15 + FRONT_PAGE,
    ("player", "bluff", "GET  lobby"): 12,
    ("timer", "idle", "sweep"): 7,
    ("timer", "idle", "bots"): 1,
}
# For an open page: the queries, and how many of them write.
PAGE_BUDGETS = {
    "a look": (8, 0),
    "a call": (12, 3),
    "Ready": (11, 2),
    "another’s post": (9, 0),
    "another’s question": (12, 1),
}
LINE = "{:8} {:9} {:52} {:>6} {:>7}\n"

# Who asks, at which table, for the routes whose names match. Every route is asked for once or more.
DEALERS = r"desk.*|admin.*|status"
BEFORE_THE_DEAL = r"(api:)?(leave|start|cancel|fill|reserve|remove)"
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

    Savepoints, which stand in for transactions here, do not count. Since every route passes through
    here, the order of its locks is checked too.
    """
    made = []

    def note(run, sql, *more):
        is_another_seat = sql.startswith("UPDATE tables_occupancy") and made[-1:] == [sql]
        if not (is_another_seat or "SAVEPOINT" in sql):
            made.append(sql)
        return run(sql, *more)

    # Or the count would depend on the tests that ran before.
    ContentType.objects.clear_cache()
    with undone(), seeded_chance(), locks_in_order(), connection.execute_wrapper(note):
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
def test_queries_keep_to_their_budgets_and_do_not_grow_with_the_league(client, caplog):
    with undone():
        small = costs(1, client, caplog)
    large = costs(2, client, caplog, leaving_out=matching(f"{OF_NO_LEAGUE}|{TABLE_BY_TABLE}"))
    if grown := changes(as_table({what: small[what] for what in large}), as_table(large)):
        pytest.fail(f"A larger league costs more:\n{grown}", pytrace=False)
    assert {small[what][0] for what in BUDGETS} == {200, 204, 302, "-"}
    counts = {what: len(small[what][1]) for what in BUDGETS}
    assert not {what: count for what, count in counts.items() if count > BUDGETS[what]}


@pytest.mark.django_db
def test_a_tap_and_an_update_keep_to_their_budgets(cast, clock):
    def count(request):
        with queries() as made:
            assert request().status_code == 200
        return len(made), sum(not sql.startswith("SELECT") for sql in made)

    def update(page):
        return count(lambda: page.client.get(page.url, headers=page.headers))

    def tap(page, route, **fields):
        form = {"phase": table.key, "once": "1", "csrfmiddlewaretoken": "", **fields}
        return count(lambda: page.client.post(f"{page.url}{route}/", form, headers=page.headers))

    table = deal(cast, pace="live")
    table.claim(*range(5))
    table.expire(clock)
    page = OpenPage(table.players[0], table.url)
    costs = {
        "a look": update(page),
        "a call": tap(page, "move", form="ballot", **{"vote-1": "lie"}),
        "Ready": tap(page, "ready", ready="yes"),
    }
    posts.post_talk(table.players[1], table.id, "Hello")
    costs["another’s post"] = update(page)
    table = deal(cast[:4], LIARS_CLUE, pace="live")
    page = OpenPage(table.players[2], table.url)
    table.ask(0)
    costs["another’s question"] = update(page)
    assert costs == PAGE_BUDGETS
