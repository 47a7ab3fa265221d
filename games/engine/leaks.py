"""The conformance kit's check that no event tells its reader more than their view does.

It runs one step again and again, changing only things that a viewer should not learn: a random
draw, or the hidden part of the state. Two runs that leave the viewer with the same view must also
have told them the same events.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from games.engine.chance import Chance, Stream
from games.engine.events import EVERYONE, HOST, SPECTATOR, Viewer
from games.engine.game import DEAL, Game
from games.engine.random_play import Transition
from games.engine.requirements import Nonconforming, Rule
from games.engine.ruleset import Step
from games.engine.values import Json, Value

RUNS = 6
READERS = 3


def check_deal(game: Game, seats: int, options: Json, random: Random) -> None:
    chosen, chance = game.ruleset.options_type.model_validate(options), Chance(game.secret, DEAL)
    deals = [
        replace(game, step=game.ruleset.setup(seats, chosen, _nudge(chance, random)))
        for _run in range(3 * RUNS)
    ]
    for viewer in _choose_readers(game, random):
        _compare([game, *deals], viewer, "at the deal")


def check_step(transition: Transition, random: Random) -> None:
    what = "closing" if transition.move is None else f"{transition.move!r} by {transition.seat} in"
    for viewer in _choose_readers(transition.after, random):
        runs = [transition.after, *_run_again(transition, viewer, random)]
        _compare(runs, viewer, f"on {what} {transition.phase.key}")


def describe_events(game: Game, viewer: Viewer) -> str:
    heard = [f"“{event.sentence}”" for event in game.step.told if event.reaches(viewer)]
    return " ".join(heard) or "nothing"


def _choose_readers(game: Game, random: Random) -> list[Viewer]:
    audiences = [event.audience for event in game.step.told]
    seats = sorted({seat for each in audiences for seat in each if isinstance(seat, int)})
    readers: list[Viewer] = [*random.sample(seats, min(READERS, len(seats)))]
    return [SPECTATOR, *readers] if EVERYONE in audiences else readers


def _compare(runs: Iterable[Game], viewer: Viewer, when: str) -> None:
    first_by_view: dict[str, tuple[Game, list[object]]] = {}
    for run in runs:
        if run.phase is None:  # A finished game's record is open, so it has no secrets left.
            continue
        told: list[object] = [event.sentence for event in run.step.told if event.reaches(viewer)]
        seen = repr((run.view(viewer), run.phase, viewer in run.todo, run.list_rooms(viewer)))
        first, told_first = first_by_view.setdefault(seen, (run, told))
        if told != told_first:
            raise Nonconforming(
                Rule.SAME_EVENTS,
                f"{when}, viewer {viewer} has the same view in two games, but is told "
                f"{describe_events(first, viewer)} in one and {describe_events(run, viewer)} in "
                "the other. If they may know this, put it in their view too",
            )


def _run_again(transition: Transition, viewer: Viewer, random: Random) -> Iterator[Game]:
    game, after = transition.before, transition.after.state
    ruleset, chance = game.ruleset, Chance(game.secret, transition.phase.key)
    known = game.view(viewer), viewer in game.todo
    for _run in range(RUNS):
        starts = [
            (game.state, _nudge(chance, random)),
            (ruleset.redraw(game.state, viewer, random), chance),
            (_carry_back(game.state, after, ruleset.redraw(after, viewer, random)), chance),
        ]
        for state, drawn in starts:
            # The move may be illegal there, and a state that was carried back may be impossible.
            with suppress(Exception):
                if (ruleset.view(state, viewer), viewer in ruleset.todo(state)) == known:
                    yield replace(game, step=_take_step(transition, state, drawn))


def _take_step(transition: Transition, state: Any, chance: Chance) -> Step[Any]:
    ruleset = transition.before.ruleset
    if transition.seat is None:
        return ruleset.expire(state, chance)
    if transition.seat == HOST:
        return ruleset.act_as_host(state, transition.move, chance)
    return ruleset.act(state, transition.seat, transition.move, chance)


def _carry_back(before: Any, after: Any, redrawn: Any) -> Any:
    """`before`, with the redraw's changes to those parts that the step left alone.

    A plain redraw also changes the votes that a closing reveals, so its view never matches. This
    keeps the votes, and changes only what is still secret afterwards, such as the roles.
    """
    if before == after:
        return redrawn
    if isinstance(before, Value) and type(before) is type(after) is type(redrawn):
        later, other = dict(after), dict(redrawn)
        return before.but(
            **{key: _carry_back(each, later[key], other[key]) for key, each in before}
        )
    trio = (before, after, redrawn)
    if all(isinstance(each, tuple) and len(each) == len(before) for each in trio):
        return tuple(map(_carry_back, *trio))
    return before


@dataclass(frozen=True)
class _NudgedChance(Chance):
    """A few draws fall otherwise, so that a shuffle leaves most cards where they were."""

    seed: float
    rate: float

    def __call__(self, purpose: str) -> Stream:
        return _NudgedStream(super().__call__(purpose), Random(f"{self.seed} {purpose}"), self.rate)


class _NudgedStream(Stream):
    def __init__(self, stream: Stream, random: Random, rate: float) -> None:
        self.stream, self.random, self.rate = stream, random, rate

    def below(self, bound: int) -> int:
        drawn = self.stream.below(bound)
        return self.random.randrange(bound) if self.random.random() < self.rate else drawn


def _nudge(chance: Chance, random: Random) -> Chance:
    return _NudgedChance(
        chance.secret, chance.phase, random.random(), random.choice([0.05, 0.3, 1])
    )
