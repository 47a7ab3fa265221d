"""Games that are really played, move by move, for the rest of the league to be copied from."""

from collections.abc import Sequence
from random import Random
from unittest.mock import patch

from django.utils import timezone

from accounts.models import User
from games.engine.game import Game
from games.engine.random_play import Transition, play_out
from games.tables.actions import dealing, opening, play, seating
from games.tables.locks import lock_table
from games.tables.models import Occupancy, Table

SEATS = {"double-bluff": 5, "liars-clue": 4}
# Each is played up to this phase, or up to its closing. Half are of each game.
IN_PLAY = (
    ("double-bluff", "2-bluff", True),
    ("liars-clue", "turn-9", False),
    ("double-bluff", "1-claim", False),
    ("liars-clue", "turn-2", False),
    ("double-bluff", "1-bluff", False),
    ("liars-clue", "turn-5", False),
    ("double-bluff", "2-exchange", False),
    ("liars-clue", "turn-13", False),
)


def finished(members: Sequence[User], count: int) -> list[Table]:
    tables = []
    for seed in range(count):
        table, steps = _deal([*SEATS][seed % len(SEATS)], members, seed)
        tables.append(_play(table, steps))
    return tables


def in_play(members: Sequence[User]) -> list[Table]:
    tables = []
    for game, key, is_played_through in IN_PLAY:
        table, steps = _deal(game, members, seed=0)
        within = [nth for nth, step in enumerate(steps) if step.phase.key == key]
        tables.append(_play(table, steps[: within[-1 if is_played_through else 0]]))
    return tables


def undealt(members: Sequence[User]) -> list[Table]:
    return [opening.open_table(members[0], *terms, ranked=True) for terms in SEATS.items()]


def game_at(table: Table) -> Game:
    with lock_table(table.pk) as locked:
        return locked.game


def _deal(game: str, members: Sequence[User], seed: int) -> tuple[Table, list[Transition]]:
    """A seed gives the same game in a league of any size."""
    host, *guests = Random(seed).sample(members, SEATS[game])
    random = Random(seed)
    with patch.object(dealing, "make_secret", return_value=random.randbytes(32)):
        table = opening.open_table(host, game, SEATS[game], ranked=True)
        for guest in guests:
            seating.join_table(guest, table.pk)
    return table, [*play_out(game_at(table), table.seats, random)]


def _play(table: Table, steps: Sequence[Transition]) -> Table:
    occupancies = Occupancy.objects.filter(table=table)
    seated: dict[object, User] = {occupancy.seat: occupancy.user for occupancy in occupancies}
    for step in steps:
        if step.move is None or not isinstance(step.seat, int):
            Table.objects.filter(pk=table.pk).update(deadline=timezone.now())
            play.close_if_due(table.pk)
        else:
            play.submit_moves(seated[step.seat], table.pk, step.phase.key, [step.move.as_json()])
    table.refresh_from_db()
    return table
