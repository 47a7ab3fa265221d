"""A player's private notes on a game, such as a chart."""

from collections.abc import Callable

from django.utils.translation import gettext as _
from pydantic import ValidationError

from accounts.models import User
from games.engine.malformed import explain_errors
from games.engine.registry import MissingRuleset
from games.engine.values import Value
from games.exceptions import Illegal
from games.tables import revisions
from games.tables.locks import LockedTable, lock_table
from games.tables.models import Occupancy
from games.tables.sight import VisibleTable


def read_notes(sight: VisibleTable) -> Value | None:
    """None if the game has no notes, the viewer never sat here, or the plugin is gone."""
    try:
        kind = sight.table.ruleset.notes_type
    except MissingRuleset:
        return None
    return kind.model_validate(sight.mine.notes or {}) if kind and sight.mine else None


def edit_notes(user: User, table_id: str, change: Callable[[Occupancy], object]) -> LockedTable:
    """`change` gets the notes as they stand under the lock, so no other device's mark is lost."""
    with lock_table(table_id) as locked:
        occupancy, kind = locked.get_occupancy(user), locked.table.ruleset.notes_type
        if kind is None:
            raise Illegal(_("This game has no notes to keep."), "no_notes")
        try:
            occupancy.notes = kind.model_validate(change(occupancy)).as_json()
        except ValidationError as error:
            raise Illegal(
                _("Those notes are malformed: %s") % explain_errors(error.errors()), "malformed"
            ) from error
        occupancy.save(update_fields=["notes"])
        revisions.bump_own_revision(occupancy)
    return locked


# A plugin that follows Liar's Clue's pages of 0.1.0 calls it by this name.
read = read_notes
