"""Working out a table's stored values afresh, from its secret and its inputs."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from games.engine.events import Event, announce
from games.engine.game import Game
from games.engine.phrases import WORDING_ERRORS, Phrase
from games.engine.record import describe_outcome
from games.engine.ruleset import IllegalMove
from games.exceptions import Conflict
from games.tables import damage, history
from games.tables.actions import opening
from games.tables.locks import LockedTable
from games.tables.models import IN_PLAY, LogEntry, Snapshot, Status, Table, store_mover
from games.tables.timing import pauses


def rebuild_game(locked: LockedTable, sentence: Phrase) -> None:
    """The clock, the seats' attendance and the ledger stay as they are."""
    table = locked.table
    if table.status not in (*IN_PLAY, Status.FINISHED) and table.stored_result is None:
        raise Conflict(
            _("Only a game that is in play or has a result can be rebuilt."), "not_in_play"
        )
    if not pauses.is_installed(table):
        raise Conflict(
            _("This table's game is not installed. Install it, then rebuild."), "not_installed"
        )
    game, events = _replay(table)
    game.check()
    if not _is_same_game(table, game):
        raise _make_mismatch()

    Snapshot.objects.filter(table=table).update(state=game.state.as_json())
    table.stored_title = opening.name_table(table.ruleset, table.options)
    table.stored_phase = game.phase.as_json() if game.phase else None
    table.stored_result = game.result.as_json() if game.result and not game.phase else None
    playing = game.phase.playing if game.phase else ()
    for occupancy in locked.seated:
        occupancy.todo, occupancy.is_playing = (
            occupancy.seat in game.todo,
            occupancy.seat in playing,
        )
        occupancy.save(update_fields=["todo", "is_playing"])
    _restore_sentences(table, events)
    locked.publish(announce("rebuilt", sentence))


def _replay(table: Table) -> tuple[Game, list[Event]]:
    secret = bytes.fromhex(Snapshot.objects.get(table=table).secret)
    game = Game.deal(table.ruleset, secret, table.seats, table.options)
    events = [*game.step.events]
    for played in history.list_inputs(table.pk):
        if game.phase is None or game.phase.key != played.phase:
            raise _make_mismatch()
        try:
            game = game.replay([played])
        except IllegalMove:
            raise _make_mismatch() from None
        events += game.step.events
    return game, events


def _is_same_game(table: Table, game: Game) -> bool:
    """Whether the replay ends in the stored phase or result, where that can be read."""
    if table.status in IN_PLAY:
        phase = damage.read_phase(table)
        return game.phase is not None and (phase is None or phase.key == game.phase.key)
    if game.phase or game.result is None:
        return False
    paid = damage.read_result(table.pk, table.stored_result, table.seats)
    return paid is None or describe_outcome(paid) == describe_outcome(game.result)


def _make_mismatch() -> Conflict:
    return Conflict(
        _("Under the installed rules, the moves give another game. Mend the rules, or void it."),
        "replay_differs",
    )


def _restore_sentences(table: Table, events: Sequence[Event]) -> None:
    """Rewrites only unreadable entries, so what the players have read stays as it was."""
    told = [(store_mover(hearer), event) for event in events for hearer in event.hearers]
    entries = LogEntry.objects.filter(table=table, by_rules=True).order_by("pk")
    for entry, (seat, event) in zip(entries, told, strict=False):
        if (entry.seat, entry.kind) != (seat, event.kind):
            return  # From here on a sentence could reach the wrong seat.
        try:
            str(Phrase.model_validate(entry.sentence))
        except WORDING_ERRORS:  # This includes pydantic's ValidationError.
            entry.sentence = event.sentence.model_dump(mode="json", exclude_defaults=True)
            entry.save(update_fields=["sentence"])
