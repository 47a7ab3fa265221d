"""A dealer's powers over one table."""

from datetime import timedelta

from django.utils.translation import gettext

from accounts.models import User
from games.desk.authority import dealing
from games.desk.deeds import Deed
from games.engine.phrases import _
from games.tables import bot_seats, deadlines, pausing, substitution, voiding
from games.tables.refusals import Forbidden, Illegal
from games.tables.speech import named

SHORTEST_EXTENSION, LONGEST_EXTENSION = timedelta(minutes=1), timedelta(days=30)


def pause(dealer: User | None, table_id: str, reason: str = "") -> None:
    with dealing(dealer, table_id) as held:
        deed = Deed(dealer, _("Paused the table."), reason)
        held.table.fault = ""
        pausing.stop(held, deed.signed)
        deed.record(held.table)


def resume(dealer: User | None, table_id: str, reason: str = "") -> None:
    with dealing(dealer, table_id) as held:
        deed = Deed(dealer, _("Resumed play, with the time that was left."), reason)
        pausing.restart(held, deed.signed)
        deed.record(held.table)


def extend(dealer: User | None, table_id: str, length: timedelta, reason: str = "") -> None:
    with dealing(dealer, table_id) as held:
        require_extension(length)
        what = _("Extended the deadline by {time}.", time=deadlines.span(length))
        deed = Deed(dealer, what, reason)
        deadlines.extend(held, length, deed.signed)
        deed.record(held.table)


def replace(
    dealer: User | None, table_id: str, leaver: User, substitute: User, reason: str = ""
) -> None:
    with dealing(dealer, table_id) as held:
        if substitute == dealer:
            raise Forbidden(gettext("You cannot give a seat to yourself. Ask another dealer."))
        if substitute.is_placeholder:
            raise Illegal(gettext("Nobody has claimed the account of %s.") % substitute.username)
        what = _(
            "Gave the seat of {leaver} to {substitute}.",
            leaver=named(leaver),
            substitute=named(substitute),
        )
        deed = Deed(dealer, what, reason)
        substitution.hand_over(held, leaver, substitute, deed.signed)
        deed.record(held.table, leaver)


def seat_bot(
    dealer: User | None, table_id: str, leaver: User, level: str, reason: str = ""
) -> None:
    with dealing(dealer, table_id) as held:
        bot_seats.require_level(level)
        bot = bot_seats.spare_bot(held)
        what = _("Gave the seat of {leaver} to {bot}.", leaver=named(leaver), bot=named(bot))
        deed = Deed(dealer, what, reason)
        substitution.hand_over(held, leaver, bot, deed.signed, level)
        deed.record(held.table, leaver)


def void(dealer: User | None, table_id: str, reason: str) -> None:
    with dealing(dealer, table_id) as held:
        if not reason.strip():
            raise Illegal(gettext("Give the players a reason for voiding their game."))
        deed = Deed(dealer, _("Voided the game."), reason)
        voiding.void(held, deed.signed, " ".join(reason.split()))
        deed.record(held.table)


def require_extension(length: timedelta) -> None:
    if not SHORTEST_EXTENSION <= length <= LONGEST_EXTENSION:
        raise Illegal(
            gettext("An extension runs from a minute to %d days.") % LONGEST_EXTENSION.days
        )
