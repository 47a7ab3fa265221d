"""The desk's front page, the house rules, and the log that everyone can read."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext as _

from accounts import second_step
from accounts.middleware import MemberRequest
from accounts.models import User
from games.engine.phrases import phrase
from games.identity.current import get_identity
from games.locking import lock_ledger
from games.moderation import audit
from games.moderation.models import HouseRules
from games.moderation.work import Outdated, list_under_way, replanning
from games.notices import outbox
from league.common.decorators import dealers_only
from league.common.pagination import paginate
from league.fair_play import reports
from league.fair_play.models import OPEN
from league.standings import seasons
from league.views.desk.forms import HouseRulesForm

LATEST = 5
REFRESH_SECONDS = 2


@dealers_only
def desk(request: MemberRequest) -> HttpResponse:
    lines = audit.render_entries(audit.list_entries_for(request.user)[:LATEST])
    waiting = reports.list_for_dealer(request.user).filter(state__in=OPEN).count()
    context = {"lines": lines, "under_way": list_under_way(), "open_reports": waiting}
    return render(request, "desk/index.html", context)


@dealers_only
def work(request: MemberRequest) -> HttpResponse:
    under_way = [*list_under_way()]
    response = render(request, "desk/work.html", {"under_way": under_way})
    if under_way:
        response["Refresh"] = REFRESH_SECONDS
    return response


def dealers_log(request: HttpRequest) -> HttpResponse:
    page = paginate(request, audit.list_entries_for(request.user))
    return render(request, "desk/log.html", {"page": page, "lines": audit.render_entries(page)})


@dealers_only
def house_rules(request: MemberRequest) -> HttpResponse:
    form = HouseRulesForm(request.POST or None, instance=HouseRules.current())
    _refuse_own_lockout(request, form)
    if form.is_valid():
        _save_house_rules(request.user, form)
        messages.success(request, _("The house rules are saved."))
        return redirect("desk")
    if not form.is_bound and get_identity().is_setting_up and not HouseRules.objects.exists():
        form.initial["time_zone"] = request.user.time_zone
    return render(request, "desk/house_rules.html", {"form": form})


def _refuse_own_lockout(request: MemberRequest, form: HouseRulesForm) -> None:
    name = "dealers_need_second_step"
    if form.is_valid() and form.cleaned_data[name] and not second_step.is_passed(request):
        said = _("Use one yourself first, so that the rule cannot lock you out.")
        link = format_html(
            '{} <a href="{}">{}</a>', said, reverse("mfa_index"), _("Passkeys and codes")
        )
        form.add_error(name, link)


@replanning
def _save_house_rules(dealer: User, form: HouseRulesForm) -> None:
    zone = HouseRules.current().time_zone
    is_new_zone = form.instance.time_zone != zone
    with seasons.changing_time_zone(dealer) if is_new_zone else transaction.atomic():
        lock_ledger()
        if HouseRules.current().time_zone != zone:
            raise Outdated
        form.save()
        for sentence in form.changes():
            audit.record_action(dealer, sentence)
        if (
            "dealers_need_second_step" in form.changed_data
            and form.instance.dealers_need_second_step
        ):
            outbox.notify(
                User.objects.dealers().exclude(pk=dealer.pk),
                f"second step rule {timezone.now().timestamp()}",
                phrase("From now on, a dealer needs a passkey or a one-time code to use the desk."),
                reverse("mfa_index"),
            )
