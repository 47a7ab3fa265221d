"""Chasing the host for whom a table waits, and in the end telling the dealers."""

from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.fields.json import KeyTextTransform
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games.engine.phrases import phrase
from games.notices import outbox
from games.notices.models import Kind, Notice
from games.tables.models import Host, Pace, Status, Table
from games.tables.rendering.names import name_table
from games.tables.sight import HOSTS_TASK

REMIND_AFTER = timedelta(days=1)
REMIND_EVERY = timedelta(days=2)
STRANDED_AFTER = timedelta(days=7)
STRANDED_KEY = "stranded"


def chase_hosts() -> None:
    now = timezone.now()
    awaited: dict[Table, list[Host]] = {}
    for host in _list_awaited(now):
        awaited.setdefault(host.table, []).append(host)
    for table, hosts in awaited.items():
        since = table.running_since or now
        present = [host for host in hosts if host.user.is_active]
        if now - since < STRANDED_AFTER and present:
            for host in present:
                _prompt_host(host, since, now)
        elif not vars(hosts[0])["is_reported"]:
            _tell_dealers(table, since)


def _list_awaited(now: datetime) -> QuerySet[Host]:
    own = Notice.objects.filter(user=OuterRef("user"), table=OuterRef("table"), key=OuterRef("key"))
    since_then = Q(created_at__gte=OuterRef("table__running_since"))
    is_report = Q(key__startswith=STRANDED_KEY) & Q(key__contains=OuterRef("table"))
    reports = Notice.objects.filter(since_then, is_report, table=None)
    return (
        Host.objects.filter(left_at=None, table__status=Status.RUNNING, table__deadline=None)
        .annotate(key=KeyTextTransform("key", "table__stored_phase"))
        .annotate(
            is_told=Exists(own.filter(kind=Kind.MOVE)),
            is_reminded=Exists(own.filter(kind=Kind.REMINDER, created_at__gt=now - REMIND_EVERY)),
            is_reported=Exists(reports),
        )
        .select_related("table", "user")
    )


def _prompt_host(host: Host, since: datetime, now: datetime) -> None:
    table, key = host.table, vars(host)["key"] or ""
    # At a live table the host is there already, and would get a mail for every phase.
    if not vars(host)["is_told"] and table.pace != Pace.LIVE:
        outbox.notify_hosts(table, [host], Kind.MOVE, key, since, HOSTS_TASK)
    if now - since >= REMIND_AFTER and not vars(host)["is_reminded"]:
        Notice.objects.filter(user=host.user_id, table=table, kind=Kind.REMINDER).delete()
        outbox.notify_hosts(table, [host], Kind.REMINDER, key, now, HOSTS_TASK)


def _tell_dealers(table: Table, since: datetime) -> None:
    sentence = phrase(
        "{table} waits for a host who seems to have gone. You can hand it to another.",
        table=name_table(table),
    )
    key = f"{STRANDED_KEY} {table.pk} {int(since.timestamp())}"
    outbox.notify(User.objects.dealers(), key, sentence, reverse("desk-table", args=[table.pk]))
