"""Whether a page is out of date, for one query and no session.

A token holds only counts of changes that its viewer could see.
"""

from django.core import signing
from django.db.models import F, QuerySet, Subquery

from database.compiled import compiled
from games.tables.models import Occupancy, Table
from games.tables.sight import Sight


def token_for(sight: Sight) -> str:
    user, own = (sight.mine.user_id, sight.mine.revision) if sight.mine else (0, 0)
    return _signer(sight.table.pk).sign(f"{user}.{sight.table.revision}.{own}")


def is_current(table_id: str, token: str) -> bool:
    try:
        user, public, own = map(int, _signer(table_id).unsign(token).split("."))
    except signing.BadSignature:
        return False
    return [(table, mine or 0) for table, mine in _revisions(table_id, user)] == [(public, own)]


def touch_own(place: Occupancy) -> None:
    """Something has changed that only this member can see."""
    Occupancy.objects.filter(pk=place.pk).update(revision=F("revision") + 1)


@compiled
def _revisions(table_id: str, user_id: int) -> QuerySet[Table, tuple[int, int | None]]:
    mine = Occupancy.objects.filter(table=table_id, user=user_id).values("revision")
    return Table.objects.filter(pk=table_id).values_list("revision", Subquery(mine))


def _signer(table_id: str) -> signing.Signer:
    return signing.Signer(salt=f"poll {table_id}")
