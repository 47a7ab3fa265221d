"""A step in the making: the state so far, and what has been told."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from games.engine.chance import Chance, Stream
from games.engine.events import CHOSEN, DRAWN, HOST, Event, announce, whisper
from games.engine.phrases import Phrase, phrase
from games.engine.ruleset import IllegalMove, Step
from games.rulesets.hosted.state import Draw, Entry, State

LOG_LENGTH = 20


@dataclass
class Draft:
    state: State
    chance: Chance
    events: list[Event] = field(default_factory=list)
    remarks: list[Event] = field(default_factory=list)
    met: tuple[int, ...] = ()
    missed: tuple[int, ...] = ()
    clears_ready: tuple[int, ...] = ()

    def to_step(self) -> Step[State]:
        events, remarks = tuple(self.events), tuple(self.remarks)
        return Step(self.state, events, self.met, self.missed, remarks, self.clears_ready)

    def change(self, **changes: Any) -> None:
        self.state = self.state.but(**changes)

    def change_holding(self, seat: int, **changes: Any) -> None:
        holdings = [*self.state.holdings]
        holdings[seat] = holdings[seat].but(**changes)
        self.change(holdings=tuple(holdings))

    def tell(self, seats: Iterable[int] | None, kind: str, sentence: Phrase) -> None:
        """Those seats and the host or, given None, everyone."""
        if seats is None:
            self.events.append(announce(kind, sentence))
        else:
            self.events.append(Event(kind=kind, sentence=sentence, audience=(*seats, HOST)))

    def whisper(self, seat: int, kind: str, sentence: Phrase) -> None:
        """That seat alone, where the host has one line for many seats."""
        self.events.append(whisper(seat, kind, sentence))

    def log(self, seat: int, **entry: Any) -> None:
        log = (*self.state.holdings[seat].log, Entry(phase=self.state.number, **entry))
        self.change_holding(seat, log=log[-LOG_LENGTH:])

    def open_stream(self) -> Stream:
        """For the next draw, which must then be recorded: only that moves the stream on."""
        return self.chance(f"draw {len(self.state.draws)}")

    def record_draw(self, sentence: Phrase, **fields: Any) -> None:
        draw = Draw(phase=self.state.number, **fields)
        self.change(draws=(*self.state.draws, draw))
        self.tell(None if draw.public else (), CHOSEN if draw.chosen else DRAWN, sentence)

    def require_seats(self, seats: Iterable[int] | None) -> tuple[int, ...]:
        """None stands for all who are still in."""
        named = self.state.still_in if seats is None else tuple(seats)
        if seats is None and not named:
            raise IllegalMove(phrase("Nobody is still in, so name the seats."))
        if any(seat not in self.state.seats for seat in named):
            last = len(self.state.seats) - 1
            raise IllegalMove(phrase("This table’s seats run from 0 to {last}.", last=last))
        return named
