"""A seat's one extension in a game."""

from django.utils.translation import gettext as _

from accounts.models import User
from games.engine.phrases import phrase
from games.exceptions import Conflict, Forbidden
from games.tables.actions import play
from games.tables.locks import lock_table
from games.tables.rendering.sentences import refer_to
from games.tables.timing import deadlines


def use_extension(user: User, table_id: str, phase_key: str) -> None:
    """It asks nothing about their move, so using it tells the others nothing of that."""
    with lock_table(table_id) as locked:
        occupancy, table = locked.get_playing_occupancy(user), locked.table
        if not table.allows_extensions:
            raise Forbidden(_("This table allows no extensions."), "no_extensions")
        if occupancy.has_extended:
            raise Conflict(_("This seat has had its one extension."), "extension_used")
        play.require_open_phase(locked, phase_key)
        occupancy.has_extended, occupancy.is_absent = True, False
        occupancy.save(update_fields=["has_extended", "is_absent"])
        sentence = phrase(
            "{player} uses their extension, so everyone has {time} more.",
            player=refer_to(user),
            time=deadlines.describe_span(table.day),
        )
        deadlines.extend_deadline(locked, table.day, sentence)
