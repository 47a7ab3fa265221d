"""The dealers' pages: a cup's terms, and their powers over it."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from accounts.middleware import MemberRequest
from games.exceptions import ActionError
from league.common.decorators import dealers_only
from league.competitions import entries, forms, mending, planning, play_offs
from league.competitions.models import Cup, Heat
from league.competitions.views.members import describe_cup
from league.standings.models import Season

POWERS: dict[type[forms.PowerForm], Callable[..., None]] = {
    forms.DealNowForm: mending.deal_now,
    forms.AddPlayerForm: entries.add_player,
    forms.RemovePlayerForm: entries.remove_player,
    forms.HoldForm: mending.hold_cup,
    forms.ReleaseForm: mending.release_cup,
    forms.TakeBackForm: mending.take_back_round,
    forms.CancelForm: mending.cancel_cup,
}


@dealers_only
def plan(request: MemberRequest, cup_id: int | None = None) -> HttpResponse:
    cup = None if cup_id is None else get_object_or_404(Cup, pk=cup_id)
    form = forms.CupForm(request.POST if request.method == "POST" else None, cup, request.user)
    status = 422 if form.errors else 200
    if form.is_valid():
        entry, rules = form.get_entry(), form.get_rules()
        try:
            if cup:
                planning.change_terms(request.user, cup.pk, entry, rules)
            else:
                assert entry is not None
                cup = planning.create_cup(request.user, entry, rules, form.cleaned_data["members"])
            messages.success(request, _("The terms are saved."))
            return redirect("desk-cup", cup.pk)
        except ActionError as refusal:
            form.add_error(None, str(refusal))
            status = refusal.status
    return render(request, "competitions/plan.html", {"cup": cup, "form": form}, status=status)


@dealers_only
def season_play_offs(request: MemberRequest, slug: str) -> HttpResponse:
    return redirect("desk-cup", play_offs.get_play_offs(get_object_or_404(Season, slug=slug)).pk)


@dealers_only
def cup(request: MemberRequest, cup_id: int) -> HttpResponse:
    cup, status = get_object_or_404(Cup.objects.select_related("season"), pk=cup_id), 200
    applies = _list_powers(request, cup)
    for form in (each for each in applies if each.is_bound):
        status = 422
        try:
            if form.is_valid():
                POWERS[type(form)](request.user, cup_id, **form.cleaned_data)
                messages.success(request, _("It is done, and it is in the dealers’ log."))
                return redirect("desk-cup", cup_id)
        except ActionError as refusal:
            form.add_error(None, str(refusal))
            status = refusal.status
    context = describe_cup(cup, None)
    context["powers"] = [form for form in applies if applies[form] or form.is_bound]
    return render(request, "competitions/desk.html", context, status=status)


def _list_powers(request: MemberRequest, cup: Cup) -> dict[forms.PowerForm, bool]:
    """Each with whether it applies now."""
    is_live = cup.is_coming or cup.is_running
    has_field = cup.is_running or (cup.is_coming and not cup.season)
    replays = Heat.objects.filter(round__cup=cup).exclude(deals_at=None)
    waits = cup.is_coming or cup.rounds.filter(is_dealt=False).exists() or replays.exists()
    dealt = mending.find_round_to_take_back(cup)
    return {
        forms.DealNowForm(request): has_field and waits,
        forms.AddPlayerForm(request): has_field and waits,
        forms.RemovePlayerForm(request): has_field,
        forms.HoldForm(request): is_live and not cup.is_held,
        forms.ReleaseForm(request): is_live and cup.is_held,
        forms.TakeBackForm(request, number=dealt and dealt.number): dealt is not None,
        forms.CancelForm(request): has_field,
    }
