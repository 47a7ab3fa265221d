"""Which bot takes a seat, and where bots may be seated."""

from django.utils.translation import gettext as _

from accounts import bots
from accounts.models import User
from games.tables.levels import Level
from games.tables.locking import Held
from games.tables.refusals import Illegal


def spare_bot(held: Held) -> User:
    """The first that has not sat at this table."""
    # They are taken in order, and none leaves before the deal.
    return bots.account(sum(bool(place.bot_level) for place in held.occupancies))


def require_level(level: str) -> None:
    if level not in Level.values:
        raise Illegal(_("There is no such level. Choose one of: %s.") % ", ".join(Level.values))


def require_room(held: Held, wanted: int) -> None:
    """Before the deal."""
    table = held.table
    if table.ranked:
        raise Illegal(_("Bots can fill only an unranked table."))
    most = table.seats - (len(held.seated) if held.people else len(held.seated) + 1)
    if not 0 < wanted <= most:
        raise Illegal(_("That is too many bots. A person needs one of the seats."))
