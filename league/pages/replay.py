"""A finished game, frame by frame, with every hand open."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from games.tables import access, faults
from games.tables.refusals import Conflict
from league.pages.line_chart import LineChart
from league.pages.placings import placings
from league.pages.staging import web_half_of


def replay(request: HttpRequest, table_id: str) -> HttpResponse:
    sight = access.look(request.user, table_id)
    if sight.table.result is None:
        raise Conflict(_("A game can be replayed once it has finished."))
    with faults.contained(table_id):
        half = web_half_of(sight)
        if half is None:
            raise Conflict(_("This game is not installed now. Its table still shows its log."))
        told = half.replay(sight)
        step = Paginator(told.frames, 1).get_page(request.GET.get("step"))
        inner = {"sight": sight, "view": sight.view, **step[0].context}
        frame = render_to_string(half.templates("frame"), inner, request)
    context = {
        "sight": sight,
        "table": sight.table,
        "replay": told,
        "step": step,
        "frame": frame,
        "chart": LineChart(told.series, step.number),
        "placings": placings(sight),
    }
    return render(request, "table/replay.html", context)
