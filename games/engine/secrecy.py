"""The conformance kit's checks that a viewer gets only what they may know.

They set a game beside its twin: the same game, redrawn for one viewer. A move can rightly turn
out differently in the two, since it may reveal something, such as the answer to a question.
A move counts as revealing when it leaves the viewer with different views of the two, or closes
the phase in either. Any other move must give the viewer the same events in both, even when
another seat makes one move in the game and a different one in its twin. `leaks` checks the
events of the deal, of a closing, and of a move that reveals something.
"""

from dataclasses import dataclass, replace
from random import Random
from typing import Self

from games.engine.events import SPECTATOR, Event, Mover, Viewer
from games.engine.game import Game
from games.engine.leaks import describe_events
from games.engine.phrases import Phrase
from games.engine.random_play import Transition, is_in_phase
from games.engine.requirements import Nonconforming, Rule, require
from games.engine.ruleset import IllegalMove, Step
from games.engine.values import Value

Outcome = Game | Phrase
"""The game after a move, or the sentence that refused it."""


def check_quiet(transition: Transition, viewer: Viewer) -> None:
    before, after = transition.before, transition.after
    if (
        viewer == transition.seat
        or _list_heard_events(after, viewer)
        or not transition.stays_in_phase
    ):
        return
    require(
        before.view(viewer) == after.view(viewer)
        and (viewer in before.todo) == (viewer in after.todo),
        Rule.QUIET,
        f"viewer {viewer} can tell that seat {transition.seat} moved in {transition.phase.key}",
    )


@dataclass(frozen=True)
class Twins:
    game: Game
    twin: Game
    viewer: Viewer

    @classmethod
    def redrawn(cls, game: Game, viewer: Viewer, random: Random) -> Self:
        state = game.ruleset.redraw(game.state, viewer, random)
        return cls(game, replace(game, step=Step(state)), viewer)

    @property
    def differ(self) -> bool:
        return bool(self.game.state != self.twin.state)

    def check_sight(self) -> None:
        game, twin, viewer = self.game, self.twin, self.viewer
        self._require(game.view(viewer) == twin.view(viewer), Rule.SAME_VIEW)
        self._require(game.list_rooms(viewer) == twin.list_rooms(viewer), Rule.SAME_VIEW)
        self._require(game.phase == twin.phase, Rule.SAME_PHASE)
        self._require((viewer in game.todo) == (viewer in twin.todo), Rule.SAME_TODO)
        self._require(game.view(SPECTATOR) == twin.view(SPECTATOR), Rule.SPECTATOR)

    def check_own_move(self, seat: int, move: Value) -> None:
        here, there = _attempt(self.game, seat, move), _attempt(self.twin, seat, move)
        self._require(_find_refusal(here) == _find_refusal(there), Rule.SAME_REFUSALS, move)
        self._check_events(here, there, move)

    def check_others_move(self, transition: Transition, random: Random) -> None:
        seat, move, here = transition.seat, transition.move, transition.after
        if seat is None or move is None or seat == self.viewer:
            return
        self._check_events(here, _attempt(self.twin, seat, move), move)
        if (another := self.twin.ruleset.random_move(self.twin.view(seat), random)) is not None:
            self._check_events(here, _attempt(self.twin, seat, another), move, another)

    def _check_events(self, here: Outcome, there: Outcome, *moves: Value) -> None:
        phase, viewer = self.game.phase, self.viewer
        if phase is None or isinstance(here, Phrase) or isinstance(there, Phrase):
            return
        stays_in_phase = is_in_phase(here, phase) and is_in_phase(there, phase)
        is_alike = stays_in_phase and here.view(viewer) == there.view(viewer)
        if is_alike and _list_heard_events(here, viewer) != _list_heard_events(there, viewer):
            raise Nonconforming(
                Rule.SAME_EVENTS,
                f"in {phase.key}, viewer {viewer} has the same view in two games, but is told "
                f"{describe_events(here, viewer)} on {moves[0]!r} in one and "
                f"{describe_events(there, viewer)} on {moves[-1]!r} in the other",
            )

    def _require(self, holds: bool, rule: Rule, move: Value | None = None) -> None:
        when = f"in {self.game.phase.key}" if self.game.phase else "after the end"
        evidence = f"a difference {when}, with the game redrawn for viewer {self.viewer}"
        require(holds, rule, evidence if move is None else f"{evidence}, on {move!r}")


def _attempt(game: Game, seat: Mover, move: Value) -> Outcome:
    try:
        return game.act(seat, move)
    except IllegalMove as refusal:
        return refusal.sentence


def _find_refusal(outcome: Outcome) -> Phrase | None:
    return outcome if isinstance(outcome, Phrase) else None


def _list_heard_events(game: Game, viewer: Viewer) -> list[Event]:
    return [event for event in game.step.told if event.reaches(viewer)]
