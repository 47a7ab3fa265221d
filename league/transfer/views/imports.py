"""The desk's pages for past results and the roster: send, preview, confirm."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from accounts.middleware import MemberRequest
from league.common.decorators import dealers_only
from league.common.pagination import paginate
from league.common.progress import redirect_after_work
from league.standings import ledger
from league.transfer.forms import ResultsForm, RosterForm
from league.transfer.importing import enrolment, imports, results, roster
from league.transfer.importing.problems import BadFile
from league.transfer.models import Import

MAX_PREVIEWED = 500


@dealers_only
def import_results(request: MemberRequest) -> HttpResponse:
    form = ResultsForm(request)
    past = Import.objects.select_related("dealer").order_by("-pk")
    context: dict[str, Any] = {"form": form, "page": paginate(request, past)}
    try:
        if form.is_valid():
            source, sheet = form.open(results.is_results_header)
            found, notes = results.read_results(source, sheet)
            if "confirm" in request.POST:
                pay_again = request.POST["confirm"] == "all"
                _plan, batch = imports.pay_import(request.user, found, source.name, pay_again)
                return _redirect_after_import(request, batch)
            plan = imports.plan_import(found)
            context |= _build_preview(plan.totals(), [*notes, *plan.notes()])
            context |= {"unpaid": len(plan.unpaid), "some_paid": len(plan.unpaid) < len(found)}
            if alike := len(plan.found.lookalikes):
                context["with_lookalikes"] = len(plan.unpaid) + alike
    except BadFile as bad:
        form.refuse(bad)
    return render(request, "transfer/results.html", context)


@require_POST
@dealers_only
def reverse_import(request: MemberRequest, number: int) -> HttpResponse:
    imports.reverse_import(request.user, number)
    done = _("The import is reversed, and its chips are taken back.")
    return redirect_after_work(request, ledger.LANE, done, "desk-import")


@dealers_only
def import_roster(request: MemberRequest) -> HttpResponse:
    form = RosterForm(request)
    context: dict[str, Any] = {"form": form}
    try:
        if form.is_valid():
            found, notes = roster.read_roster(*form.open(roster.is_roster_header))
            if "confirm" in request.POST:
                enrolment.enrol_roster(request.user, found)
                done = _("The roster is imported.")
                return redirect_after_work(request, ledger.LANE, done, "desk-placeholders")
            plan = enrolment.plan_enrolment(found, is_roster=True)
            context |= _build_preview(plan.listed(), [*notes, *plan.notes()])
            context["has_changes"] = bool(plan.newcomers or plan.moves)
    except BadFile as bad:
        form.refuse(bad)
    return render(request, "transfer/roster.html", context)


def _build_preview(rows: list[Any], notes: list[str]) -> dict[str, Any]:
    if more := len(notes[MAX_PREVIEWED:]):
        rest = ngettext("There is %d more note.", "There are %d more notes.", more) % more
        notes = [*notes[:MAX_PREVIEWED], rest]
    return {"rows": rows[:MAX_PREVIEWED], "more": len(rows[MAX_PREVIEWED:]), "notes": notes}


def _redirect_after_import(request: MemberRequest, batch: Import | None) -> HttpResponse:
    if batch is None:
        messages.info(request, _("Every result was paid before. Nothing has changed."))
        return redirect("desk-import")
    done = ngettext("%d result is imported.", "%d results are imported.", batch.results)
    return redirect_after_work(request, ledger.LANE, done % batch.results, "desk-import")
