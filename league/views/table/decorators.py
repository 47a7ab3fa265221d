"""What every form at a table has in common."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import cast

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.middleware import MemberRequest
from games.exceptions import ActionError, NotFound
from league.common import rates
from league.common.errors import get_posted_text, render_error, wants_json
from league.views.table.page import Draft, render_table

Action = Callable[[MemberRequest, str], HttpResponse | None]
View = Callable[[HttpRequest, str], HttpResponse]


def table_form(anchor: str = "") -> Callable[[Action], View]:
    """Goes back to the table afterwards. A refusal is shown there, with the form as it was."""

    def decorate(action: Action) -> View:
        @wraps(action)
        def view(request: HttpRequest, table_id: str) -> HttpResponse:
            table = reverse("table", args=[table_id])
            if request.method != "POST":  # A refused form leaves its address in the browser.
                return redirect(table)
            if not request.user.is_authenticated:
                if wants_json(request) or get_posted_text(request):
                    return render_error(
                        request, 401, _("You are signed out. Sign in and send it again.")
                    )
                return redirect_to_login(_build_return_url(request, table_id))
            try:
                rates.count_request(f"member {request.user.pk}")
                return action(cast(MemberRequest, request), table_id) or redirect(table + anchor)
            except ActionError as refusal:
                if wants_json(request):
                    raise
                draft = Draft(request.POST, str(refusal), refusal.status)
                # A guest who came too late can no longer see the table, but is still told why.
                with suppress(NotFound):
                    return render_table(request, table_id, draft)
                raise

        return view

    return decorate


def _build_return_url(request: HttpRequest, table_id: str) -> str:
    """Without their invitation, a guest would not find a private table again."""
    code = request.POST.get("invitation")
    return reverse("table", args=[table_id], query={"invitation": code} if code else None)
