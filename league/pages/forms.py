"""What every form at a table has in common."""

from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import cast

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.requests import MemberRequest
from games.tables.refusals import Refusal, Unknown
from league import rates
from league.pages.errors import error, wants_json, written_in
from league.pages.table import Draft, table_page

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
                if wants_json(request) or written_in(request):
                    return error(request, 401, _("You are signed out. Sign in and send it again."))
                return redirect_to_login(_way_back(request, table_id))
            try:
                rates.spend(f"member {request.user.pk}")
                return action(cast(MemberRequest, request), table_id) or redirect(table + anchor)
            except Refusal as refusal:
                if wants_json(request):
                    raise
                draft = Draft(request.POST, str(refusal), refusal.status)
                # A guest who came too late can no longer see the table, but is still told why.
                with suppress(Unknown):
                    return table_page(request, table_id, draft)
                raise

        return view

    return decorate


def _way_back(request: HttpRequest, table_id: str) -> str:
    """Without their invitation, a guest would not find a private table again."""
    code = request.POST.get("invitation")
    return reverse("table", args=[table_id], query={"invitation": code} if code else None)


def idempotency_key(form: QueryDict) -> str:
    """For a move or a post, which is stored with its key and so acts once even across a crash."""
    fields = sorted(each for each in form.lists() if each[0] != "csrfmiddlewaretoken")
    return ascii(fields) if form.get("once") else ""
