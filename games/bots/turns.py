"""Asks each bot for its move. It thinks outside the lock, on its own seat's view alone."""

from itertools import count, groupby
from operator import itemgetter
from random import Random

from django.db.models.functions import Least
from django.utils import timezone

from accounts.models import FIRST_GUEST
from games.engine.bots import AnyBot
from games.engine.values import Value
from games.tables import access, faults
from games.tables.actions.bots import apply_bot_move, find_last_mover, list_unrested, rest_bot
from games.tables.models import Level, Occupancy, Table


def play_bots() -> None:
    """Plays until only people are awaited.

    A pass makes one move for each host, at their tables in turn, so twenty games take no more from
    the others than one does.
    """
    turns, last_played = count(1), dict[str, int]()
    while waiting := _list_waiting_tables():
        for table_id in [min(own, key=lambda pk: last_played.get(pk, 0)) for own in waiting]:
            last_played[table_id] = next(turns)
            with faults.retry_on_fault(table_id):
                play_turn(table_id)


def play_turn(table_id: str) -> None:
    """Makes one bot's move or, if none has any, marks them all as done."""
    unrested = list_unrested(timezone.now()).filter(table=table_id)
    bots = [*unrested.select_related("table", "user").order_by("seat")]
    if not bots:
        return
    try:
        chosen = _find_interjection(bots) or _find_move(bots)
    except _Outdated:
        return
    if chosen:
        apply_bot_move(*chosen)
    else:
        rest_bot(bots)


def make_generator() -> Random:
    """Seeded by the system. One made from the table's secret could give the secret away."""
    return Random()


class _Outdated(Exception):
    """The table has moved on since its bots were listed."""


def _list_waiting_tables() -> list[list[str]]:
    """Those of each host. The guests count as one, since a visitor can be any number of them."""
    host = Least("table__host__gambler_number", FIRST_GUEST)
    tables = list_unrested(timezone.now()).annotate(host=host).values_list("host", "table")
    by_host = groupby(tables.order_by("host", "table").distinct(), itemgetter(0))
    return [[table for _host, table in own] for _host, own in by_host]


def _find_interjection(bots: list[Occupancy]) -> tuple[Occupancy, Value] | None:
    """Whoever moved last goes first, and then those to their left."""
    table = bots[0].table
    phase = table.phase
    assert phase is not None
    eager = [bot for bot in bots if bot.seat in phase.playing and _get_bot(bot).interjects]
    if not eager:
        return None
    last = find_last_mover(table.pk)
    if not phase.uses_ready and _has_a_person_in(table, phase.playing):
        # No person could win a race against a program, so a bot waits for its turn.
        eager = [bot for bot in eager if bot.todo or bot.seat == last]
    for bot in sorted(eager, key=lambda bot: ((bot.seat or 0) - (last or 0)) % table.seats):
        if (made := _get_bot(bot).interjection(_read_view(bot), make_generator())) is not None:
            return bot, made
    return None


def _find_move(bots: list[Occupancy]) -> tuple[Occupancy, Value] | None:
    for bot in bots:
        if bot.todo and (made := _get_bot(bot).move(_read_view(bot), make_generator())) is not None:
            return bot, made
    return None


def _get_bot(bot: Occupancy) -> AnyBot:
    return Level(bot.bot_level).bot_of(bot.table.ruleset)


def _read_view(bot: Occupancy) -> object:
    sight = access.get_visible_table(bot.user, bot.table_id)
    assert sight.mine is not None
    is_same = sight.table.stamp_for(sight.mine) == bot.table.stamp_for(bot)
    if not is_same:
        raise _Outdated
    if sight.view is None:  # The table is retried later, in case that fault could not pause it.
        raise LookupError
    return sight.view


def _has_a_person_in(table: Table, playing: tuple[int, ...]) -> bool:
    people = Occupancy.objects.filter(table=table, left_at=None, bot_level="")
    return people.filter(seat__in=playing).exists()
