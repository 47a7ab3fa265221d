"""The deal: a new secret, the seating that it draws, and the first step."""

import secrets

from games.engine.game import Game, by_seat
from games.engine.record import fingerprint_of
from games.tables import steps
from games.tables.locking import Held, locked
from games.tables.models import Occupancy, Snapshot, Status


def deal_if_due(table_id: str) -> None:
    with locked(table_id) as held:
        deal_if_full(held)


def deal_if_full(held: Held) -> None:
    """And not before its start."""
    table = held.table
    if table.status == Status.OPEN and len(held.seated) == table.seats and table.may_start:
        deal(held)


def new_secret() -> bytes:
    return secrets.token_bytes(32)


def deal(held: Held) -> None:
    table, secret = held.table, new_secret()
    for seat, place in enumerate(by_seat(secret, held.seated)):
        place.seat = seat
    Occupancy.objects.bulk_update(held.seated, ["seat"])
    Snapshot.objects.filter(table=table).update(secret=secret.hex())
    table.dealt_at, table.fingerprint = held.now, fingerprint_of(secret.hex())
    table.is_practice = len(held.people) == 1 < len(held.seated)
    steps.store(held, Game.deal(table.ruleset, secret, table.seats, table.options))
