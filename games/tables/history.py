"""A finished game, phase by phase. It shows nothing that the game's open record does not."""

from dataclasses import dataclass
from typing import Any

from games.engine.events import DEALER, Event
from games.engine.game import Game
from games.engine.random_play import is_in_phase
from games.engine.ruleset import Phase
from games.tables.record import record_of
from games.tables.sight import Sight


@dataclass(frozen=True)
class PastPhase:
    phase: Phase
    view: Any
    """The dealer's, just before the step that closed the phase."""
    view_after: Any
    events: tuple[Event, ...]


def past_phases(sight: Sight) -> list[PastPhase]:
    """Refuses, as the record does, until the game has finished."""
    record = record_of(sight)
    secret, seats = bytes.fromhex(record.secret), len(record.players)
    game = Game.deal(sight.table.ruleset, secret, seats, record.options)
    past, events = [], game.step.events
    for played in record.inputs:
        before, game = game, game.replay([played])
        events = (*events, *game.step.events)
        if before.phase and not is_in_phase(game, before.phase):
            past.append(PastPhase(before.phase, before.view(DEALER), game.view(DEALER), events))
            events = ()
    return past
