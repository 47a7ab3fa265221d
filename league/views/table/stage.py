"""The felt and the game's own parts of a table page, which goes on if its plugin fails."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from django.http import HttpRequest, QueryDict
from django.template.loader import get_template, render_to_string
from django.utils.functional import cached_property
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.engine.phrases import Phrase
from games.engine.ruleset import IllegalMove
from games.exceptions import ActionError, Conflict, Illegal
from games.tables import faults, plugins
from games.tables.rendering import faces
from games.tables.rendering.sentences import TextRenderer
from games.tables.sight import VisibleTable
from games.tables.sitters import Sitter
from games.tables.web_half import Preview, SeatMark, WebHalf
from league.views.table import crowd


class Stage:
    """What lies on the felt is drawn at once, and each other part when it is first asked for."""

    def __init__(
        self,
        request: HttpRequest,
        sight: VisibleTable,
        half: WebHalf,
        typed: QueryDict,
        preview: Preview | None,
        in_full: bool,
        watching: crowd.Watching | None = None,
    ) -> None:
        self.request, self.sight, self.half = request, sight, half
        self.scene, self.watching = half.scene(sight, typed), watching
        if watching:
            self.scene = crowd.add_controls(sight, self.scene, watching, typed)
        self.context = {"sight": sight, "view": sight.view, "typed": typed, "preview": preview}
        self.context |= {"scene": self.scene, "voice": make_voice(sight), **self.scene.context}
        self.centre = self._render(half.templates("centre"))
        self.at_seats = self._render_at_seats()
        if in_full:  # So that the page can say that the game cannot be shown.
            self.play = self._render(half.templates("play"))

    @cached_property
    def play(self) -> str:
        with self._do_without(pause=self.sight.is_still_in):
            return self._render(self.half.templates("play"))
        return ""

    @cached_property
    def study(self) -> str:
        with self._do_without():
            return self._render(self.half.templates("study"))
        return ""

    @cached_property
    def confessional(self) -> str:
        if self.scene.confessional_template:
            with self._do_without():
                return self._render([self.scene.confessional_template])
        return ""

    @cached_property
    def outcomes(self) -> str:
        with self._do_without():
            return crowd.render_outcomes(self.sight, self.scene, self.watching)
        return ""

    @cached_property
    def guidance(self) -> Phrase | None:
        with self._do_without():
            return _get_guidance(self.sight)
        return None

    def _render_at_seats(self) -> list[str]:
        if not self.scene.seat_template:
            return []
        template = get_template(self.scene.seat_template)
        return [
            template.render({**self.context, "seat": seat, "mark": mark})
            for seat, mark in enumerate(self.scene.marks)
        ]

    def _render(self, templates: list[str]) -> str:
        return render_to_string(templates, self.context, self.request)

    @contextmanager
    def _do_without(self, pause: bool = False) -> Iterator[None]:
        with suppress(faults.Broken), faults.contain_faults(self.sight.table.pk, pause=pause):
            yield


def make_voice(sight: VisibleTable) -> str:
    """For the key of a cached fragment: all that its words depend on, besides what it shows."""
    return repr((get_language(), [(each.seat, each.name) for each in sight.sitters]))


def find_web_half(sight: VisibleTable) -> WebHalf | None:
    ruleset = plugins.find_working(sight.table)
    return plugins.get_web_half(ruleset) if ruleset and sight.view is not None else None


def build_stage(
    request: HttpRequest,
    sight: VisibleTable,
    typed: QueryDict,
    preview: Preview | None,
    in_full: bool,
    watching: crowd.Watching | None = None,
) -> Stage | None:
    if typed:
        # What was typed may be what breaks the page, and that must not stop the clock.
        with suppress(Illegal, Conflict), read_plugin_form(sight) as half:
            return Stage(request, sight, half, typed, preview, in_full, watching)
    with suppress(faults.Broken), faults.contain_faults(sight.table.pk, pause=sight.is_still_in):
        if found := find_web_half(sight):
            return Stage(request, sight, found, QueryDict(), None, in_full, watching)
    return None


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
    name: tuple[str, str]
    """The start that it shares with another's, and the rest."""

    @cached_property
    def plate(self) -> str:
        """Differs whenever anything at the seat does, but for its controls."""
        return repr((self.sitter, self.mark, self.is_mine, self.name))


def arrange_seats(sight: VisibleTable, stage: Stage | None) -> list[Chair]:
    """The chairs in the order of play, ending with the viewer's."""
    seats = sight.table.seats
    sitters = dict(enumerate(sight.players))
    names = {seat: sitter.bare_name for seat, sitter in sitters.items()}
    marks = dict(enumerate(stage.scene.marks if stage else ()))
    controls = dict(enumerate(stage.at_seats if stage else ()))
    mine = next((seat for seat in sitters if sitters[seat] is sight.own_sitter), None)
    first = 0 if mine is None else mine + 1
    return [
        Chair(
            seat,
            sitters.get(seat),
            marks.get(seat, SeatMark()),
            controls.get(seat, ""),
            seat == mine,
            faces.split_name(names.get(seat, ""), names.values()),
        )
        for seat in ((first + step) % seats for step in range(seats))
    ]
