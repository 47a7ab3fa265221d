"""What must be true of a finished table, whatever was killed while it was played."""

import hashlib
from collections import Counter
from typing import NamedTuple

from accounts.models import FIRST_BOT
from games.engine.game import Game
from games.engine.ruleset import IllegalMove
from games.notices.models import Kind, Notice
from games.tables.history import list_inputs
from games.tables.models import Input, Occupancy, Snapshot, Table
from league.standings.models import LedgerRow


class Acknowledged(NamedTuple):
    player: str
    idempotency_key: str
    phase: str
    move: dict


def audit(table_id, acknowledged):
    """The promises that this table breaks."""
    table = Table.objects.get(pk=table_id)
    snapshot, inputs = Snapshot.objects.get(table=table), list_inputs(table_id)
    games = _replay(table, snapshot, inputs)
    checks = {
        "every acknowledged move is there once": _has_just(table, acknowledged),
        "every phase closed once": _closed_in_turn(table, inputs, games),
        "every chip was paid once": _paid_its_result(table),
        "every game replays to its stored state": (
            len(games) == len(inputs) + 1 and _is_stored(games[-1], table, snapshot)
        ),
    }
    return [promise for promise, is_kept in checks.items() if not is_kept]


def _replay(table, snapshot, inputs):
    """The game at the deal and after each input, for as long as the rules take them."""
    games = [Game.deal(table.ruleset, bytes.fromhex(snapshot.secret), table.seats, table.options)]
    for played in inputs:
        try:
            games.append(games[-1].replay([played]))
        except IllegalMove:
            break
    return games


def _has_just(table, acknowledged):
    """A table's players move one at a time and retry until answered, so the lists are equal."""
    moves = Input.objects.filter(table=table, user__gambler_number__lt=FIRST_BOT).order_by("pk")
    return [*moves.values_list("user__username", "idempotency_key", "phase", "move")] == [
        (player, hashlib.sha256(key.encode()).hexdigest(), phase, move)
        for player, key, phase, move in acknowledged
    ]


def _closed_in_turn(table, inputs, games):
    """Each input is in the phase that was then open, and each new phase was announced once."""
    keys = [game.phase and game.phase.key for game in games]
    announced = Notice.objects.filter(table=table, kind=Kind.PHASE).values_list("key", flat=True)
    opened = {*keys} - {keys[0], None}
    is_in_turn = keys == [*(played.phase for played in inputs), None]
    people = Occupancy.objects.filter(table=table, bot_level="").count()
    return is_in_turn and Counter(announced) == dict.fromkeys(opened, people)


def _paid_its_result(table):
    occupancies = Occupancy.objects.filter(table=table) if table.ranked and table.result else []
    due = [(occupancy.user_id, table.result.chips[occupancy.seat]) for occupancy in occupancies]
    return sorted(LedgerRow.objects.filter(table=table).values_list("player", "chips")) == sorted(
        due
    )


def _is_stored(game, table, snapshot):
    return game.state.as_json() == snapshot.state and game.result == table.result
