"""The desk's log, as those whom it affects read it."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q, QuerySet
from django.utils.safestring import SafeString, mark_safe

from accounts.models import Someone, User
from games.desk.models import DeskEntry
from games.tables import access
from games.tables.models import Table
from games.tables.speech import HtmlVoice, names_in


@dataclass(frozen=True)
class Line:
    at: datetime
    dealer: User | None
    table: Table | None
    html: SafeString


def entries_for(user: Someone) -> QuerySet[DeskEntry]:
    """What touches the whole league, a table that they can see, or themselves. Newest first."""
    entries = DeskEntry.objects.select_related("dealer", "table").order_by("-pk")
    if user.is_authenticated and user.is_dealer:
        return entries
    theirs = Q(table=None, member=None) | access.has_a_visible_table(user)
    return entries.filter(theirs | Q(member=user.pk) if user.is_authenticated else theirs)


def entries_at(table: Table) -> QuerySet[DeskEntry]:
    """For the table's dealers. Newest first."""
    return DeskEntry.objects.filter(table=table).select_related("dealer", "table").order_by("-pk")


def lines(entries: Iterable[DeskEntry]) -> list[Line]:
    entries = [*entries]
    voice = HtmlVoice(others=names_in(entry.sentence for entry in entries))
    return [
        Line(entry.at, entry.dealer, entry.table, mark_safe(voice.say(entry.sentence)))
        for entry in entries
    ]
