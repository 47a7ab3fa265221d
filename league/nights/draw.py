"""How many sit at each table, and who plays whom. The same arguments give the same tables."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from heapq import nsmallest
from itertools import combinations, permutations, product, zip_longest
from random import Random

SWAPS_TRIED_FOR_EACH_PLAYER = 300
# How many ways of sizing the kept tables are followed up. It is all of them in a smaller night.
MAX_WAYS = 64

Meetings = Counter[tuple[int, int]]
"""How often two players have shared a table, under both orders of the pair."""
Cost = tuple[int, int, int]
"""Pinned players moved, players moved, and the squared distances from the preferred size."""


def count_meetings(tables: Iterable[Sequence[int]]) -> Meetings:
    return Counter(pair for table in tables for pair in permutations(table, 2))


def count_repeats(table: Sequence[int], met: Meetings) -> int:
    """The earlier meetings between a table's players, which the draw keeps few."""
    return sum(met[pair] for pair in combinations(table, 2))


def draw_tables(
    queue: Sequence[int],
    legal: Collection[int],
    preferred: int,
    met: Meetings,
    seed: int,
    kept: Sequence[Sequence[int]] = (),
    pinned: Collection[int] = (),
    rank: Callable[[list[int]], list[int]] | None = None,
) -> list[list[int]]:
    """Seats as many as legal tables can hold, from the front of the queue.

    The `kept` tables stay at their index, and lose as few players as they can, the `pinned` last.
    One that is broken up stays as an empty list. With `rank`, which sorts players best first,
    the best go to the first tables, and earlier meetings do not matter.
    """
    seated = queue[: count_most_seated(len(queue), legal)]
    by_right = sorted(seated, key=lambda player: player not in pinned)
    rights = {player: index for index, player in enumerate(by_right)}
    standing = [sorted(rights.keys() & table, key=rights.__getitem__) for table in kept]
    heads = [(len(table), sum(player in pinned for player in table)) for table in standing]
    sizes = choose_sizes(len(seated), legal, preferred, heads)
    tables = [[*(table or ())][:size] for table, size in zip_longest(standing, sizes)]

    staying = {player for table in tables for player in table}
    free, random = [player for player in seated if player not in staying], Random(seed)
    random.shuffle(free)
    if rank:
        free = rank(free)[::-1]
    seats = []
    for table, size in zip(tables, sizes, strict=True):
        while len(table) < size:
            seats.append((table, len(table)))
            table.append(free.pop())
    if not rank:
        _separate_opponents(seats, met, random)
    return tables


def _separate_opponents(seats: list[tuple[list[int], int]], met: Meetings, random: Random) -> None:
    """Tries swaps at random. Those that gain nothing are kept too, to get out of dead ends."""

    def count_met(player: int, table: list[int], but: int) -> int:
        return sum([met.get((player, other), 0) for other in table if other != but])

    tables = {id(table): table for table, _index in seats}.values()
    repeats = sum(count_repeats(table, met) for table in tables)
    for _swap in range(SWAPS_TRIED_FOR_EACH_PLAYER * len(seats)):
        if not repeats:
            return
        (here, i), (there, j) = random.choices(seats, k=2)
        if here is there:
            continue
        one, other = here[i], there[j]
        before = count_met(one, here, one) + count_met(other, there, other)
        after = count_met(one, there, other) + count_met(other, here, one)
        if after <= before:
            here[i], there[j] = other, one
            repeats -= before - after


def count_most_seated(players: int, legal: Collection[int]) -> int:
    return max(_list_totals(players, legal))


def _list_totals(players: int, legal: Collection[int]) -> set[int]:
    """Each number, up to `players`, that legal tables can hold."""
    possible = {0}
    for total in range(1, players + 1):
        if any(total - size in possible for size in legal):
            possible.add(total)
    return possible


def choose_sizes(
    players: int, legal: Collection[int], preferred: int, kept: Sequence[tuple[int, int]] = ()
) -> list[int]:
    """The cheapest legal sizes that add up to `players`, as given by `count_most_seated`.

    `kept` has, for each table that already stands, how many sit there and how many of them are
    pinned. Their sizes come first in the answer, with 0 for a table that is broken up.
    """
    best: dict[int, tuple[Cost, list[int]]] = {0: ((0, 0, 0), [])}

    def extend(
        way: tuple[Cost, list[int]], size: int, sitting: int = 0, pinned: int = 0
    ) -> tuple[Cost, list[int]]:
        (unpinned, moved, distance), sizes = way
        cost = (
            unpinned + max(pinned - size, 0),
            moved + max(sitting - size, 0),
            distance + ((size - preferred) ** 2 if size else 0),
        )
        return cost, [*sizes, size]

    possible, unplaced = _list_totals(players, legal), sum(sitting for sitting, _pinned in kept)

    def estimate(total: int) -> Cost:
        """Counts those at later tables for whom this way leaves no seat."""
        unpinned, moved, distance = best[total][0]
        return unpinned, moved + max(total + unplaced - players, 0), distance

    for table in kept:
        ways_to = defaultdict(list)
        for (total, way), size in product(best.items(), (0, *legal)):
            if players - total - size in possible:
                ways_to[total + size].append(extend(way, size, *table))
        best, unplaced = {total: min(ways) for total, ways in ways_to.items()}, unplaced - table[0]
        best = {total: best[total] for total in nsmallest(MAX_WAYS, best, key=estimate)}
    for total in range(1, players + 1):
        if ways := [extend(best[total - n], n) for n in legal if total - n in best]:
            best[total] = min([*ways, best[total]] if total in best else ways)
    return best[players][1]
