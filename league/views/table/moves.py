"""A player's forms: a move, its preview, Ready, and private notes."""

from contextlib import suppress
from dataclasses import replace

from django.contrib import messages
from django.http import HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from accounts.middleware import MemberRequest
from games.engine.values import Json
from games.exceptions import ActionError, Forbidden, Illegal
from games.tables import access, news, notes
from games.tables.actions import play
from games.tables.locks import LockedTable
from games.tables.rendering.sentences import TextRenderer
from games.tables.sight import VisibleTable
from games.tables.web_half import Preview
from league.common.errors import wants_json
from league.submissions.middleware import idempotent, make_idempotency_key, repeatable
from league.views.table.decorators import table_form
from league.views.table.moments import THE_END
from league.views.table.page import render_table
from league.views.table.stage import read_plugin_form
from league.views.table.table_page import Draft


@idempotent
@table_form("#play")
def move(request: MemberRequest, table_id: str) -> HttpResponse | LockedTable | None:
    form, confirmation, is_read = request.POST, "", False

    def read_moves(locked: LockedTable) -> list[Json]:
        nonlocal confirmation, is_read
        sight = access.get_visible_table(request.user, table_id, locked=locked)
        with read_plugin_form(sight) as half:
            moves, said = half.moves(sight, form), half.confirmation(sight, form)
        confirmation, is_read = TextRenderer(sight.sitters).say(said) if said else "", True
        return moves

    phase, key = form.get("phase", ""), make_idempotency_key(form)
    try:
        locked = play.submit_reading(request.user, table_id, phase, read_moves, key)
    except ActionError as refusal:
        if wants_json(request) or not is_read:
            raise
        # The form may have gone with its phase, so the refusal repeats what it said.
        said = None
        with suppress(ActionError):
            said = _read_back(request, _get_own_table(request, table_id))
        return render_table(request, table_id, Draft(form, str(refusal), refusal.status, said))
    if confirmation:
        messages.success(request, confirmation)
    return locked


@repeatable
@table_form()
def preview(request: MemberRequest, table_id: str) -> HttpResponse:
    sight = _get_own_table(request, table_id)
    if not wants_json(request):
        draft = Draft(request.POST, preview=_read_back(request, sight))
        return render_table(request, table_id, draft)
    try:
        said, lacking = _read_back(request, sight), ""
    except Illegal as illegal:  # A script asks at every tap, so a half-built move is no error.
        said, lacking = None, str(illegal)
    context = {"sight": sight, "preview": said, "lacking": lacking}
    return HttpResponse(render_to_string("table/preview.html", context).strip())


@idempotent
@table_form("#ready")
def ready(request: MemberRequest, table_id: str) -> LockedTable:
    form = request.POST
    return play.set_ready(request.user, table_id, form.get("phase", ""), form.get("ready") == "yes")


@idempotent
@table_form("#study")
def keep_notes(request: MemberRequest, table_id: str) -> LockedTable:
    sight = _get_own_table(request, table_id)
    with read_plugin_form(sight) as half:
        return notes.edit_notes(
            request.user, table_id, lambda mine: half.notes(replace(sight, mine=mine), request.POST)
        )


def _get_own_table(request: MemberRequest, table_id: str) -> VisibleTable:
    sight = access.get_visible_table(request.user, table_id)
    if not (sight.is_seated or sight.is_host):
        raise Forbidden(_("You have no seat at this table."), "not_seated")
    return sight


def _read_back(request: MemberRequest, sight: VisibleTable) -> Preview | None:
    with read_plugin_form(sight) as half:
        return half.preview(sight, request.POST)


@idempotent
@table_form()
def watched(request: MemberRequest, table_id: str) -> None:
    try:
        through = int(request.POST.get("through", ""))
    except ValueError:
        through = 0
    if not 0 < through <= THE_END:
        raise Illegal(_("There is no such moment."), "malformed")
    news.mark_watched(request.user, table_id, through)
