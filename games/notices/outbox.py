"""Putting notices into the outbox."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.fields.json import KeyTextTransform
from django.utils import timezone

from accounts.models import User
from games.engine.phrases import Phrase
from games.notices.models import Kind, Notice
from games.tables.models import Occupancy, Table
from games.tables.paces import Pace

# Someone who looks in every twelve hours still gets one look after the reminder.
REMINDER_LEAD = timedelta(hours=13)


def tell(table: Table, seated: Iterable[Occupancy], kind: Kind, key: str, now: datetime) -> None:
    Notice.objects.bulk_create(
        (
            Notice(
                user_id=each.user_id, table=table, kind=kind, key=key, created_at=now, due_at=now
            )
            for each in seated
        ),
        ignore_conflicts=True,
    )


def notify(members: Iterable[User], key: str, sentence: Phrase, path: str) -> None:
    """News that belongs to no table. A member is told once for each key."""
    now = timezone.now()
    Notice.objects.bulk_create(
        (
            Notice(
                user=member,
                kind=Kind.LEAGUE,
                key=key,
                sentence=sentence.as_json(),
                path=path,
                created_at=now,
                due_at=now,
            )
            for member in members
        ),
        ignore_conflicts=True,
    )


def remind() -> None:
    """One reminder a phase, for each player who would miss its deadline."""
    now = timezone.now()
    reminded = Notice.objects.filter(
        user=OuterRef("user"), table=OuterRef("table"), kind=Kind.REMINDER, key=OuterRef("key")
    )
    owing = (
        Occupancy.objects.filter(todo=True, table__deadline__range=(now, now + REMINDER_LEAD))
        .exclude(table__pace=Pace.LIVE)
        .annotate(key=KeyTextTransform("key", "table__stored_phase"))
        .filter(~Exists(reminded))
        .select_related("table")
    )
    for place in owing:
        tell(place.table, [place], Kind.REMINDER, vars(place)["key"], now)


def unsent() -> QuerySet[Notice]:
    """Reminders are left out, since their number would tell a dealer who has not moved."""
    return Notice.objects.filter(due_at__isnull=False).exclude(kind=Kind.REMINDER)
