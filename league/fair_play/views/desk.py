"""The desk's pages on fair play, and its part of the page about a member."""

from collections import defaultdict

from django.contrib import messages
from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.middleware import MemberRequest
from accounts.models import User
from games.talk import threads
from league.common.decorators import dealers_only
from league.common.errors import attempt
from league.common.pagination import paginate, read_number
from league.fair_play import browsers, collusion, members, reports, separations
from league.fair_play.forms import AnswerForm, NoteForm, SeparationForm
from league.fair_play.models import OPEN, Note, Separation, Weighing

MAX_LISTED = 50


@dealers_only
def fair_play(request: MemberRequest) -> HttpResponse:
    dealer, by_browser = request.user, defaultdict(list)
    latest = browsers.list_shared(dealer).order_by("-day", "pk").values("mark")[:MAX_LISTED]
    for each in browsers.list_shared(dealer).filter(mark__in=latest).order_by("-day", "pk"):
        by_browser[each.mark].append(each)
    pairs = Separation.objects.select_related("first", "second").order_by("-pk")
    context = {
        "reports": reports.list_for_dealer(dealer).filter(state__in=OPEN)[:MAX_LISTED],
        "findings": collusion.list_findings(dealer),
        "weighing": Weighing.objects.first(),
        "browsers": [*by_browser.values()],
        "pairs": pairs[:MAX_LISTED],
    }
    return render(request, "fair_play/desk.html", context)


@dealers_only
def all_reports(request: MemberRequest) -> HttpResponse:
    page = paginate(request, reports.list_for_dealer(request.user))
    return render(request, "fair_play/all_reports.html", {"page": page})


@dealers_only
def report(request: MemberRequest, report_id: str) -> HttpResponse:
    report = reports.get_for_dealer(request.user, report_id)
    form = AnswerForm(
        request.POST or None, initial={"state": report.state, "answer": report.answer}
    )
    if attempt(form, lambda: reports.answer_report(request.user, report_id, **form.cleaned_data)):
        messages.success(request, _("It is saved, and the member who made the report is told."))
        return redirect("desk-fair-play")
    context: dict[str, object] = {"report": report, "form": form}
    if report.post and not (report.is_from_private_room and vars(report)["is_sealed"]):
        context["post"] = threads.make_visible(report.post)
    return render(request, "fair_play/answer.html", context, status=422 if form.errors else 200)


def build_member_context(dealer: User, member: User) -> dict[str, object]:
    """A dealer's own page leaves out what is for the other dealers to know."""
    context: dict[str, object] = {
        "inviter": members.find_inviter(member),
        "games": members.list_games(member).count(),
        "companions": members.list_companions(member),
        "kept_from": separations.list_kept_from(member),
    }
    if dealer == member:
        return context
    about_them = reports.list_for_dealer(dealer).filter(member=member).filter(is_sealed=False)  # type: ignore[misc]
    return context | {
        "notes": Note.objects.filter(member=member).select_related("dealer").order_by("-pk"),
        "reports": about_them[:MAX_LISTED],
        "findings": collusion.list_findings(dealer, member),
        "weighing": Weighing.objects.first(),
        "sharers": browsers.list_sharers(dealer, member),
        "note_form": NoteForm(),
        "apart_form": SeparationForm(),
    }


@dealers_only
@require_POST
def notes(request: MemberRequest, number: int) -> HttpResponse:
    member, form = _get_member(number), NoteForm(request.POST)
    if "remove" in request.POST:
        members.remove_note(request.user, member, read_number(request.POST.get("remove", "")))
    elif not attempt(form, lambda: members.add_note(request.user, member, **form.cleaned_data)):
        return _ask_again(request, member, form)
    return redirect(reverse("desk-member", args=[number]) + "#notes")


@dealers_only
@require_POST
def apart(request: MemberRequest, number: int) -> HttpResponse:
    dealer, member, form = request.user, _get_member(number), SeparationForm(request.POST)

    def keep_apart() -> None:
        other, reason = form.cleaned_data["member"], form.cleaned_data["reason"]
        separations.keep_apart(dealer, member, other, reason)

    if "lift" in request.POST:
        # The other's account may have been closed since.
        other = get_object_or_404(User, gambler_number=read_number(request.POST.get("lift", "")))
        separations.lift_separation(dealer, member, other)
    elif not attempt(form, keep_apart):
        return _ask_again(request, member, form)
    messages.success(request, _("It is done, and both members are told."))
    return redirect("desk-member", number)


def _get_member(number: int) -> User:
    return get_object_or_404(User, gambler_number=number, is_active=True)


def _ask_again(request: MemberRequest, member: User, form: Form) -> HttpResponse:
    return render(request, "fair_play/again.html", {"member": member, "form": form}, status=422)
