"""Who plays whom. The same arguments always give the same tables."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import combinations, permutations, zip_longest
from random import Random

from league.nights.sizes import most_seated, sizes_for

Meetings = Counter[tuple[int, int]]
"""How often two players have shared a table, under both orders of the pair."""

SWAPS_TRIED_FOR_EACH_PLAYER = 300


def meetings_at(tables: Iterable[Sequence[int]]) -> Meetings:
    return Counter(pair for table in tables for pair in permutations(table, 2))


def repeats(table: Sequence[int], met: Meetings) -> int:
    """The earlier meetings between a table's players, which the draw keeps few."""
    return sum(met[pair] for pair in combinations(table, 2))


def draw(
    queue: Sequence[int],
    legal: Collection[int],
    preferred: int,
    met: Meetings,
    seed: int,
    kept: Sequence[Sequence[int]] = (),
    pinned: Collection[int] = (),
) -> list[list[int]]:
    """Seats as many as legal tables can hold, from the front of the queue.

    The `kept` tables stay at their index, and lose as few players as they can, the `pinned` last.
    One that is broken up stays as an empty list.
    """
    seated = queue[: most_seated(len(queue), legal)]
    by_right = sorted(seated, key=lambda player: player not in pinned)
    standing = [[player for player in by_right if player in table] for table in kept]
    heads = [(len(table), sum(player in pinned for player in table)) for table in standing]
    sizes = sizes_for(len(seated), legal, preferred, heads)
    tables = [[*(table or ())][:size] for table, size in zip_longest(standing, sizes)]

    staying = {player for table in tables for player in table}
    free, random = [player for player in seated if player not in staying], Random(seed)
    random.shuffle(free)
    places = []
    for table, size in zip(tables, sizes, strict=True):
        while len(table) < size:
            places.append((table, len(table)))
            table.append(free.pop())
    _part_old_opponents(places, met, random)
    return tables


def _part_old_opponents(places: list[tuple[list[int], int]], met: Meetings, random: Random) -> None:
    """Tries swaps at random. It keeps those that change nothing too, to get out of dead ends."""

    def known(player: int, table: list[int], but: int) -> int:
        return sum([met.get((player, other), 0) for other in table if other != but])

    for _swap in range(SWAPS_TRIED_FOR_EACH_PLAYER * len(places) if met else 0):
        (here, i), (there, j) = random.choices(places, k=2)
        if here is there:
            continue
        one, other = here[i], there[j]
        before = known(one, here, one) + known(other, there, other)
        if known(one, there, other) + known(other, here, one) <= before:
            here[i], there[j] = other, one
