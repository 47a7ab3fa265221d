"""The conformance kit: `check(MyGame())` in a plugin's tests holds it to the whole contract.

`Rule` lists what is checked, and `secrecy` and `leaks` say how events are compared. A dealer may
see secret moves that no event tells of, so the checks of secrecy cover seats and spectators.
`league.conformance.check_pages` checks the game's pages, for which it needs Django.
"""

import json
from collections.abc import Callable, Sequence
from itertools import cycle, islice
from math import ceil
from random import Random
from typing import TypeVar

from pydantic import ValidationError

from games.engine import leaks
from games.engine.arena import play_match
from games.engine.events import DEALER, SPECTATOR, Viewer
from games.engine.evidence import is_sound
from games.engine.game import Game
from games.engine.random_play import (
    MAX_STEPS,
    Transition,
    deal_at_random,
    play_at_random,
    play_out,
    take_hosts_step,
)
from games.engine.requirements import (
    Nonconforming,
    Rule,
    check_declaration,
    check_signatures,
    require,
)
from games.engine.ruleset import AnyRuleset, IllegalMove
from games.engine.secrecy import Twins, check_quiet
from games.engine.values import Json, Value

__all__ = ["Nonconforming", "Rule", "check", "random_play"]

random_play = play_at_random

T = TypeVar("T")

BORROWED_MOVES = 3
LISTED_MOVES = 20
ONLOOKERS = 4
STEPS_OF_A_KIND = 3


def check(
    ruleset: AnyRuleset,
    options: Json | None = None,
    games: int = 4,
    seed: int = 0,
    samples: int = 6,
) -> None:
    """Raises Nonconforming for the first rule that the ruleset breaks.

    It plays at least `games` matches, shared evenly among the seat counts so that each has one,
    and looks closely at `samples` steps of each. Each of the game's own bots plays once. A
    declaration that the site would not load raises TypeError.
    """
    check_declaration(ruleset)
    seat_counts = ruleset.seat_counts_for(ruleset.read_options(options))
    check_signatures(ruleset)
    random = Random(seed)
    twins: list[Twins] = []
    tellings: dict[object, list[Transition]] = {}
    for seats in seat_counts:
        _check_silence(deal_at_random(ruleset, seats, options, random), seats)
        for _match in range(ceil(games / len(seat_counts))):
            start = deal_at_random(ruleset, seats, options, random)
            match = [*play_out(start, seats, random)]
            _check_phase_keys(match)
            _check_result(match[-1].after, seats)
            _check_evidence(match[-1].after, seats)
            _check_replay(Game.deal(ruleset, start.secret, seats, options or {}), match)
            for transition in (*_sample(match[:-1], samples, random), match[-1]):
                _check_result(transition.before, seats)
                _check_storage(transition.after, seats, random)
                _check_legal_moves(transition, Random(seed))
                twins += _check_secrecy(transition, match, seats, random)
            leaks.check_deal(start, seats, options or {}, Random(seed))
            for transition in match:
                for event in transition.after.step.told:
                    tellings.setdefault((transition.phase.name, event.kind), []).append(transition)
    # By kind, so that an event which comes once in a game is checked as well as a common one.
    for alike in tellings.values():
        for transition in _sample(alike, STEPS_OF_A_KIND, random):
            leaks.check_step(transition, random)
    for viewers, kind in ((int, "a seat"), (str, "a spectator")):
        differ = any(pair.differ for pair in twins if isinstance(pair.viewer, viewers))
        require(differ, Rule.REDRAW_DIFFERS, f"no redraw for {kind} changed the state")
    _check_bots(ruleset, options, seed)


def _check_bots(ruleset: AnyRuleset, options: Json | None, seed: int) -> None:
    """They share the smallest tables, since a good bot may think for long."""
    seats, queue = min(ruleset.seat_counts), cycle(ruleset.bots)
    for match in range(ceil(len(ruleset.bots) / seats)):
        names = [*islice(queue, seats)]
        try:
            play_match(ruleset, [ruleset.bots[name] for name in names], f"{seed}.{match}", options)
        except IllegalMove as refusal:
            evidence = f"“{refusal.sentence}” in a match of {', '.join(names)}"
            raise Nonconforming(Rule.LEGAL_BOTS, evidence) from refusal


def _check_legal_moves(transition: Transition, random: Random) -> None:
    game, seat = transition.before, transition.seat
    if seat is None:
        return
    for move in _sample(game.ruleset.legal_moves(game.view(seat)) or (), LISTED_MOVES, random):
        try:
            game.act(seat, move)
        except IllegalMove as refusal:
            evidence = f"{move!r} in {transition.phase.key} got “{refusal.sentence}”"
            raise Nonconforming(Rule.LEGAL_MOVES, evidence) from refusal


