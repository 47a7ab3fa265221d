"""The answer to a dealer's look. It has no address, so it cannot be seen again unlogged."""

from django.http import HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from accounts.requests import MemberRequest
from games.desk import looking
from games.tables import faults, plugins
from games.tables.sight import Sight
from games.talk import reading


def look(request: MemberRequest, sight: Sight, reason: str, diaries: bool) -> HttpResponse:
    table = sight.table
    seen = looking.look(request.user, table.pk, reason, diaries=diaries)
    with faults.contained(table.pk):
        half = plugins.web_half(table.ruleset)
        inner = {"sight": sight, "view": seen.view, **half.dealer(seen.view)}
        hands = render_to_string(half.templates("dealer"), inner)
    context = {
        "table": table,
        "hands": hands,
        "diaries": [(place.user, reading.diary_of(place)) for place in seen.diarists],
    }
    return render(request, "desk/look.html", context)
