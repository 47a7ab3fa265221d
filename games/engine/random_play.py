"""Seeded random matches of any game."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from games.engine.events import HOST, Mover
from games.engine.game import Game, Played
from games.engine.requirements import Nonconforming, Rule
from games.engine.ruleset import AnyRuleset, IllegalMove, Phase
from games.engine.values import Json, Value

MAX_STEPS = 10_000
SILENCE = 0.1
"""The chance that a seat sits out a phase."""
UNPROMPTED = 0.04
"""The chance, at each step, of a move by any seat at all: a second thought, or one out of turn."""


@dataclass(frozen=True)
class Transition:
    """A seat's move or, with neither, the closing of a phase."""

    before: Game
    phase: Phase
    seat: Mover | None
    move: Value | None
    after: Game

    @property
    def played(self) -> Played:
        move = None if self.move is None else self.move.as_json()
        return Played(phase=self.phase.key, seat=self.seat, move=move)

    @property
    def stays_in_phase(self) -> bool:
        return is_in_phase(self.after, self.phase)


def is_in_phase(game: Game, phase: Phase) -> bool:
    return game.phase is not None and game.phase.key == phase.key


def play_at_random(
    ruleset: AnyRuleset, seats: int, options: Json | None = None, seed: int = 0
) -> Iterator[Game]:
    """The game at the deal and after each step. The same arguments give the same match."""
    random = Random(seed)
    game = deal_at_random(ruleset, seats, options, random)
    yield game
    yield from (transition.after for transition in play_out(game, seats, random))


def deal_at_random(ruleset: AnyRuleset, seats: int, options: Json | None, random: Random) -> Game:
    return Game.deal(ruleset, random.randbytes(32), seats, options or {})


def play_out(game: Game, seats: int, random: Random) -> Iterator[Transition]:
    silent: dict[str, set[int]] = {}
    for _step in range(MAX_STEPS):
        if (phase := game.phase) is None:
            return
        if phase.key not in silent:
            silent[phase.key] = {seat for seat in range(seats) if random.random() < SILENCE}
        transition = _take_step(game, phase, seats, silent[phase.key], random)
        yield transition
        game = transition.after
    raise Nonconforming(Rule.PLAY_ENDS, f"{seats} seats still play after {MAX_STEPS} steps")


def _take_step(
    game: Game, phase: Phase, seats: int, silent: set[int], random: Random
) -> Transition:
    if game.ruleset.has_host and (phase.hours is None or random.random() < UNPROMPTED):
        return take_hosts_step(game, phase, random)
    if random.random() < UNPROMPTED:
        seat = random.randrange(seats)
        if (move := game.ruleset.random_move(game.view(seat), random)) is not None:
            return _make_move(game, phase, seat, move)
    if awaited := [seat for seat in game.todo if seat not in silent]:
        seat = random.choice(awaited)
        if (move := game.ruleset.random_move(game.view(seat), random)) is None:
            raise Nonconforming(Rule.LEGAL_RANDOM_MOVE, f"none for seat {seat} in {phase.key}")
        return _make_move(game, phase, seat, move)
    return Transition(game, phase, None, None, game.expire())


def take_hosts_step(game: Game, phase: Phase, random: Random) -> Transition:
    if (move := game.ruleset.random_move(game.view(HOST), random)) is None:
        raise Nonconforming(Rule.LEGAL_RANDOM_MOVE, f"none for the host in {phase.key}")
    return _make_move(game, phase, HOST, move)


def _make_move(game: Game, phase: Phase, seat: Mover, move: Value) -> Transition:
    try:
        return Transition(game, phase, seat, move, game.act(seat, move))
    except IllegalMove as refusal:
        evidence = f"{move!r} by seat {seat} in {phase.key} got “{refusal.sentence}”"
        raise Nonconforming(Rule.LEGAL_RANDOM_MOVE, evidence) from refusal