def _check_silence(game: Game, seats: int) -> None:
    closings: list[Transition] = []
    while phase := game.phase:
        require(len(closings) < MAX_STEPS, Rule.SILENCE_ENDS, f"{seats} silent seats play on")
        if phase.hours is None:
            closings.append(take_hosts_step(game, phase, Random(len(closings))))
        else:
            closings.append(Transition(game, phase, None, None, game.expire()))
        game = closings[-1].after
    _check_phase_keys(closings)
    _check_result(game, seats)


def _check_phase_keys(match: Sequence[Transition]) -> None:
    closed: set[str] = set()
    for transition in match:
        key = transition.phase.key
        require(key not in closed, Rule.PHASE_KEYS, f"{key} is open again after closing")
        if transition.seat is None or not transition.stays_in_phase:
            closed.add(key)


def _check_result(game: Game, seats: int) -> None:
    result = game.result
    require((result is None) != (game.phase is None), Rule.RESULT, f"{result!r} in {game.phase!r}")
    if result is None:
        return
    columns = (result.places, result.scores, result.chips, result.statistics or result.places)
    require(
        all(len(column) == seats for column in columns)
        and all(1 <= place <= seats for place in result.places)
        and all(chips >= 0 for chips in result.chips)
        and len(set(result.winners)) == len(result.winners)
        and all(seat in range(seats) and result.places[seat] == 1 for seat in result.winners),
        Rule.RESULT,
        f"{result!r} for {seats} seats",
    )


def _check_evidence(game: Game, seats: int) -> None:
    evidence = game.ruleset.evidence
    for observation in evidence.observe(game.state) if evidence else ():
        require(is_sound(observation, seats), Rule.EVIDENCE, f"it gave {observation}")


def _check_replay(game: Game, match: Sequence[Transition]) -> None:
    require(game.step == match[0].before.step, Rule.REPLAY, "the same secret gave another deal")
    for transition in match:
        if transition.move is not None:
            _check_round_trip(transition.move, game.ruleset.read_move)
        game = _replay(game, transition)
        evidence = f"other events in {transition.phase.key}"
        require(game.step.events == transition.after.step.events, Rule.REPLAY, evidence)
        # Comparing whole states is slow, and the last one carries most of what went before.
        if transition is match[-1] or transition.phase == match[0].phase:
            evidence = f"another state in {transition.phase.key}"
            require(game.state == transition.after.state, Rule.REPLAY, evidence)


def _replay(game: Game, transition: Transition) -> Game:
    try:
        return game.replay([transition.played])
    except IllegalMove as refusal:
        evidence = f"“{refusal.sentence}” in {transition.phase.key}"
        raise Nonconforming(Rule.REPLAY, evidence) from refusal


def _check_storage(game: Game, seats: int, random: Random) -> None:
    _check_round_trip(game.state, game.ruleset.state_type.model_validate)
    viewers: list[Viewer] = [random.randrange(seats), SPECTATOR, DEALER]
    one_of_each_kind = {event.kind: event for event in game.step.told}
    for value in (*map(game.view, viewers), *one_of_each_kind.values()):
        _check_round_trip(value, type(value).model_validate)


def _check_round_trip(value: Value, read: Callable[[object], Value]) -> None:
    name = type(value).__name__
    try:
        back = read(json.loads(json.dumps(value.as_json())))
    except (ValidationError, IllegalMove) as error:
        raise Nonconforming(Rule.ROUND_TRIP, f"a {name} cannot be read back") from error
    require(back == value, Rule.ROUND_TRIP, f"a {name} came back changed")


def _check_secrecy(
    transition: Transition, match: Sequence[Transition], seats: int, random: Random
) -> list[Twins]:
    game, seat = transition.before, random.randrange(seats)
    viewers: list[Viewer] = [SPECTATOR, *_sample(range(seats), ONLOOKERS, random)]
    for viewer in viewers:
        check_quiet(transition, viewer)

    # Other seats' moves, and moves from other phases, are often illegal for this seat.
    moves = [
        *(other.move for other in _sample(match, BORROWED_MOVES, random)),
        *(
            game.ruleset.random_move(game.view(mover), random)
            for mover in (seat, *_sample(range(seats), BORROWED_MOVES, random))
        ),
        transition.move,
    ]
    seated = Twins.redrawn(game, seat, random)
    watching = Twins.redrawn(game, SPECTATOR, random)
    for pair in (seated, watching):
        pair.check_sight()
    for move in moves:
        if move is not None:
            seated.check_own_move(seat, move)
    for pair in (seated, watching):
        pair.check_others_move(transition, random)
    return [seated, watching]


def _sample(items: Sequence[T], most: int, random: Random) -> list[T]:
    return random.sample(items, min(most, len(items)))
