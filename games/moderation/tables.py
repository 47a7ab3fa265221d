"""A dealer's powers over one table, and over every game in play at once."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.engine.events import announce
from games.engine.phrases import phrase
from games.exceptions import Conflict, Forbidden, Illegal
from games.locking import Lock, lock_rows
from games.moderation.audit import AuditEntry
from games.moderation.permissions import lock_as_dealer, require_dealer
from games.tables import faults
from games.tables.actions import bots, rebuilding, substitution, voiding
from games.tables.locks import LockedTable
from games.tables.models import IN_PLAY, Status, Table
from games.tables.rendering.sentences import refer_to
from games.tables.timing import deadlines, pauses

MIN_EXTENSION, MAX_EXTENSION = timedelta(minutes=1), timedelta(days=30)


def pause_table(dealer: User | None, table_id: str, reason: str = "") -> None:
    with lock_as_dealer(dealer, table_id) as locked:
        entry = AuditEntry(dealer, phrase("Paused the table."), reason)
        locked.table.fault = ""
        pauses.stop_clock(locked, entry.signed)
        entry.record(locked.table)


def resume_table(dealer: User | None, table_id: str, reason: str = "") -> None:
    with lock_as_dealer(dealer, table_id) as locked:
        entry = AuditEntry(dealer, phrase("Resumed play, with the time that was left."), reason)
        pauses.restart_clock(locked, entry.signed)
        entry.record(locked.table)


def rebuild_table(table_id: str, reason: str = "") -> None:
    """Only the operator may do this, from the command line."""
    with faults.contain_faults(table_id, pause=False), lock_as_dealer(None, table_id) as locked:
        entry = AuditEntry(None, phrase("Rebuilt the game from its moves."), reason)
        rebuilding.rebuild_game(locked, entry.signed)
        entry.record(locked.table)


def extend_table(dealer: User | None, table_id: str, length: timedelta, reason: str = "") -> None:
    with lock_as_dealer(dealer, table_id) as locked:
        require_extension(length)
        what = phrase("Extended the deadline by {time}.", time=deadlines.describe_span(length))
        entry = AuditEntry(dealer, what, reason)
        deadlines.extend_deadline(locked, length, entry.signed)
        entry.record(locked.table)


def replace_player(
    dealer: User | None, table_id: str, leaver: User, substitute: User, reason: str = ""
) -> None:
    with lock_as_dealer(dealer, table_id) as locked:
        if substitute == dealer:
            raise Forbidden(
                _("You cannot give a seat to yourself. Ask another dealer."), "own_seat"
            )
        if substitute.is_placeholder:
            raise Illegal(
                _("Nobody has claimed the account of %s.") % substitute.username, "unclaimed"
            )
        what = phrase(
            "Gave the seat of {leaver} to {substitute}.",
            leaver=refer_to(leaver),
            substitute=refer_to(substitute),
        )
        entry = AuditEntry(dealer, what, reason)
        substitution.hand_over_seat(locked, leaver, substitute, entry.signed)
        entry.record(locked.table, leaver)


def seat_bot(
    dealer: User | None, table_id: str, leaver: User, level: str, reason: str = ""
) -> None:
    with lock_as_dealer(dealer, table_id) as locked:
        bots.require_level(level)
        bot = bots.find_spare_bot(locked)
        what = phrase(
            "Gave the seat of {leaver} to {bot}.", leaver=refer_to(leaver), bot=refer_to(bot)
        )
        entry = AuditEntry(dealer, what, reason)
        substitution.hand_over_seat(locked, leaver, bot, entry.signed, level)
        entry.record(locked.table, leaver)


def void_table(dealer: User | None, table_id: str, reason: str) -> None:
    with lock_as_dealer(dealer, table_id) as locked:
        if not reason.strip():
            raise Illegal(_("Give the players a reason for voiding their game."), "reason")
        entry = AuditEntry(dealer, phrase("Voided the game."), reason)
        voiding.void_game(locked, entry.signed, " ".join(reason.split()))
        entry.record(locked.table)


def require_extension(length: timedelta) -> None:
    if not MIN_EXTENSION <= length <= MAX_EXTENSION:
        raise Illegal(
            _("An extension runs from a minute to %d days.") % MAX_EXTENSION.days,
            "extension_length",
        )


@dataclass(frozen=True)
class Tally:
    changed: int
    left: int


def pause_all_tables(dealer: User, reason: str = "") -> Tally:
    """The dealer's own tables stop too, since that favours nobody. Practice goes on."""
    entry = AuditEntry(dealer, phrase("Paused every table."), reason)

    def stop(locked: LockedTable) -> bool:
        table = locked.table
        if table.is_running and not table.is_practice:
            table.in_league_pause, table.fault = True, ""
            pauses.stop_clock(locked, entry.signed)
        elif table.resumes_at and not table.in_league_pause:
            # Mark it too, or its clock would restart when the players' own pause ends.
            table.in_league_pause = True
            locked.publish(announce("paused", entry.signed))
        else:
            return False
        return True

    return _apply_to_tables(dealer, entry, IN_PLAY, stop)


def resume_all_tables(
    dealer: User, reason: str = "", *, faulty: bool = False, agreed: bool = False
) -> Tally:
    """Undoes a pause of every table. One that was paused by itself, as for a dispute, stays so."""
    entry = AuditEntry(dealer, phrase("Resumed play across the league."), reason)

    def restart(locked: LockedTable) -> bool:
        table, is_own = locked.table, locked.has_had(dealer)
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
        pauses.restart_clock(locked, entry.signed)
        return True

    return _apply_to_tables(dealer, entry, (Status.PAUSED,), restart)


def extend_all_tables(dealer: User, length: timedelta, reason: str = "") -> Tally:
    """Skips the tables where the dealer plays."""
    require_extension(length)
    what = phrase(
        "Extended deadlines across the league by {time}.", time=deadlines.describe_span(length)
    )
    entry = AuditEntry(dealer, what, reason)

    def lengthen(locked: LockedTable) -> bool:
        if locked.has_had(dealer):
            return False
        deadlines.extend_deadline(locked, length, entry.signed)
        return True

    return _apply_to_tables(dealer, entry, IN_PLAY, lengthen)


@transaction.atomic
def _apply_to_tables(
    dealer: User,
    entry: AuditEntry,
    statuses: tuple[Status, ...],
    act: Callable[[LockedTable], bool],
) -> Tally:
    require_dealer(dealer)
    tables = lock_rows(Lock.TABLE, Table.objects.filter(status__in=statuses))
    changed = 0
    for table in tables:
        # Skip a table that refuses, such as an overdue one, and go on with the rest.
        with suppress(Conflict):
            changed += act(LockedTable(table, timezone.now()))
    # One entry, with no count: everyone reads it, and some of the tables are private.
    entry.record(None)
    return Tally(changed, len(tables) - changed)
