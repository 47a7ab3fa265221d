"""The draw against random seating: `python -m tests.league.nights.repeats`."""

from random import Random
from statistics import mean

from league.nights.draw import count_meetings, draw_tables


def repeat_meetings(size, seed, *, remembers, members=40, present=40, nights=8):
    """In a season, the times that two players share a table again.

    A draw that is told of no earlier meetings is a plain shuffle.
    """
    random, tables = Random(seed), []
    for _night in range(nights):
        met = count_meetings(tables if remembers else ())
        queue = random.sample(range(members), present)
        tables += draw_tables(queue, [size], size, met, random.getrandbits(32))
    return sum(times - 1 for times in count_meetings(tables).values()) // 2


if __name__ == "__main__":
    print("size", "present", "random", "draw", "draw's worst", sep="\t")
    for size, present in ((4, 40), (5, 40), (5, 30), (8, 40)):
        blind, ours = (
            [repeat_meetings(size, seed, remembers=way, present=present) for seed in range(20)]
            for way in (False, True)
        )
        print(size, present, mean(blind), mean(ours), max(ours), sep="\t")
