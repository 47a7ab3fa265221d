"""The page on which dealers set the league's Discord or Slack webhook. Its address is a secret."""

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext, gettext_lazy

from accounts.requests import MemberRequest
from games.desk import journal
from games.engine.phrases import _
from games.notices import calls
from games.notices.models import Bulletin, Webhook
from games.notices.webhook import posting, setting
from games.notices.webhook.services import service_of
from games.tables.refusals import Illegal
from league.desk.access import dealers_only


class WebhookForm(forms.Form):
    url = forms.CharField(
        label=gettext_lazy("Webhook address"),
        help_text=gettext_lazy("Whoever has it can post to the channel, so it is not shown again."),
        widget=forms.URLInput({"autocomplete": "off"}),
    )


@dealers_only
def webhook(request: MemberRequest) -> HttpResponse:
    action = request.POST.get("action")
    if action in ("test", "remove"):
        (_test if action == "test" else _remove)(request)
        return redirect("desk-webhook")
    form = WebhookForm(request.POST or None)
    if form.is_valid():
        try:
            _connect(request, form.cleaned_data["url"])
        except Illegal as refusal:
            form.add_error("url", str(refusal))
        else:
            return redirect("desk-webhook")
    hook = Webhook.objects.first()
    context = {
        "form": form,
        "hook": hook,
        "service": hook and service_of(hook.url),
        "trouble": _trouble(hook),
        "unposted": Bulletin.objects.filter(is_waiting=True).count(),
    }
    return render(request, "desk/webhook.html", context)


def _connect(request: MemberRequest, url: str) -> None:
    with transaction.atomic():
        name = setting.connect(url).name
        journal.record(request.user, _("Set a {service} webhook for public news.", service=name))
    messages.success(request, gettext("The webhook is set. Send a test to be sure of it."))


def _remove(request: MemberRequest) -> None:
    with transaction.atomic():
        if setting.disconnect():
            journal.record(request.user, _("Removed the league’s webhook."))
    messages.success(request, gettext("Nothing more is posted."))


def _test(request: MemberRequest) -> None:
    posting.post_a_test()
    journal.record(request.user, _("Sent a test to the league’s webhook."))
    if _trouble(Webhook.objects.first()):
        messages.error(request, gettext("The test did not get through."))
    else:
        messages.success(request, gettext("The test was taken. Look for it in the channel."))


def _trouble(hook: Webhook | None) -> str:
    if hook is None:
        return ""
    if hook.is_dead:
        return gettext(
            "This webhook is dead, so nothing is posted. It may have been deleted, or its "
            "channel archived. Make a new one, and set it below."
        )
    if hook.failure is None:
        return ""
    if hook.failure == posting.NO_ANSWER:
        return gettext("The last post got no answer. News waits, and is tried again.")
    if calls.is_worth_retrying(hook.failure):
        return gettext("The service is busy (HTTP %d). News is tried again.") % hook.failure
    return (
        gettext("The last post was refused (HTTP %d). Use a webhook for an ordinary text channel.")
        % hook.failure
    )
