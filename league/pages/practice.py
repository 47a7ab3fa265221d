"""Beginning a practice game, and giving one up."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.requests import MemberRequest
from games.tables import plugins, practice
from games.tables.levels import Level
from league import rates
from league.pages.forms import table_form


@login_required
def begin(request: MemberRequest, game: str) -> HttpResponse:
    ruleset = plugins.playable().get(game)
    if ruleset is None:
        raise Http404
    if request.method != "POST":  # As after signing in on the way here.
        return redirect("home")
    rates.spend(f"member {request.user.pk}")
    return redirect(practice.begin(request.user, ruleset, request.POST.get("level", Level.WEAK)))


@table_form()
def abandon(request: MemberRequest, table_id: str) -> HttpResponse:
    practice.abandon(request.user, table_id)
    messages.success(request, _("The practice game is abandoned."))
    return redirect("home")
