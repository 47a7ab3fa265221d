"""The game's own parts of a table page. If its plugin fails, the page goes on without them."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from django.http import HttpRequest, QueryDict
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from games.engine.phrases import Phrase
from games.engine.ruleset import IllegalMove
from games.tables import faults, plugins
from games.tables.refusals import Conflict, Illegal
from games.tables.sight import Sight
from games.tables.speech import TextVoice
from games.tables.web_half import Preview, Scene, WebHalf


@dataclass(frozen=True)
class Stage:
    scene: Scene
    centre: str
    play: str
    study: str
    guidance: Phrase | None


def web_half_of(sight: Sight) -> WebHalf | None:
    ruleset = plugins.whole().get((sight.table.game, sight.table.version))
    return plugins.web_half(ruleset) if ruleset and sight.view is not None else None


def stage(
    request: HttpRequest, sight: Sight, typed: QueryDict, preview: Preview | None
) -> Stage | None:
    with suppress(faults.Broken), faults.contained(sight.table.pk):
        if half := web_half_of(sight):
            scene = half.scene(sight, typed)
            context = {"sight": sight, "view": sight.view, "typed": typed, "preview": preview}
            centre, play, study = (
                render_to_string(half.templates(part), {**context, **scene.context}, request)
                for part in ("centre", "play", "study")
            )
            return Stage(scene, centre, play, study, _guidance(sight))
    return None


def _guidance(sight: Sight) -> Phrase | None:
    table = sight.table
    if not (table.is_practice and table.phase and sight.is_still_in):
        return None
    return table.ruleset.guidance(sight.view) or table.phase.task


@contextmanager
def reading_a_form(sight: Sight) -> Iterator[WebHalf]:
    """Gives the web half, and turns what it makes of a bad form into a refusal."""
    with faults.contained(sight.table.pk):
        half = web_half_of(sight)
        if half is None:
            raise Conflict(_("No move can be made at this table now."))
        try:
            yield half
        except IllegalMove as illegal:
            raise Illegal(TextVoice(sight.sitters).say(illegal.sentence)) from illegal
        # Not a fault, or anyone could stop a table's clock by sending a broken form.
        except (LookupError, ValueError) as error:
            raise Illegal(_("That form was malformed. Reload the page, and try again.")) from error
