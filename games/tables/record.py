"""A finished game's record, from what the table stored during play. It needs no plugin."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from games.engine.game import Played
from games.engine.phrases import Phrase
from games.engine.record import Record, Substitution, Told, outcome
from games.tables.models import Input, LogEntry, Snapshot
from games.tables.refusals import Conflict
from games.tables.sight import Sight


def inputs_of(table_id: str) -> tuple[Played, ...]:
    rows = Input.objects.filter(table=table_id).order_by("pk")
    return tuple(Played(phase=row.phase, seat=row.seat, move=row.move) for row in rows)


def record_of(sight: Sight) -> Record:
    table = sight.table
    if table.result is None:
        raise Conflict(_("A game's record opens when the game has finished."))
    log = LogEntry.objects.filter(table=table, by_rules=True).order_by("pk")
    return Record(
        id=table.pk,
        game=table.game,
        version=table.version,
        options=table.options,
        players=tuple(player.name for player in sight.players),
        # Whoever left before the deal left no trace, so the first sitters are those dealt in.
        joined=tuple(sitter.name for sitter in sight.sitters[: table.seats]),
        substitutions=tuple(_substitutions(sight)),
        fingerprint=table.fingerprint,
        secret=sight.secret,
        inputs=inputs_of(table.pk),
        events=tuple(
            Told.of(entry.seat, entry.kind, Phrase.model_validate(entry.sentence)) for entry in log
        ),
        state=Snapshot.objects.get(table=table).state or {},
        result=outcome(table.result),
        checksum="",
    ).sealed()


def _substitutions(sight: Sight) -> Iterator[Substitution]:
    names: dict[int, str] = {}
    for sitter in sight.sitters:
        assert sitter.seat is not None
        if sitter.seat in names:
            yield Substitution(seat=sitter.seat, leaver=names[sitter.seat], substitute=sitter.name)
        names[sitter.seat] = sitter.name
