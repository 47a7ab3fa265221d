"""What is new to a viewer. A poll's token holds only counts of changes that they could see."""

from datetime import timedelta

from django.core import signing
from django.utils import timezone

from games.sql import run_sql
from games.tables.models import Host, Occupancy, Table
from games.tables.sight import VisibleTable

# Page loads closer together than this are one visit, so that a reload does not wipe the news.
ONE_VISIT = timedelta(minutes=20)


def make_token(sight: VisibleTable) -> str:
    mine = sight.mine or sight.hosting
    user, own = (mine.user_id, mine.revision) if mine else (0, 0)
    return _make_signer(sight.table.pk).sign(f"{user}.{sight.table.revision}.{own}")


def is_current(table_id: str, token: str) -> bool:
    try:
        user, public, own = map(int, _make_signer(table_id).unsign(token).split("."))
    except signing.BadSignature:
        return False
    return Table.read_revisions(table_id, user) == (public, own)


def bump_own_revision(viewer: Occupancy | Host) -> None:
    """Something has changed that only this member can see. The caller holds the table's lock."""
    viewer.revision += 1
    run_sql(f"UPDATE {viewer._meta.db_table} SET revision = revision + 1 WHERE id = %s", viewer.pk)


def _make_signer(table_id: str) -> signing.Signer:
    return signing.Signer(salt=f"poll {table_id}")


def record_visit(sight: VisibleTable, events: int) -> int:
    """Notes that the viewer has now seen so many events. Gives the number that is old news."""
    occupancy, now = sight.mine or sight.hosting, timezone.now()
    if occupancy is None or occupancy.left_at:
        return events
    is_same_visit = occupancy.seen_at is not None and now - occupancy.seen_at < ONE_VISIT
    old = occupancy.seen_before if is_same_visit else occupancy.seen
    type(occupancy).objects.filter(pk=occupancy.pk).update(
        seen=events, seen_before=old, seen_at=now
    )
    return old
