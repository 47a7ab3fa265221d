"""The coach's review of one player's game."""

from random import Random

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.tables import access, faults
from games.tables.refusals import Conflict, Forbidden
from league.pages.staging import web_half_of


@require_safe
@login_required
def coach(request: HttpRequest, table_id: str) -> HttpResponse:
    sight = access.look(request.user, table_id)
    if sight.seat is None:
        raise Forbidden(_("The coach reviews your own games, and you have no seat in this one."))
    if not sight.may_be_coached:
        raise Conflict(_("The coach helps during practice, and after any other game has ended."))
    with faults.contained(table_id):
        half = web_half_of(sight)
        if half is None or (game_coach := sight.table.ruleset.coach) is None:
            raise Conflict(_("This game has no coach."))
        # Seeded, so that a reload shows the same figures.
        review = game_coach.review(sight.view, Random(table_id))
        inner = {"sight": sight, "view": sight.view, "review": review}
        inner |= half.coaching(sight, review, request.GET)
        lesson = render_to_string(half.templates("coach"), inner, request)
    context = {"sight": sight, "table": sight.table, "lesson": lesson}
    return render(request, "table/coach.html", context)
