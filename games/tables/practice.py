"""A game for one person against bots, which they may begin and give up as they please."""

from django.utils.translation import gettext

from accounts.models import User
from games.engine.phrases import _
from games.engine.ruleset import AnyRuleset
from games.tables import opening, voiding
from games.tables.levels import Level
from games.tables.locking import locked
from games.tables.models import Table
from games.tables.paces import Pace
from games.tables.refusals import Conflict
from games.tables.speech import named


def begin(user: User, ruleset: AnyRuleset, level: str = Level.WEAK) -> Table:
    seats = ruleset.usual_seats
    return opening.open_table(
        user, ruleset.slug, seats, Pace.BRISK, private=True, bots=seats - 1, bot_level=level
    )


def abandon(user: User, table_id: str) -> None:
    with locked(table_id) as held:
        held.place_of(user)
        if not held.table.is_practice:
            raise Conflict(gettext("Only a practice game can be abandoned."))
        if held.table.phase is None:
            raise Conflict(gettext("This game is over."))
        voiding.void(held, _("{player} abandoned this practice game.", player=named(user)))
