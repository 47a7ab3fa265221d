from random import Random

import pytest
from django.db.models import F

from games.notices.models import Kind, Notice
from games.tables.models import Input, Snapshot, Table
from league.standings.models import LedgerRow
from tests.dealing import deal
from tests.drill.audit import Acknowledged, audit

pytestmark = pytest.mark.slow

MOVES = "every acknowledged move is there once"
PHASES = "every phase closed once"
CHIPS = "every chip was paid once"
REPLAY = "every game replays to its stored state"


@pytest.fixture
def played(cast, clock):
    """A finished table's id, and the moves that its players were told had been made."""
    table, random, moves = deal(cast[:3]), Random(0), []
    while (game := table.game).phase:
        if not game.todo:
            table.expire(clock)
            continue
        seat, key = game.todo[0], f"move {len(moves)}"
        move = game.ruleset.random_move(game.view(seat), random).as_json()
        moves.append(Acknowledged(table.players[seat].username, key, table.key, move))
        table.move(seat, move, idempotency_key=key)
    return table.id, moves


def again(row, **changes):
    vars(row).update(id=None, **changes)
    row.save()


def moves():
    return Input.objects.exclude(seat=None).order_by("pk")


def closings():
    return Input.objects.filter(seat=None).order_by("pk")


def tamper_with_the_snapshot():
    snapshot = Snapshot.objects.get()
    snapshot.state["round"] -= 1
    snapshot.save()


PLANTED = {
    "a lost move": (MOVES, lambda: moves().last().delete()),
    "a move made twice": (MOVES, lambda: again(moves().last(), idempotency_key="")),
    "a changed move": (MOVES, lambda: moves().update(move=moves().first().move)),
    "a lost closing": (PHASES, lambda: closings().last().delete()),
    # The database refuses a second closing under the same key.
    "a closing too many": (PHASES, lambda: again(closings().last(), phase="again")),
    "a phase never announced": (PHASES, lambda: Notice.objects.filter(kind=Kind.PHASE)[0].delete()),
    "chips paid twice": (CHIPS, lambda: LedgerRow.objects.update(chips=F("chips") * 2)),
    "a player not paid": (CHIPS, lambda: LedgerRow.objects.first().delete()),
    "chips for an unranked game": (CHIPS, lambda: Table.objects.update(ranked=False)),
    "a changed snapshot": (REPLAY, tamper_with_the_snapshot),
    "another secret": (REPLAY, lambda: Snapshot.objects.update(secret="00" * 32)),
}


@pytest.mark.parametrize("fault", PLANTED)
def test_the_audit_passes_a_sound_table_and_sees_a_planted_fault(played, fault):
    promise, plant = PLANTED[fault]
    assert audit(*played) == []

    plant()
    assert promise in audit(*played)
