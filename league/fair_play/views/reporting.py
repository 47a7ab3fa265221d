"""Making a report, and reading what came of it."""

from functools import partial

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from accounts.middleware import MemberRequest
from accounts.models import User
from games.exceptions import Forbidden
from games.tables import access
from games.talk import rooms, threads
from league.common.errors import attempt
from league.common.pagination import paginate, read_number
from league.fair_play import reports
from league.fair_play.forms import ReportForm, TableReportForm
from league.fair_play.reports import Subject


@login_required
def report_member(request: MemberRequest, number: int) -> HttpResponse:
    member = get_object_or_404(User, gambler_number=number, is_active=True)
    form = ReportForm(request.POST or None)
    if attempt(form, lambda: _send(request, Subject(member.pk), form)):
        return redirect("reports")
    context = {"form": form, "member": member}
    return render(request, "fair_play/report.html", context, status=422 if form.errors else 200)


@login_required
def report_at_table(request: MemberRequest, table_id: str) -> HttpResponse:
    if request.user.is_guest:
        raise Forbidden(_("Sign up to make a report."), "guest")
    sight = access.get_visible_table(request.user, table_id)
    own_rooms = rooms.list_rooms(sight)
    room = rooms.get_room(sight, request.GET.get("room", rooms.TABLE_TALK.key), own_rooms)
    before = read_number(request.GET.get("before", ""))
    thread = threads.get_thread(sight.table, room, before=before)
    # Before the deal an anonymous table's players cannot be told apart.
    known = sight.sitters if sight.table.dealt_at or not sight.table.anonymous else []
    players = [each for each in known if not each.bot_level and each.account != request.user.pk]
    choices = {
        f"player-{each.gambler_number}": partial(reports.choose_player, sight, each)
        for each in players
    }
    # The post that was chosen may have left the page since, as others were written.
    asked = read_number(request.POST.get("about", "").removeprefix("post-"))
    if asked:
        choices[f"post-{asked}"] = partial(reports.choose_post, sight, room, asked)
    form = TableReportForm(request.POST or None, [*choices])
    if attempt(form, lambda: _send(request, choices[form.cleaned_data["about"]](), form)):
        return redirect("reports")
    context = {
        "form": form,
        "sight": sight,
        "table": sight.table,
        "players": players,
        "room": room,
        "rooms": [*own_rooms.values()],
        "earlier": thread.earlier,
        "posts": [
            each for each in thread.posts if each.account != request.user.pk and not each.is_hidden
        ],
    }
    return render(request, "fair_play/report.html", context, status=422 if form.errors else 200)


def _send(request: MemberRequest, subject: Subject, form: ReportForm) -> None:
    report = reports.make_report(request.user, subject, form.cleaned_data["text"])
    # At an anonymous table, that nobody is free to read it would tell where the dealers sit.
    if (subject.table and subject.table.hides_names) or reports.list_readers(report).exists():
        messages.success(request, _("Your report is sent. You will be told of its answer."))
    else:
        lonely = _("Every dealer is involved, so your report waits until there is another.")
        messages.warning(request, lonely)


@login_required
def own_reports(request: MemberRequest) -> HttpResponse:
    if request.method == "POST":
        reports.withdraw_report(request.user, request.POST.get("withdraw", ""))
        messages.success(request, _("Your report is withdrawn."))
        return redirect("reports")
    page = paginate(request, reports.list_own(request.user))
    return render(request, "fair_play/own_reports.html", {"page": page})
