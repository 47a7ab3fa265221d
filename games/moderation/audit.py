"""The dealers' log: writing each use of a power, and reading it as those affected may."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from accounts.models import Someone, User
from games.engine.phrases import Phrase, phrase
from games.exceptions import Illegal
from games.moderation.models import DeskEntry
from games.tables import access
from games.tables.models import Occupancy, Table
from games.tables.rendering.sentences import HtmlRenderer, dump_sentence, load_sentences, refer_to
from games.tables.sitters import disguise

MAX_REASON_LENGTH = 200


def record_action(
    dealer: User | None, sentence: Phrase, *, table: Table | None = None, member: User | None = None
) -> None:
    """Call it in the action's own transaction.

    The sentence is shown after the dealer's name: "Paused the table." It names members with
    `refer_to`, so that it follows a new name or number, and forgets a deleted one.
    """
    if table and table.hides_names:
        # With a member, the entry would stand on the desk's page about them.
        sentence, member = disguise(sentence, table, Occupancy.list_at([table.pk])), None
    DeskEntry.objects.create(
        at=timezone.now(),
        dealer=dealer,
        table=table,
        member=member,
        stored_sentence=dump_sentence(sentence),
    )


@dataclass(frozen=True)
class AuditEntry:
    dealer: User | None
    what: Phrase
    """With no subject: "Paused the table." """
    reason: str = ""

    def __post_init__(self) -> None:
        if len(self.reason) > MAX_REASON_LENGTH or "\0" in self.reason:
            raise Illegal(
                _("Give a reason in at most %d characters.") % MAX_REASON_LENGTH, "reason"
            )

    @property
    def explained(self) -> Phrase:
        if reason := " ".join(self.reason.split()):
            return phrase("{deed} Reason: {reason}", deed=self.what, reason=reason)
        return self.what

    @property
    def signed(self) -> Phrase:
        """For the table's log."""
        if self.dealer is None:
            return phrase("The operator: {deed}", deed=self.explained)
        return phrase("Dealer {dealer}: {deed}", dealer=refer_to(self.dealer), deed=self.explained)

    def record(self, table: Table | None, member: User | None = None) -> None:
        record_action(self.dealer, self.explained, table=table, member=member)


@dataclass(frozen=True)
class LogLine:
    at: datetime
    dealer: User | None
    table: Table | None
    html: SafeString


def list_entries_for(user: Someone) -> QuerySet[DeskEntry]:
    """What touches the whole league, a table that they can see, or themselves. Newest first."""
    entries = DeskEntry.objects.select_related("dealer", "table").order_by("-pk")
    if user.is_authenticated and user.is_dealer:
        return entries
    theirs = Q(table=None, member=None) | access.filter_by_visible_table(user)
    return entries.filter(theirs | Q(member=user.pk) if user.is_authenticated else theirs)


def list_entries_at(table: Table) -> QuerySet[DeskEntry]:
    """For the table's dealers. Newest first."""
    return DeskEntry.objects.filter(table=table).select_related("dealer", "table").order_by("-pk")


def render_entries(entries: Iterable[DeskEntry]) -> list[LogLine]:
    entries = [*entries]
    said, names = load_sentences((entry.stored_sentence for entry in entries), "the dealers' log")
    renderer = HtmlRenderer(others=names)
    return [
        LogLine(entry.at, entry.dealer, entry.table, mark_safe(renderer.say(sentence)))
        for entry, sentence in zip(entries, said, strict=True)
    ]
