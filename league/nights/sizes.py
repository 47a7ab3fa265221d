"""How many sit at each table of a night."""

from collections.abc import Collection, Sequence

Cost = tuple[int, int, int]
"""Pinned players moved, players moved, and the squared distances from the preferred size."""


def most_seated(players: int, legal: Collection[int]) -> int:
    possible = {0}
    for total in range(1, players + 1):
        if any(total - size in possible for size in legal):
            possible.add(total)
    return max(possible)


def sizes_for(
    players: int, legal: Collection[int], preferred: int, kept: Sequence[tuple[int, int]] = ()
) -> list[int]:
    """The cheapest legal sizes that add up to `players`, a number that `most_seated` gave.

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

    for table in kept:
        best = {
            total: min(ways)
            for total in range(players + 1)
            if (
                ways := [
                    extend(best[total - n], n, *table) for n in (0, *legal) if total - n in best
                ]
            )
        }
    for total in range(1, players + 1):
        if ways := [extend(best[total - n], n) for n in legal if total - n in best]:
            best[total] = min([*ways, best[total]] if total in best else ways)
    return best[players][1]
