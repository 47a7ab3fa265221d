"""The deal: a new secret, the seating that it draws, and the first step."""

import secrets

from games.engine.game import Game, draw_seats
from games.engine.record import make_fingerprint
from games.tables.actions import play
from games.tables.locks import LockedTable, lock_table
from games.tables.models import Occupancy, Snapshot, Status


def deal_if_due(table_id: str) -> None:
    with lock_table(table_id) as locked:
        deal_if_full(locked)


def deal_if_full(locked: LockedTable) -> None:
    """A scheduled table also waits for its start."""
    table = locked.table
    if table.status == Status.OPEN and len(locked.seated) == table.seats and table.may_start:
        deal_table(locked)


def make_secret() -> bytes:
    return secrets.token_bytes(32)


def deal_table(locked: LockedTable) -> None:
    table, secret = locked.table, make_secret()
    for seat, occupancy in enumerate(draw_seats(secret, locked.seated)):
        occupancy.seat = seat
    Occupancy.objects.bulk_update(locked.seated, ["seat"])
    Snapshot.objects.filter(table=table).update(secret=secret.hex())
    table.dealt_at, table.fingerprint = locked.now, make_fingerprint(secret.hex())
    table.is_practice = len(locked.people) == 1 < len(locked.seated)
    play.store_step(locked, Game.deal(table.ruleset, secret, table.seats, table.options))
