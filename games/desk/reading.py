"""The desk's log, as those whom it affects read it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import Q, QuerySet
from django.utils.safestring import SafeString, mark_safe

from accounts.models import Someone, User
from games.desk.models import DeskEntry
from games.engine.phrases import Gambler, Part, Phrase
from games.tables import access
from games.tables.models import Table
from games.tables.speech import HtmlVoice


@dataclass(frozen=True)
class Line:
    at: datetime
    dealer: User | None
    table: Table | None
    html: SafeString


@dataclass(frozen=True)
class _DeskVoice(HtmlVoice):
    names: dict[int, str] = field(default_factory=dict)

    def gambler(self, number: int) -> str:
        return self.name(self.names[number]) if number in self.names else super().gambler(number)


def entries_for(user: Someone) -> QuerySet[DeskEntry]:
    """What touches the whole league, a table that they can see, or themselves. Newest first."""
    entries = DeskEntry.objects.select_related("dealer", "table").order_by("-pk")
    if user.is_authenticated and user.is_staff and not user.is_suspended:
        return entries
    theirs = Q(table=None, member=None) | Q(table__in=access.visible_to(user))
    return entries.filter(theirs | Q(member=user.pk) if user.is_authenticated else theirs)


def entries_at(table: Table) -> QuerySet[DeskEntry]:
    """For the table's dealers. Newest first."""
    return DeskEntry.objects.filter(table=table).select_related("dealer", "table").order_by("-pk")


def lines(entries: Iterable[DeskEntry]) -> list[Line]:
    entries = [*entries]
    numbers = {number for entry in entries for number in _gamblers(entry.sentence)}
    named = User.with_bots.filter(gambler_number__in=numbers).values_list(
        "gambler_number", "username"
    )
    voice = _DeskVoice(names=dict(named))
    return [
        Line(entry.at, entry.dealer, entry.table, mark_safe(voice.say(entry.sentence)))
        for entry in entries
    ]


def _gamblers(part: Part) -> Iterator[int]:
    if isinstance(part, Gambler):
        yield part.number
    elif isinstance(part, Phrase):
        for inner in part.parts.values():
            yield from _gamblers(inner)
