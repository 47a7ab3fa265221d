"""What an anonymous table refuses, since it would tell who sits there, and how it ends."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from accounts.models import User
from games.engine.events import Event, announce
from games.engine.phrases import Part, listed, phrase
from games.exceptions import Conflict, Illegal
from games.tables.locks import LockedTable
from games.tables.models import Oversight, Table
from games.tables.rendering.sentences import refer_to
from games.tables.sitters import list_sitters


def require_no_guest_list(table: Table) -> None:
    if table.anonymous:
        raise Illegal(
            _(
                "An anonymous table cannot keep a seat for a member or remove one, "
                "since that would tell who sits there."
            ),
            "anonymous",
        )


def require_may_name(locked: LockedTable, user: User | None) -> None:
    """Before a member is given a seat or an office, which is refused if they have sat here.

    That refusal is an answer, so it is only for someone who can never play here themselves.
    """
    table = locked.table
    if user is None or not table.hides_names or not locked.people:
        return
    if table.dealt_at is None:
        raise Conflict(
            _("At an anonymous table, that could tell you who has sat down. Wait for the deal."),
            "anonymous",
        )
    has_looked = Oversight.objects.filter(table=table, dealer=user, has_looked=True)
    if not (locked.find_host(user) or has_looked.exists()):
        raise Conflict(
            _("At an anonymous table, that could tell you who plays. Look at the hands first."),
            "anonymous",
        )


def refer_to_player(member: User, table: Table) -> Part:
    """Who plays again after an anonymous game is as secret as who played it."""
    return phrase("A player") if table.anonymous else refer_to(member)


def reveal_names(locked: LockedTable) -> Iterator[Event]:
    """For the log of a table that has just got its result."""
    sitters = list_sitters(locked.table, locked.occupancies) if locked.table.anonymous else []
    pairs = [
        phrase("{alias} was {player}", alias=sitter.alias, player=refer_to(occupancy.user))
        for sitter, occupancy in zip(sitters, locked.occupancies, strict=False)
        if sitter.alias
    ]
    if pairs:
        yield announce("unmasked", phrase("The names are revealed: {all}.", all=listed(pairs)))
