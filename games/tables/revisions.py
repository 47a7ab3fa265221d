"""What is new to a viewer. A poll's token holds only counts of changes that they could see."""

import json
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from django.core import signing
from django.db import connection

from games.sql import match_any, run_sql
from games.tables.models import Host, Occupancy, Table
from games.tables.sight import VisibleTable

# Stands for a user's id beside the revision that all of a table's spectators share.
SPECTATORS = 0


class Counts(NamedTuple):
    """What a token says. For a viewer with no revision of their own, only `public` is not 0."""

    user_id: int
    public: int
    own: int


@dataclass(frozen=True)
class Revisions:
    """All of one table's, so never to be shown."""

    public: int
    own: dict[int | None, int]

    def get_counts(self, user_id: int | None) -> Counts:
        if user_id and user_id in self.own:
            return Counts(user_id, self.public, self.own[user_id])
        return Counts(0, self.public, 0)

    def get_spectators_counts(self, user_id: int) -> Counts:
        """They may have taken a seat since their stream opened."""
        return Counts(user_id, self.public, self.own.get(user_id, self.own.get(SPECTATORS, 0)))


def make_token(sight: VisibleTable) -> str:
    mine = sight.mine or sight.hosting or sight.spectator
    user, own = (mine.user_id, mine.revision) if mine else (0, 0)
    return sign_counts(sight.table.pk, Counts(user, sight.table.revision, own))


def sign_counts(table_id: str, counts: Counts) -> str:
    return _make_signer(table_id).sign(".".join(map(str, counts)))


def is_current(table_id: str, token: str) -> bool:
    try:
        user, public, own = map(int, _make_signer(table_id).unsign(token).split("."))
    except signing.BadSignature:
        return False
    return Table.read_revisions(table_id, user) == (public, own)


def read_all_revisions(table_ids: Collection[str]) -> dict[str, Revisions]:
    """As one row of JSON, since SQLite's driver gives up the GIL at every row."""
    if not table_ids:
        return {}
    wanted, ids = match_any(table_ids)
    rows = "json_agg(json_build_array(id, user_id, revision))::text"
    if connection.vendor == "sqlite":
        rows = "json_group_array(json_array(id, user_id, revision))"
    ((found,),) = run_sql(
        f"SELECT {rows} FROM ("
        f"SELECT id, NULL AS user_id, revision FROM tables_table WHERE id {wanted} UNION ALL "
        f"SELECT table_id, user_id, revision FROM tables_occupancy WHERE table_id {wanted} "
        f"UNION ALL SELECT table_id, {SPECTATORS}, revision FROM tables_audience "
        f"WHERE table_id {wanted} UNION ALL SELECT table_id, user_id, revision FROM tables_host "
        f"WHERE left_at IS NULL AND table_id {wanted}) AS revisions",
        *[ids] * 4,
    )
    tables = defaultdict[str, dict[int | None, int]](dict)
    for table_id, user_id, revision in json.loads(found or "[]"):
        tables[table_id][user_id] = revision
    return {table_id: Revisions(own.pop(None), own) for table_id, own in tables.items()}


def bump_own_revision(*viewers: Occupancy | Host) -> None:
    """Something has changed that only these members can see. The caller holds the table's lock."""
    by_table = defaultdict(list)
    for viewer in viewers:
        viewer.revision += 1
        by_table[viewer._meta.db_table].append(viewer.pk)
    for name, ids in by_table.items():
        among, listed = match_any(ids)
        run_sql(f"UPDATE {name} SET revision = revision + 1 WHERE id {among}", listed)


def bump_spectators_revision(table_id: str) -> None:
    """Something has changed that no player may know of. The caller holds the table's lock."""
    run_sql(
        "INSERT INTO tables_audience (table_id, revision) VALUES (%s, 1) "
        "ON CONFLICT (table_id) DO UPDATE SET revision = tables_audience.revision + 1",
        table_id,
    )


def _make_signer(table_id: str) -> signing.Signer:
    return signing.Signer(salt=f"poll {table_id}")
