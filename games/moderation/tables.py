"""A dealer's powers over one table."""

from datetime import timedelta

from django.utils.translation import gettext as _

from accounts.models import User
from games.engine.phrases import phrase
from games.exceptions import Forbidden, Illegal
from games.moderation.audit import AuditEntry
from games.moderation.permissions import lock_as_dealer
from games.tables import faults
from games.tables.actions import anonymity, bots, hosting, rebuilding, substitution, voiding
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
        anonymity.require_may_name(locked, dealer)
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


def hand_over_table(dealer: User | None, table_id: str, member: User, reason: str = "") -> None:
    with lock_as_dealer(dealer, table_id) as locked:
        anonymity.require_may_name(locked, dealer)
        what = phrase("Made {member} the host, who sees everything here.", member=refer_to(member))
        entry = AuditEntry(dealer, what, reason)
        hosting.hand_over_table(locked, member, entry.signed)
        entry.record(locked.table, member)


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
