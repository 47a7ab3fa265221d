"""What the processes do, and how the table is judged afterwards."""

from datetime import timedelta

import time_machine

from games.clock.sweep import sweep
from games.engine.game import Game
from games.notices.models import Notice
from games.tables.history import list_inputs
from games.tables.models import Input
from tests.league.api.calling import Caller


def post(member, table, route, body=b"", **more):
    """A request to make later, which gives its status."""
    caller = Caller(member)
    return lambda: caller.post(f"/tables/{table.id}/{route}", body, **more).status_code


def move(table, seat, made, key=""):
    body = {"phase": table.key, "move": made}
    return post(table.players[seat], table, "moves", body, headers={"Idempotency-Key": key})


def ready(table, seat):
    return post(table.players[seat], table, "ready", {"phase": table.key, "ready": True})


def just_in_time(table, request):
    return _at(table.table.deadline - timedelta(seconds=1), request)


def sweep_at_the_deadline(table):
    return _at(table.table.deadline, sweep)


def _at(moment, call):
    def timed():
        with time_machine.travel(moment, tick=False):
            return call()

    return timed


def closings(table):
    closed = Input.objects.filter(table=table.id, seat=None).order_by("pk")
    return [*closed.values_list("phase", flat=True)]


def told(table, kind):
    return Notice.objects.filter(table=table.id, kind=kind).count()


def is_sound(table):
    """It met no fault, and its inputs replay to its stored state."""
    row, game = table.table, table.game
    dealt = Game.deal(game.ruleset, game.secret, row.seats, row.options)
    return not row.fault and dealt.replay(list_inputs(table.id)).state == game.state


def broke_a_constraint(table):
    """The same thing was done twice, and only the database's last defence stopped it."""
    return table.table.fault == "IntegrityError"
