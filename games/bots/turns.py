"""Asks each bot for its move. It thinks outside the lock, on its own seat's view alone."""

from random import Random

from django.utils import timezone

from games.engine.bots import AnyBot
from games.engine.values import Value
from games.tables import access, bot_turns, faults
from games.tables.levels import Level
from games.tables.models import Occupancy, Table


def play_bots() -> None:
    """Until only people are awaited. The tables take turns, so a long game holds up no other."""
    while waiting := _waiting_tables():
        for table_id in waiting:
            with faults.backing_off(table_id):
                take_turn(table_id)


def take_turn(table_id: str) -> None:
    """One move at the table or, if no bot has any, their rest."""
    unrested = bot_turns.unrested(timezone.now()).filter(table=table_id)
    bots = [*unrested.select_related("table", "user").order_by("seat")]
    if not bots:
        return
    try:
        chosen = _interjection(bots) or _move(bots)
    except _Outdated:
        return
    if chosen:
        bot_turns.move(*chosen)
    else:
        bot_turns.rest(bots)


def new_generator() -> Random:
    """Seeded by the system. One made from the table's secret could give the secret away."""
    return Random()


class _Outdated(Exception):
    """The table has moved on since its bots were listed."""


def _waiting_tables() -> list[str]:
    tables = bot_turns.unrested(timezone.now()).values_list("table", flat=True)
    return [*tables.order_by("table").distinct()]


def _interjection(bots: list[Occupancy]) -> tuple[Occupancy, Value] | None:
    """Whoever moved last goes first, and then those to their left."""
    table = bots[0].table
    phase = table.phase
    assert phase is not None
    eager = [bot for bot in bots if bot.seat in phase.playing and _mind(bot).interjects]
    if not eager:
        return None
    last = bot_turns.last_mover(table.pk)
    if not phase.uses_ready and _has_a_person_in(table, phase.playing):
        # No person could win a race against a program, so a bot waits for its turn.
        eager = [bot for bot in eager if bot.todo or bot.seat == last]
    for bot in sorted(eager, key=lambda bot: ((bot.seat or 0) - (last or 0)) % table.seats):
        if (made := _mind(bot).interjection(_view(bot), new_generator())) is not None:
            return bot, made
    return None


def _move(bots: list[Occupancy]) -> tuple[Occupancy, Value] | None:
    for bot in bots:
        if bot.todo and (made := _mind(bot).move(_view(bot), new_generator())) is not None:
            return bot, made
    return None


def _mind(bot: Occupancy) -> AnyBot:
    return Level(bot.bot_level).bot_of(bot.table.ruleset)


def _view(bot: Occupancy) -> object:
    sight = access.look(bot.user, bot.table_id)
    assert sight.mine is not None
    is_same = sight.table.stamp_for(sight.mine) == bot.table.stamp_for(bot)
    # There is no view if the plugin has just failed, which paused the table.
    if not is_same or sight.view is None:
        raise _Outdated
    return sight.view


def _has_a_person_in(table: Table, playing: tuple[int, ...]) -> bool:
    people = Occupancy.objects.filter(table=table, left_at=None, bot_level="")
    return people.filter(seat__in=playing).exists()
