"""A player's forms: a move, a look at it before sending, Ready, and private notes."""

from contextlib import suppress
from dataclasses import replace

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts.requests import MemberRequest
from games.tables import access, notes, play
from games.tables.refusals import Forbidden, Illegal, Refusal
from games.tables.sight import Sight
from games.tables.speech import TextVoice
from games.tables.web_half import Preview
from league.pages.errors import wants_json
from league.pages.forms import idempotency_key, table_form
from league.pages.staging import reading_a_form
from league.pages.table import Draft, table_page
from league.submissions.middleware import repeatable


@table_form("#play")
def move(request: MemberRequest, table_id: str) -> HttpResponse | None:
    form, sight = request.POST, _own_sight(request, table_id)
    with reading_a_form(sight) as half:
        moves, confirmation = half.moves(sight, form), half.confirmation(sight, form)
    try:
        play.move(request.user, table_id, form.get("phase", ""), moves, idempotency_key(form))
    except Refusal as refusal:
        if wants_json(request):
            raise
        # The form may have gone with its phase, so the refusal repeats what it said.
        said = None
        with suppress(Illegal):
            said = _read_back(request, sight)
        return table_page(request, table_id, Draft(form, str(refusal), refusal.status, said))
    if confirmation:
        messages.success(request, TextVoice(sight.sitters).say(confirmation))
    return None


@repeatable
@table_form()
def preview(request: MemberRequest, table_id: str) -> HttpResponse:
    sight = _own_sight(request, table_id)
    if not wants_json(request):
        draft = Draft(request.POST, preview=_read_back(request, sight))
        return table_page(request, table_id, draft)
    try:
        said, lacking = _read_back(request, sight), ""
    except Illegal as illegal:  # A script asks at every tap, so a half-built move is no error.
        said, lacking = None, str(illegal)
    context = {"sight": sight, "preview": said, "lacking": lacking}
    return render(request, "table/preview.html", context)


@table_form("#ready")
def ready(request: MemberRequest, table_id: str) -> None:
    form = request.POST
    play.set_ready(request.user, table_id, form.get("phase", ""), form.get("ready") == "yes")


@table_form("#study")
def keep_notes(request: MemberRequest, table_id: str) -> None:
    sight = _own_sight(request, table_id)
    with reading_a_form(sight) as half:
        notes.edit(
            request.user, table_id, lambda mine: half.notes(replace(sight, mine=mine), request.POST)
        )


def _own_sight(request: MemberRequest, table_id: str) -> Sight:
    sight = access.look(request.user, table_id)
    if not sight.is_seated:
        raise Forbidden(_("You have no seat at this table."))
    return sight


def _read_back(request: MemberRequest, sight: Sight) -> Preview | None:
    with reading_a_form(sight) as half:
        return half.preview(sight, request.POST)
