"""A player's private notes on a game, such as a chart."""

from collections.abc import Callable

from django.utils.translation import gettext as _
from pydantic import ValidationError

from accounts.models import User
from games.engine.malformed import explain
from games.engine.registry import MissingRuleset
from games.engine.values import Value
from games.tables import faults
from games.tables.locking import locked
from games.tables.models import Occupancy
from games.tables.refusals import Illegal
from games.tables.sight import Sight


def read(sight: Sight) -> Value | None:
    """None if the game has no notes, the viewer never sat here, or the plugin is gone."""
    try:
        kind = sight.table.ruleset.notes_type
    except MissingRuleset:
        return None
    return kind.model_validate(sight.mine.notes or {}) if kind and sight.mine else None


def save(user: User, table_id: str, data: object) -> None:
    with faults.contained(table_id):
        edit(user, table_id, lambda _occupancy: data)


def edit(user: User, table_id: str, change: Callable[[Occupancy], object]) -> None:
    """`change` gets the notes as they stand under the lock, so no other device's mark is lost."""
    with locked(table_id) as held:
        place, kind = held.place_of(user), held.table.ruleset.notes_type
        if kind is None:
            raise Illegal(_("This game has no notes to keep."))
        try:
            place.notes = kind.model_validate(change(place)).as_json()
        except ValidationError as error:
            raise Illegal(_("Those notes are malformed: %s") % explain(error.errors())) from error
        place.revision += 1
        place.save(update_fields=["notes", "revision"])
