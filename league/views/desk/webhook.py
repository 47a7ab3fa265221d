"""The page on which dealers set the league's Discord or Slack webhook. Its address is a secret."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.middleware import MemberRequest
from games.engine.phrases import phrase
from games.exceptions import Illegal
from games.moderation import audit
from games.notices import http
from games.notices.models import Bulletin, Webhook
from games.notices.webhook import delivery, services
from games.notices.webhook.services import find_service
from league.common.decorators import dealers_only
from league.views.desk.forms import WebhookForm, WebhookPostsForm

POSTS = {
    Webhook.Posts.ALL: phrase("Had the webhook post all that happens at public tables."),
    Webhook.Posts.MENTIONS: phrase("Limited the webhook to results, mentions and news."),
    Webhook.Posts.RESULTS: phrase("Limited the webhook to results and news."),
}


@dealers_only
def webhook(request: MemberRequest) -> HttpResponse:
    action = request.POST.get("action")
    if act := {"test": _test, "remove": _remove, "limit": _limit}.get(action or ""):
        act(request)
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
        "limits": hook and WebhookPostsForm(initial={"posts": hook.posts}),
        "service": hook and find_service(hook.url),
        "trouble": _describe_trouble(hook),
        "unposted": Bulletin.objects.filter(is_waiting=True).count(),
    }
    return render(request, "desk/webhook.html", context)


def _connect(request: MemberRequest, url: str) -> None:
    with transaction.atomic():
        name = services.connect_webhook(url).name
        audit.record_action(
            request.user, phrase("Set a {service} webhook for public news.", service=name)
        )
    messages.success(request, _("The webhook is set. Send a test to be sure of it."))


def _limit(request: MemberRequest) -> None:
    form = WebhookPostsForm(request.POST)
    if not form.is_valid():
        raise Illegal(_("Choose what the channel gets."), "malformed")
    posts = form.cleaned_data["posts"]
    with transaction.atomic():
        if Webhook.objects.exclude(posts=posts).update(posts=posts):
            audit.record_action(request.user, POSTS[posts])
    messages.success(request, _("Your choice is saved."))


def _remove(request: MemberRequest) -> None:
    with transaction.atomic():
        if services.disconnect_webhook():
            audit.record_action(request.user, phrase("Removed the league’s webhook."))
    messages.success(request, _("Nothing more is posted."))


def _test(request: MemberRequest) -> None:
    delivery.post_test()
    audit.record_action(request.user, phrase("Sent a test to the league’s webhook."))
    if _describe_trouble(Webhook.objects.first()):
        messages.error(request, _("The test did not get through."))
    else:
        messages.success(request, _("The test was taken. Look for it in the channel."))


def _describe_trouble(hook: Webhook | None) -> str:
    if hook is None:
        return ""
    if hook.is_dead:
        return _(
            "This webhook is dead, so nothing is posted. It may have been deleted, or its "
            "channel archived. Make a new one, and set it below."
        )
    if hook.failure is None:
        return ""
    if hook.failure == delivery.NO_ANSWER:
        return _("The last post got no answer. News waits, and is tried again.")
    if http.is_worth_retrying(hook.failure):
        return _("The service is busy (HTTP %d). News is tried again.") % hook.failure
    return (
        _("The last post was refused (HTTP %d). Use a webhook for an ordinary text channel.")
        % hook.failure
    )
