"""Formats: a hosted game's options, kept to be used again. A table takes its own copy of one."""

import json
from dataclasses import dataclass

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Someone, User
from games.engine.malformed import is_too_deep
from games.engine.ruleset import AnyRuleset
from games.engine.values import Json
from games.exceptions import Conflict, Illegal, NotFound
from games.locking import Lock, lock_rows
from games.tables.actions.opening import check_options
from games.tables.models import SavedFormat
from games.tables.rendering.sentences import TextRenderer

MAX_FORMATS = 50
MAX_FILE_KB = 1024
FILE_KIND, FILE_VERSION = "bluffhouse format", 1


@dataclass(frozen=True)
class KnownFormat:
    key: str
    game: str
    title: str
    options: Json
    is_own: bool
    """Otherwise it comes with the game, and can only be copied."""


def list_formats(user: Someone, ruleset: AnyRuleset) -> list[KnownFormat]:
    """The game's own, and then the member's. Nobody sees another member's."""
    shipped = [
        KnownFormat(key, ruleset.slug, _say_title(ruleset, each.as_json()), each.as_json(), False)
        for key, each in ruleset.formats.items()
    ]
    saved = SavedFormat.objects.filter(owner=user.pk, game=ruleset.slug).order_by("title", "pk")
    return [*shipped, *map(_describe_saved, saved)] if user.is_authenticated else shipped


def get_format(user: Someone, ruleset: AnyRuleset, key: str) -> KnownFormat:
    for known in list_formats(user, ruleset):
        if known.key == key:
            return known
    raise NotFound(_("There is no such format, or it is another member’s."))


@transaction.atomic
def save_format(user: User, ruleset: AnyRuleset, options: Json, key: str = "") -> KnownFormat:
    """A new one or, given the key of one of the member's own, in its place."""
    if not ruleset.has_host:
        raise Illegal(_("Only a hosted game has formats."), "not_hosted")
    checked = check_options(ruleset, options).as_json()
    # The member's own lock, so that saving two at once cannot pass the limit.
    lock_rows(Lock.MEMBER, User.objects.filter(pk=user.pk)).get()
    if key:
        saved = SavedFormat.objects.get(pk=_get_own(user, ruleset, key).key)
    elif SavedFormat.objects.filter(owner=user).count() >= MAX_FORMATS:
        raise Conflict(
            _("A member may keep %d formats. Delete one first.") % MAX_FORMATS, "too_many_formats"
        )
    else:
        saved = SavedFormat(owner=user, game=ruleset.slug)
    saved.title, saved.options = _say_title(ruleset, checked), checked
    saved.saved_at = timezone.now()
    saved.save()
    return _describe_saved(saved)


def delete_format(user: User, ruleset: AnyRuleset, key: str) -> None:
    SavedFormat.objects.filter(pk=_get_own(user, ruleset, key).key).delete()


def export_format(known: KnownFormat) -> bytes:
    file = {"kind": FILE_KIND, "version": FILE_VERSION, "game": known.game, "format": known.options}
    return json.dumps(file, ensure_ascii=False, indent=1).encode() + b"\n"


def import_format(user: User, ruleset: AnyRuleset, content: bytes) -> KnownFormat:
    """Importing the same file again gives the format that it made the first time."""
    options = check_options(ruleset, _read_file(ruleset, content)).as_json()
    own = (known for known in list_formats(user, ruleset) if known.is_own)
    same = next((known for known in own if known.options == options), None)
    return same or save_format(user, ruleset, options)


def _read_file(ruleset: AnyRuleset, content: bytes) -> Json:
    if len(content) > MAX_FILE_KB * 1024:
        raise Illegal(
            _("That file is too large: a format has at most %d kB.") % MAX_FILE_KB, "file"
        )
    try:
        file = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise Illegal(_("That file is not a format, or is damaged: %s.") % error, "file") from error
    is_format = isinstance(file, dict) and file.get("kind") == FILE_KIND and not is_too_deep(file)
    if not (is_format and isinstance(options := file.get("format"), dict)):
        raise Illegal(_("That file is not a format. Export one from its page."), "file")
    if not isinstance(version := file.get("version"), int | float) or version < FILE_VERSION:
        raise Illegal(
            _("That file is damaged: its “version” must be a whole number from 1."), "file"
        )
    if version != FILE_VERSION:
        raise Illegal(_("That format is from a later Bluffhouse. Upgrade this one first."), "file")
    if file.get("game") != ruleset.slug:
        raise Illegal(_("That format is for another game."), "file")
    return options


def _get_own(user: User, ruleset: AnyRuleset, key: str) -> KnownFormat:
    if not (known := get_format(user, ruleset, key)).is_own:
        raise Conflict(_("This format comes with the site. Copy it, and change that."), "shipped")
    return known


def _describe_saved(saved: SavedFormat) -> KnownFormat:
    return KnownFormat(saved.pk, saved.game, saved.title, saved.options, True)


def _say_title(ruleset: AnyRuleset, options: Json) -> str:
    return TextRenderer().say(ruleset.title_for(ruleset.read_options(options)))
