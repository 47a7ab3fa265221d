"""Looking back over a game: the coach's review, and its record as a file."""

from random import Random

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.exceptions import Conflict, Forbidden
from games.tables import access, faults
from games.tables.history import build_record
from league.views.table.stage import find_web_half


@require_safe
@login_required
def coach(request: HttpRequest, table_id: str) -> HttpResponse:
    sight = access.get_visible_table(request.user, table_id)
    if sight.seat is None:
        raise Forbidden(
            _("The coach reviews your own games, and you have no seat in this one."), "not_seated"
        )
    if not sight.may_be_coached:
        raise Conflict(
            _("The coach helps during practice, and after any other game has ended."),
            "not_finished",
        )
    with faults.contain_faults(table_id, pause=False):
        half = find_web_half(sight)
        if half is None or (game_coach := sight.table.ruleset.coach) is None:
            raise Conflict(_("This game has no coach."), "no_coach")
        # Seeded, so that a reload shows the same figures.
        review = game_coach.review(sight.view, Random(table_id))
        inner = {"sight": sight, "view": sight.view, "review": review}
        inner |= half.coaching(sight, review, request.GET)
        lesson = render_to_string(half.templates("coach"), inner, request)
    context = {"sight": sight, "table": sight.table, "lesson": lesson}
    return render(request, "table/coach.html", context)


@require_safe
def download_record(request: HttpRequest, table_id: str) -> HttpResponse:
    record = build_record(access.get_visible_table(request.user, table_id))
    name = f"bluffhouse-{record.id}.json"
    return HttpResponse(
        record.model_dump_json(indent=1),
        content_type="application/json",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )
