"""A finished game: its open record, and its phases one by one as that record gives them."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.utils.translation import gettext as _

from games.engine.events import DEALER, Event
from games.engine.game import Game, Played
from games.engine.phrases import Phrase
from games.engine.random_play import is_in_phase
from games.engine.record import Record, Substitution, Told, describe_outcome
from games.engine.ruleset import Phase
from games.exceptions import Conflict
from games.tables import faults
from games.tables.models import Input, LogEntry, Snapshot, read_mover
from games.tables.sight import VisibleTable


@dataclass(frozen=True)
class PastPhase:
    phase: Phase
    view: Any
    """The dealer's view, just before the step that closed the phase."""
    view_after: Any
    events: tuple[Event, ...]
    times: tuple[datetime, ...] = ()
    """When each event happened."""


def past_phases(sight: VisibleTable) -> list[PastPhase]:
    """Refuses, as the record does, until the game has finished."""
    record = build_record(sight)
    secret, seats = bytes.fromhex(record.secret), len(record.players)
    game = Game.deal(sight.table.ruleset, secret, seats, record.options)
    past, events = [], game.step.events
    times = (sight.table.dealt_at or sight.table.created_at,) * len(events)
    made = Input.objects.filter(table=sight.table).order_by("pk").values_list("at", flat=True)
    for played, at in zip(record.inputs, made, strict=True):
        before, game = game, game.replay([played])
        events, times = (*events, *game.step.events), times + (at,) * len(game.step.events)
        if before.phase and not is_in_phase(game, before.phase):
            views = before.view(DEALER), game.view(DEALER)
            past.append(PastPhase(before.phase, *views, events, times))
            events, times = (), ()
    return past


def list_inputs(table_id: str) -> tuple[Played, ...]:
    rows = Input.objects.filter(table=table_id).order_by("pk")
    return tuple(Played(phase=row.phase, seat=read_mover(row.seat), move=row.move) for row in rows)


def build_record(sight: VisibleTable) -> Record:
    table = sight.table
    if sight.is_damaged and table.ended_at:
        raise Conflict(
            _("This game’s stored result is damaged. Ask a dealer to have it rebuilt."), "fault"
        )
    if table.result is None:
        raise Conflict(_("A game's record opens when the game has finished."), "not_finished")
    log = LogEntry.objects.filter(table=table, by_rules=True).order_by("pk")
    with faults.contain_faults(table.pk, pause=False):
        events = [
            Told.of(read_mover(row.seat), row.kind, Phrase.model_validate(row.sentence))
            for row in log
        ]
    return Record(
        id=table.pk,
        game=table.game,
        version=table.version,
        options=table.options,
        players=tuple(player.name for player in sight.players),
        # Whoever left before the deal left no trace, so the first sitters are those dealt in.
        joined=tuple(sitter.name for sitter in sight.sitters[: table.seats]),
        substitutions=tuple(_list_substitutions(sight)),
        fingerprint=table.fingerprint,
        secret=sight.secret,
        inputs=list_inputs(table.pk),
        events=tuple(events),
        state=Snapshot.objects.get(table=table).state or {},
        result=describe_outcome(table.result),
        checksum="",
    ).sealed()


def _list_substitutions(sight: VisibleTable) -> Iterator[Substitution]:
    names: dict[int, str] = {}
    for sitter in sight.sitters:
        assert sitter.seat is not None
        if sitter.seat in names:
            yield Substitution(seat=sitter.seat, leaver=names[sitter.seat], substitute=sitter.name)
        names[sitter.seat] = sitter.name
