"""A seat's one extension in a game."""

from django.utils.translation import gettext

from accounts.models import User
from games.engine.phrases import _
from games.tables import deadlines, play
from games.tables.locking import locked
from games.tables.refusals import Conflict, Forbidden
from games.tables.speech import named


def use(user: User, table_id: str, phase_key: str) -> None:
    """It asks nothing about their move, so using it tells the others nothing of that."""
    with locked(table_id) as held:
        place, table = held.place_still_in(user), held.table
        if not table.allows_extensions:
            raise Forbidden(gettext("This table allows no extensions."))
        if place.has_extended:
            raise Conflict(gettext("This seat has had its one extension."))
        play.open_phase(held, phase_key)
        place.has_extended, place.is_absent = True, False
        place.save(update_fields=["has_extended", "is_absent"])
        sentence = _(
            "{player} uses their extension, so everyone has {time} more.",
            player=named(user),
            time=deadlines.span(table.day),
        )
        deadlines.extend(held, table.day, sentence)
