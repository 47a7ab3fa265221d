"""The desk's front page, the house rules, and the log that everyone can read."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.middleware import MemberRequest
from games.locking import lock_ledger
from games.moderation import audit
from games.moderation.models import HouseRules
from league.common.decorators import dealers_only
from league.common.pagination import paginate
from league.standings import seasons
from league.views.desk.forms import HouseRulesForm

LATEST = 5


@dealers_only
def desk(request: MemberRequest) -> HttpResponse:
    lines = audit.render_entries(audit.list_entries_for(request.user)[:LATEST])
    return render(request, "desk/index.html", {"lines": lines})


def dealers_log(request: HttpRequest) -> HttpResponse:
    page = paginate(request, audit.list_entries_for(request.user))
    return render(request, "desk/log.html", {"page": page, "lines": audit.render_entries(page)})


@dealers_only
def house_rules(request: MemberRequest) -> HttpResponse:
    form = HouseRulesForm(request.POST or None, instance=HouseRules.current())
    if form.is_valid():
        with transaction.atomic():
            lock_ledger()
            was = HouseRules.current()
            if form.save().time_zone != was.time_zone:
                seasons.apply_time_zone()
            for sentence in form.changes():
                audit.record_action(request.user, sentence)
        messages.success(request, _("The house rules are saved."))
        return redirect("desk")
    return render(request, "desk/house_rules.html", {"form": form})
