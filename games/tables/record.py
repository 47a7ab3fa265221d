"""A finished game in full: enough to replay it with nothing but its ruleset."""

from typing import Literal

from django.utils.translation import gettext as _

from games.engine.game import Played
from games.engine.values import Json, Value
from games.tables.models import Input, Snapshot
from games.tables.refusals import Conflict
from games.tables.sight import Sight


class Record(Value):
    format: Literal[1] = 1
    id: str
    game: str
    version: int
    options: Json
    players: tuple[str, ...]
    secret: str
    inputs: tuple[Played, ...]
    result: Json


def inputs_of(table_id: str) -> tuple[Played, ...]:
    rows = Input.objects.filter(table=table_id).order_by("pk")
    return tuple(Played(phase=row.phase, seat=row.seat, move=row.move) for row in rows)


def record_of(sight: Sight) -> Record:
    table = sight.table
    if table.result is None:
        raise Conflict(_("A game's record opens when the game has finished."))
    return Record(
        id=table.pk,
        game=table.game,
        version=table.version,
        options=table.options,
        players=tuple(player.name for player in sight.players),
        secret=Snapshot.objects.get(table=table).secret,
        inputs=inputs_of(table.pk),
        result=table.result.model_dump(mode="json", exclude={"statistics"}),
    )
