"""A dealer's powers over every game in play at once. They reach a few tables at a time."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db.models import F
from django.utils import timezone

from accounts.models import User
from games.engine.events import announce
from games.engine.phrases import Phrase, phrase
from games.exceptions import Conflict
from games.locking import Lock, lock_rows
from games.moderation.audit import AuditEntry
from games.moderation.models import Work
from games.moderation.permissions import require_dealer
from games.moderation.tables import require_extension
from games.moderation.work import Draft, advance_work, replanning
from games.tables.locks import LockedTable
from games.tables.models import IN_PLAY, Status, Table
from games.tables.timing import deadlines, pauses

LANE = "tables"
TABLE_COST = 20
# How long the dealer waits for the tally. The league job does the rest.
WAIT_SECONDS = 5


@dataclass(frozen=True)
class Tally:
    changed: int
    left: int


def pause_all_tables(dealer: User, reason: str = "") -> Tally | None:
    """The dealer's own tables stop too, since that favours nobody. Practice goes on."""
    entry = AuditEntry(dealer, phrase("Paused every table."), reason)
    return _begin(dealer, entry, phrase("Pausing every table"), IN_PLAY, pause_tables)


def resume_all_tables(
    dealer: User, reason: str = "", *, faulty: bool = False, agreed: bool = False
) -> Tally | None:
    """Undoes a pause of every table. One that was paused by itself, as for a dispute, stays so."""
    entry = AuditEntry(dealer, phrase("Resumed play across the league."), reason)
    title, paused = phrase("Resuming play"), [Status.PAUSED]
    return _begin(dealer, entry, title, paused, resume_tables, faulty=faulty, agreed=agreed)


def extend_all_tables(dealer: User, length: timedelta, reason: str = "") -> Tally | None:
    """All but the dealer's own tables."""
    require_extension(length)
    what = phrase(
        "Extended deadlines across the league by {time}.", time=deadlines.describe_span(length)
    )
    entry, title = AuditEntry(dealer, what, reason), phrase("Extending deadlines")
    return _begin(dealer, entry, title, IN_PLAY, extend_tables, seconds=length.total_seconds())


def pause_tables(work: Work, ids: list[str], signed: object) -> None:
    sentence = Phrase.model_validate(signed)

    def stop(locked: LockedTable) -> bool:
        table = locked.table
        if table.is_running and not table.is_practice:
            table.in_league_pause, table.fault = True, ""
            pauses.stop_clock(locked, sentence)
        elif table.resumes_at and not table.in_league_pause:
            # Or the end of the players' own pause would start their clock in the midst of it.
            table.in_league_pause = True
            locked.publish(announce("paused", sentence))
        else:
            return False
        return True

    _apply_to_tables(work, ids, stop)


def resume_tables(work: Work, ids: list[str], signed: object, faulty: bool, agreed: bool) -> None:
    def restart(locked: LockedTable) -> bool:
        table, is_own = locked.table, _is_dealers_own(work, locked)
        if table.resumes_at and (is_own or not agreed):
            if table.in_league_pause:
                table.in_league_pause = False
                sentence = phrase("The league plays on, but the players’ own pause stands.")
                locked.publish(announce("paused", sentence))
            return False
        if table.fault and (is_own or not faulty):
            return False
        if not (table.in_league_pause or table.fault or table.resumes_at):
            return False
        pauses.restart_clock(locked, Phrase.model_validate(signed))
        return True

    _apply_to_tables(work, ids, restart)


def extend_tables(work: Work, ids: list[str], signed: object, seconds: float) -> None:
    def lengthen(locked: LockedTable) -> bool:
        if _is_dealers_own(work, locked):
            return False
        deadlines.extend_deadline(locked, timedelta(seconds=seconds), Phrase.model_validate(signed))
        return True

    _apply_to_tables(work, ids, lengthen)


@replanning
def _begin(
    dealer: User,
    entry: AuditEntry,
    title: Phrase,
    statuses: Sequence[Status],
    step: Callable[..., None],
    **terms: Any,
) -> Tally | None:
    """None if the work still goes on."""
    require_dealer(dealer)
    draft = Draft(LANE, dealer)
    by_urgency = Table.objects.order_by(F("deadline").asc(nulls_last=True), "pk")
    ids = [*by_urgency.filter(status__in=statuses).values_list("pk", flat=True)]
    draft.add(step, ids, TABLE_COST, signed=entry.signed.as_json(), **terms)
    with draft.begin(title) as work:
        # One entry, with no count: everyone reads it, and some of the tables are private.
        entry.record(None)
    advance_work(LANE, WAIT_SECONDS)
    work.refresh_from_db()
    return None if work.is_under_way else Tally(work.changed, len(ids) - work.changed)


def _apply_to_tables(work: Work, ids: list[str], act: Callable[[LockedTable], bool]) -> None:
    for table in lock_rows(Lock.TABLE, Table.objects.filter(pk__in=ids, status__in=IN_PLAY)):
        # A phase that is overdue, or a game that is not installed, holds up no other.
        with suppress(Conflict):
            work.changed += act(LockedTable(table, timezone.now()))


def _is_dealers_own(work: Work, locked: LockedTable) -> bool:
    """An anonymous table is treated as any other, or everyone would see that they sit there."""
    return work.dealer is not None and not locked.table.anonymous and locked.has_had(work.dealer)
