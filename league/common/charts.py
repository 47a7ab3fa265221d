"""The geometry of a small line chart. The template draws it."""

from collections.abc import Sequence
from math import ceil

WIDTH, HEIGHT = 340, 190
LEFT, RIGHT, TOP, BOTTOM = 28, 10, 10, 22
MAX_TICKS = 6


class LineChart:
    view_box = f"0 0 {WIDTH} {HEIGHT}"

    def __init__(self, series: Sequence[Sequence[int]], marked: int) -> None:
        figures = [figure for line in series for figure in line]
        self.series, self.marked = series, marked
        self.low, self.high = min([0, *figures]), max([1, *figures])
        self.steps = max([2, *map(len, series)]) - 1

    def lines(self) -> list[list[tuple[int, int]]]:
        return [
            [(self._x(step), self._y(figure)) for step, figure in enumerate(line)]
            for line in self.series
        ]

    def levels(self) -> list[tuple[int, int]]:
        return [(level, self._y(level)) for level in _list_ticks(self.low, self.high)]

    def columns(self) -> list[tuple[int, int]]:
        return [(step, self._x(step)) for step in _list_ticks(0, self.steps)]

    def now(self) -> int:
        return self._x(min(self.marked, self.steps))

    def _x(self, step: int) -> int:
        return LEFT + (WIDTH - LEFT - RIGHT) * step // self.steps

    def _y(self, figure: int) -> int:
        return TOP + (HEIGHT - TOP - BOTTOM) * (self.high - figure) // (self.high - self.low)


def _list_ticks(low: int, high: int) -> list[int]:
    apart = ceil((high - low) / MAX_TICKS)
    return [*range(ceil(low / apart) * apart, high + 1, apart)]
