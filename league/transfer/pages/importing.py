"""The desk's pages for past results and the roster: send, preview, confirm."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from accounts.requests import MemberRequest
from league.desk.access import dealers_only
from league.pages.paging import page_of
from league.transfer.importing import enrolment, imports, results, roster
from league.transfer.importing.problems import BadFile
from league.transfer.models import Import
from league.transfer.pages.forms import ResultsForm, SourceForm

MOST_PREVIEWED = 500


@dealers_only
def import_results(request: MemberRequest) -> HttpResponse:
    form = ResultsForm(request)
    past = Import.objects.select_related("dealer").order_by("-pk")
    context: dict[str, Any] = {"form": form, "page": page_of(request, past)}
    try:
        if form.is_valid():
            source = form.source()
            found, notes = results.read(source)
            if "confirm" in request.POST:
                return _imported(request, imports.pay(request.user, found, source.name)[1])
            plan = imports.plan(found)
            context |= _preview(plan.totals(), [*notes, *plan.notes()])
            context |= {"unpaid": len(plan.unpaid), "some_paid": len(plan.unpaid) < len(found)}
    except BadFile as bad:
        form.refuse(bad)
    return render(request, "transfer/results.html", context)


@require_POST
@dealers_only
def reverse_import(request: MemberRequest, number: int) -> HttpResponse:
    imports.reverse(request.user, number)
    messages.success(request, _("The import is reversed, and its chips are taken back."))
    return redirect("desk-import")


@dealers_only
def import_roster(request: MemberRequest) -> HttpResponse:
    form = SourceForm(request)
    context: dict[str, Any] = {"form": form}
    try:
        if form.is_valid():
            found, notes = roster.read(form.source())
            if "confirm" in request.POST:
                enrolment.enrol(request.user, found)
                messages.success(request, _("The roster is imported."))
                return redirect("desk-placeholders")
            plan = enrolment.plan(found, is_roster=True)
            context |= _preview(plan.listed(), [*notes, *plan.notes()])
            context["has_changes"] = bool(plan.newcomers or plan.moves)
    except BadFile as bad:
        form.refuse(bad)
    return render(request, "transfer/roster.html", context)


def _preview(rows: list[Any], notes: list[str]) -> dict[str, Any]:
    return {"rows": rows[:MOST_PREVIEWED], "more": len(rows[MOST_PREVIEWED:]), "notes": notes}


def _imported(request: MemberRequest, batch: Import | None) -> HttpResponse:
    if batch is None:
        messages.info(request, _("Every result was imported before. Nothing has changed."))
    else:
        done = ngettext("%d result is imported.", "%d results are imported.", batch.results)
        messages.success(request, done % batch.results)
    return redirect("desk-import")
