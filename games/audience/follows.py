"""Following a table, and telling its followers."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from accounts.models import User
from games.audience.models import Coverage, Follow
from games.exceptions import Conflict, Forbidden
from games.notices import outbox
from games.pacing import paced_transaction
from games.tables import access, spectators
from games.tables.locks import lock_table
from games.tables.models import IN_PLAY, LogEntry, Table, could_be_code

MAX_FOLLOWED = 30
TOLD_AT_ONCE = 100


def follow_table(user: User, table_id: str) -> None:
    with lock_table(table_id) as locked:
        table = locked.table
        sight = access.get_visible_table(user, table_id, locked=locked)
        if table.status not in IN_PLAY:
            raise Conflict(_("Only a game that is in play can be followed."), "not_in_play")
        if sight.spectator is None:
            raise Forbidden(_("Only a spectator of a public game can follow it."), "not_spectator")
        others = Follow.objects.filter(user=user, table__status__in=IN_PLAY).exclude(table=table)
        if others.count() >= MAX_FOLLOWED:
            too_many = _("You may follow %d games at a time. Stop following one first.")
            raise Conflict(too_many % MAX_FOLLOWED, "too_many_followed")
        Follow.objects.get_or_create(table=table, user=user, defaults={"at": locked.now})
        cover_table(table)


def unfollow_table(user: User, table_id: str) -> None:
    if could_be_code(table_id):
        Follow.objects.filter(table=table_id, user=user).delete()


def cover_table(table: Table) -> None:
    """From now on the job attends to it. The caller holds the table's lock."""
    entries = LogEntry.objects.filter(table=table).order_by("pk").values_list("pk", flat=True)
    so_far = {"revision": table.revision, "last_entry": lambda: entries.last() or 0}
    Coverage.objects.get_or_create(table=table, defaults=so_far)


def notify_followers(table: Table, entries: Sequence[LogEntry]) -> None:
    """Of these public events, and of the end if it has come. A repeat tells nobody twice."""
    if not (news := outbox.list_followers_news(table, entries)):
        return
    follows = spectators.exclude_insiders(Follow.objects.filter(table=table)).order_by("pk")
    followers = [*follows.values_list("user", "at")]
    for start in range(0, len(followers), TOLD_AT_ONCE):
        with paced_transaction():
            outbox.notify_followers(dict(followers[start : start + TOLD_AT_ONCE]), news)
