"""A host's tool: a form of the game's own, on a page of its own, that makes moves."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from accounts.middleware import MemberRequest
from games.exceptions import ActionError, Forbidden
from games.tables import access
from games.tables.actions import play
from league.common import rates
from league.submissions.middleware import make_idempotency_key
from league.views.table.stage import read_plugin_form

MAX_CONFIRMATION_LENGTH = 200


@login_required
def tool(request: MemberRequest, table_id: str, name: str) -> HttpResponse:
    sight = access.get_visible_table(request.user, table_id)
    if not sight.is_host:
        raise Forbidden(_("Only the host can do that."), "not_host")
    posted = request.POST if request.method == "POST" else None
    if sight.table.phase is None and posted is None:  # As after Back, once the game is finished.
        return redirect(sight.table)
    with read_plugin_form(sight) as half:
        page = half.tool(sight, name, request.GET, posted)
    if page is None:
        raise Http404
    problem, status = "", 200
    if page.result is not None:
        try:
            rates.count_request(f"member {request.user.pk}")
            phase, key = request.POST.get("phase", ""), make_idempotency_key(request.POST)
            known = sight.event_count()
            locked = play.submit_moves(request.user, table_id, phase, page.result, key)
            if locked and locked.table.phase and locked.table.phase.key == phase:
                # The table would not show what was dealt or drawn, so say what its log says.
                said = " ".join(event.text for event in sight.events(known))
                messages.success(request, Truncator(said).chars(MAX_CONFIRMATION_LENGTH))
            return redirect(sight.table)
        except ActionError as refusal:
            problem, status = str(refusal), refusal.status
    context = {"sight": sight, "page": page, "problem": problem, **page.context}
    return render(request, "table/tool.html", context, status=status)
