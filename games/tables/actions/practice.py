"""A game for one person against bots, which they may begin and give up as they please."""

from django.utils.translation import gettext as _

from accounts import guests
from accounts.models import Roll, User
from games.engine.phrases import phrase
from games.engine.ruleset import AnyRuleset
from games.exceptions import Conflict
from games.locking import Lock, lock_rows
from games.pacing import paced_transaction
from games.tables.actions import opening, voiding
from games.tables.locks import lock_table
from games.tables.models import Level, Pace, Table
from games.tables.rendering.sentences import refer_to

GUESTS_IN_A_ROUND = 10


def begin_practice(user: User, ruleset: AnyRuleset, level: str = Level.WEAK) -> Table:
    seats = ruleset.usual_seats
    return opening.open_table(
        user, ruleset.slug, seats, Pace.BRISK, private=True, bots=seats - 1, bot_level=level
    )


def abandon_practice(user: User, table_id: str) -> None:
    with lock_table(table_id) as locked:
        locked.get_occupancy(user)
        if not locked.table.is_practice:
            raise Conflict(_("Only a practice game can be abandoned."), "not_practice")
        if locked.table.stored_phase is None:
            raise Conflict(_("This game is over."), "game_over")
        voiding.void_game(
            locked, phrase("{player} abandoned this practice game.", player=refer_to(user))
        )


def delete_expired_guests() -> None:
    """With their tables, which nobody else has sat at."""
    for pk in guests.list_expired().values_list("pk", flat=True)[:GUESTS_IN_A_ROUND]:
        with paced_transaction():
            tables = [*lock_rows(Lock.TABLE, Table.objects.filter(host=pk))]
            Roll.lock()  # They may be signing up just now.
            if guest := guests.list_expired().filter(pk=pk).first():
                Table.objects.filter(pk__in=[table.pk for table in tables]).delete()
                guest.delete()
