"""The felt and the game's own parts of a table page, which goes on if its plugin fails."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, QueryDict
from django.template.loader import get_template, render_to_string
from django.utils.translation import gettext as _

from games.engine.phrases import Phrase
from games.engine.ruleset import IllegalMove
from games.exceptions import ActionError, Conflict, Illegal
from games.tables import faults, plugins
from games.tables.rendering.sentences import TextRenderer
from games.tables.sight import VisibleTable
from games.tables.sitters import Sitter
from games.tables.web_half import Preview, Scene, SeatMark, WebHalf


@dataclass(frozen=True)
class Stage:
    scene: Scene
    centre: str
    play: str
    study: str
    guidance: Phrase | None
    at_seats: Sequence[str]
    confessional: str


def find_web_half(sight: VisibleTable) -> WebHalf | None:
    ruleset = plugins.list_working().get((sight.table.game, sight.table.version))
    return plugins.get_web_half(ruleset) if ruleset and sight.view is not None else None


def build_stage(
    request: HttpRequest, sight: VisibleTable, typed: QueryDict, preview: Preview | None
) -> Stage | None:
    if typed:
        # What was typed may be what breaks the page, and that must not stop the clock.
        with suppress(Illegal, Conflict), read_plugin_form(sight) as half:
            return _render_stage(request, sight, half, typed, preview)
    with suppress(faults.Broken), faults.contain_faults(sight.table.pk, pause=sight.is_still_in):
        if found := find_web_half(sight):
            return _render_stage(request, sight, found, QueryDict(), None)
    return None


def _render_stage(
    request: HttpRequest,
    sight: VisibleTable,
    half: WebHalf,
    typed: QueryDict,
    preview: Preview | None,
) -> Stage:
    scene = half.scene(sight, typed)
    context = {"sight": sight, "view": sight.view, "typed": typed, "preview": preview}
    context |= scene.context

    def render(part: str) -> str:
        return render_to_string(half.templates(part), context, request)

    centre, play, at_seats = render("centre"), render("play"), _render_at_seats(scene, context)
    study, confessional, guidance = "", "", None
    # A player can move without these.
    with suppress(faults.Broken), faults.contain_faults(sight.table.pk, pause=False):
        study = render("study")
        if scene.confessional_template:
            confessional = render_to_string(scene.confessional_template, context, request)
        guidance = _get_guidance(sight)
    return Stage(scene, centre, play, study, guidance, at_seats, confessional)


def _render_at_seats(scene: Scene, context: dict[str, Any]) -> list[str]:
    if not scene.seat_template:
        return []
    template = get_template(scene.seat_template)
    return [
        template.render({**context, "seat": seat, "mark": mark})
        for seat, mark in enumerate(scene.marks)
    ]


def _get_guidance(sight: VisibleTable) -> Phrase | None:
    table = sight.table
    if not (table.is_practice and table.phase and sight.is_still_in):
        return None
    return table.ruleset.guidance(sight.view) or table.phase.task


@contextmanager
def read_plugin_form(sight: VisibleTable) -> Iterator[WebHalf]:
    """Gives the web half, and turns what it makes of a bad form into a refusal."""
    half = find_web_half(sight)
    if half is None:
        raise Conflict(_("No move can be made at this table now."), "not_in_play")
    try:
        yield half
    except IllegalMove as illegal:
        raise Illegal(
            TextRenderer(sight.sitters).say(illegal.sentence), "illegal_move"
        ) from illegal
    except (ActionError, *faults.DATABASE_ERRORS):
        raise
    except Exception as error:
        raise faults.refuse_form(error) from None


@dataclass(frozen=True)
class Chair:
    seat: int
    sitter: Sitter | None
    mark: SeatMark
    controls: str
    is_mine: bool


def arrange_seats(sight: VisibleTable, stage: Stage | None) -> list[Chair]:
    """The chairs in the order of play, ending with the viewer's."""
    seats = sight.table.seats
    sitters = dict(enumerate(sight.players))
    marks = dict(enumerate(stage.scene.marks if stage else ()))
    controls = dict(enumerate(stage.at_seats if stage else ()))
    number = sight.mine.user.gambler_number if sight.mine and sight.is_seated else None
    mine = next((seat for seat in sitters if sitters[seat].gambler_number == number), None)
    first = 0 if mine is None else mine + 1
    return [
        Chair(
            seat,
            sitters.get(seat),
            marks.get(seat, SeatMark()),
            controls.get(seat, ""),
            seat == mine,
        )
        for seat in ((first + step) % seats for step in range(seats))
    ]
