"""What every form at a table has in common."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import cast

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from accounts.middleware import MemberRequest
from games.exceptions import ActionError, NotFound
from games.tables.locks import LockedTable
from league.common import rates
from league.common.errors import get_posted_text, render_error, wants_json
from league.views.table.page import render_table, wants_update
from league.views.table.table_page import Draft

# It gives its own answer, or the table as it left it, or nothing.
Action = Callable[[MemberRequest, str], HttpResponse | LockedTable | None]
View = Callable[[HttpRequest, str], HttpResponse]


def table_form(anchor: str = "") -> Callable[[Action], View]:
    """Goes back to the table afterwards. A refusal is shown there, with the form as it was."""

    def decorate(action: Action) -> View:
        @wraps(action)
        def view(request: HttpRequest, table_id: str) -> HttpResponse:
            if request.method != "POST":  # A refused form leaves its address in the browser.
                return redirect("table", table_id)
            if not request.user.is_authenticated:
                if wants_json(request) or get_posted_text(request):
                    return render_error(
                        request, 401, _("You are signed out. Sign in and send it again.")
                    )
                return redirect_to_login(_build_return_url(request, table_id))
            try:
                rates.count_request(f"member {request.user.pk}")
                outcome = action(cast(MemberRequest, request), table_id)
            except ActionError as refusal:
                if wants_json(request):
                    raise
                draft = Draft(request.POST, str(refusal), refusal.status)
                # A guest who came too late can no longer see the table, but is still told why.
                with suppress(NotFound):
                    return render_table(request, table_id, draft)
                raise
            return _answer(request, table_id, outcome, anchor)

        return view

    return decorate


def _answer(
    request: HttpRequest, table_id: str, outcome: HttpResponse | LockedTable | None, anchor: str
) -> HttpResponse:
    is_scripted = wants_json(request)
    if isinstance(outcome, HttpResponseRedirect) and is_scripted:
        return HttpResponseClientRedirect(outcome.url)
    if isinstance(outcome, HttpResponse):
        return outcome
    if wants_update(request):
        return render_table(request, table_id, Draft(), outcome)
    if is_scripted:  # More taps follow, and the last one asks for the update.
        return HttpResponse(status=204)
    return redirect(reverse("table", args=[table_id]) + anchor)


def _build_return_url(request: HttpRequest, table_id: str) -> str:
    """Without their invitation, a guest would not find a private table again."""
    code = request.POST.get("invitation")
    return reverse("table", args=[table_id], query={"invitation": code} if code else None)
