"""Fills an empty database with a league and two years of its history."""

import math
from dataclasses import replace
from datetime import timedelta

from django.core.management import call_command
from django.db import connection, transaction
from django.db.models import F

from accounts import names
from accounts.models import Roll, User
from bench.filling import casting, copies, originals
from bench.terms import Cast, Fault, Size
from games.moderation import work
from games.notices import outbox
from games.notices.models import Notice
from league.runtime.jobs import CHORES
from league.standings import scope, seasons, totals

HISTORY = timedelta(days=730)
SEASON = timedelta(days=90)
MAX_ORIGINALS = 6
GAMES_FOR_AN_ORIGINAL = 100
ONE_IN_SO_MANY_WHOLE = 100
MEMBERS_FOR_A_TABLE_IN_PLAY = 10
MEMBERS_FOR_AN_OPEN_TABLE = 50
# So that the lobby's first page is full at any size.
FEWEST_OPEN_TABLES = 50

# For this connection alone. Every key is copied from a row that has been checked.
HURRY = {
    "postgresql": ["SET session_replication_role = replica", "SET work_mem = '256MB'"],
    "sqlite": [
        "PRAGMA foreign_keys = OFF",
        "PRAGMA cache_size = -500000",
        "PRAGMA journal_mode = MEMORY",
    ],
}
# Leaves the database as one that had grown slowly would be.
SETTLE = {"postgresql": ["VACUUM ANALYZE", "CHECKPOINT"], "sqlite": ["PRAGMA journal_mode = WAL"]}


def fill(size: Size) -> Cast:
    call_command("migrate", verbosity=0, interactive=False)
    if User.objects.exists():
        raise Fault("This database has members already. Only an empty one can be filled.")
    _execute(HURRY)
    with transaction.atomic():
        members = _enrol(size.members)
        _finished_games(size.games, members)
        cast = _unfinished_tables(members[: size.clients], members[size.clients :])
        _work_out_the_rest()
    _execute(SETTLE)
    connection.close()
    return cast


def _enrol(count: int) -> list[User]:
    Roll.objects.update_or_create(pk=1, defaults={"last": count})
    return User.objects.bulk_create(
        User(
            username=(name := f"Member {number:05}"),
            name_key=names.make_name_key(name),
            email=f"member{number}@example.org",
            gambler_number=number,
            password=f"!{number}",
        )
        for number in range(1, count + 1)
    )


def _finished_games(count: int, members: list[User]) -> None:
    how_many = min(math.ceil(count / GAMES_FOR_AN_ORIGINAL), MAX_ORIGINALS)
    played = [table.pk for table in originals.finished(members, how_many)]
    _count_notices_as_sent()
    wanted = casting.at_random(played, count - len(played), [member.pk for member in members])
    dated = [replace(each, age=HISTORY * (1 - nth / count)) for nth, each in enumerate(wanted)]
    old = len(dated) - len(dated) // ONE_IN_SO_MANY_WHOLE
    copies.make(dated[:old], copies.OUTLINE)
    copies.make(dated[old:])


def _unfinished_tables(clients: list[User], others: list[User]) -> Cast:
    running, undealt = originals.in_play(others), originals.undealt(others)
    outbox.prompt_players()
    _count_notices_as_sent()
    members, ids = len(clients) + len(others), [member.pk for member in others]
    for tables, count in (
        (running, members // MEMBERS_FOR_A_TABLE_IN_PLAY),
        (undealt, max(members // MEMBERS_FOR_AN_OPEN_TABLE, FEWEST_OPEN_TABLES)),
    ):
        copies.make(casting.at_random([table.pk for table in tables], count, ids))
    seated = [casting.seat_client(member, running[0], running[1], ids) for member in clients]
    return Cast(seated, [table.pk for table in running])


def _work_out_the_rest() -> None:
    """All that follows from the ledger is left to the site's own functions."""
    totals.rebuild_totals()
    first, day = scope.get_today() - SEASON / 2, timedelta(days=1)
    last = seasons.create_season(
        None, "Last season", first - SEASON, first - day, counts_all_ranked=True
    )
    work.advance_all_work(math.inf)
    seasons.create_season(None, "This season", first, first + SEASON - day, counts_all_ranked=True)
    work.advance_all_work(math.inf)
    seasons.close_season(None, last)
    work.advance_all_work(math.inf)
    for chore in CHORES:
        chore()
    _count_notices_as_sent()


def _count_notices_as_sent() -> None:
    Notice.objects.exclude(due_at=None).update(sent_at=F("created_at"), due_at=None)


def _execute(statements: dict[str, list[str]]) -> None:
    with connection.cursor() as cursor:
        for statement in statements[connection.vendor]:
            cursor.execute(statement)
