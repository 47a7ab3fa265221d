"""The pages on which a member reads and chooses notices."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from accounts.middleware import MemberRequest, sessionless
from games.exceptions import ActionError
from games.identity.current import get_identity
from games.notices import digest, feed, inbox, mail
from games.notices.forms import TopicsForm
from games.notices.models import Channel, Device, Webhook
from games.notices.push import devices, vapid
from games.notices.webhook import mentions

PAGE_SIZE = 30


@require_safe
@login_required
def notices(request: MemberRequest) -> HttpResponse:
    page = Paginator(inbox.list_moments(request.user), PAGE_SIZE).get_page(request.GET.get("page"))
    items = inbox.read_items(request.user, [*page])
    return render(request, "notices/inbox.html", {"page": page, "items": items})


@sessionless
@require_safe
def calendar(request: HttpRequest, code: str) -> HttpResponse:
    member = feed.find_feed_owner(code)
    if member is None:
        raise Http404
    return HttpResponse(feed.build_calendar(member), content_type="text/calendar; charset=utf-8")


@sessionless
@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """At the root, since a worker serves only the pages below its own address."""
    script = render_to_string("notices/service-worker.js", {"identity": get_identity()})
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")


@login_required
def notice_settings(request: MemberRequest) -> HttpResponse:
    user = request.user
    chosen = {channel.value: digest.list_wanted_kinds(user, channel) for channel in Channel}
    form = TopicsForm(request.POST or None, initial={**chosen, "wants_mail": user.wants_mail})
    if form.is_valid():
        with transaction.atomic():
            user.wants_mail = form.cleaned_data["wants_mail"]
            user.save(update_fields=["wants_mail"])
            for channel in Channel:
                digest.set_wanted_kinds(user, channel, form.cleaned_data[channel.value])
        return _redirect_to_settings(request, _("Your choices are saved."))
    own = devices.list_live().filter(user=user).order_by("pk")
    context = {
        "form": form,
        "channels": [*Channel],
        "has_address": mail.has_address(user),
        "devices": [(device, devices.name_service(device.endpoint)) for device in own],
        "push_key": vapid.get_public_key(),
        "has_discord": mentions.list_discord_links(user).exists(),
        "wants_mentions": mentions.is_wanted(user),
        "posts_mentions": mentions.are_posted(Webhook.objects.filter(is_dead=False).first()),
        "calendar": feed.get_feed_link(user),
    }
    return render(request, "notices/settings.html", context)


@require_POST
@login_required
def add_device(request: MemberRequest) -> HttpResponse:
    sent = (request.POST.get(name, "") for name in ("endpoint", "p256dh", "auth"))
    try:
        devices.add_device(request.user, *sent)
    except ActionError as refusal:
        messages.error(request, str(refusal))
        return redirect("notice-settings")
    return _redirect_to_settings(request, _("Notices are pushed to this device from now on."))


@sessionless
@csrf_exempt
@require_POST
def renew_device(request: HttpRequest) -> HttpResponse:
    """For the service worker, which has no page and may have no session. No cookie counts here."""
    names = ("old_endpoint", "old_auth", "endpoint", "p256dh", "auth")
    devices.renew_device(*(request.POST.get(name, "") for name in names))
    return HttpResponse(status=204)


@require_POST
@login_required
def remove_device(request: MemberRequest, digest: str) -> HttpResponse:
    Device.objects.filter(user=request.user, digest=digest).delete()
    return _redirect_to_settings(request, _("That device gets no more pushes."))


@require_POST
@login_required
def calendar_link(request: MemberRequest) -> HttpResponse:
    if "stop" in request.POST:
        feed.stop_feed(request.user)
        return _redirect_to_settings(request, _("Your calendar link no longer works."))
    feed.renew_feed(request.user)
    return _redirect_to_settings(
        request, _("Your calendar link is below. No earlier one works any more.")
    )


@require_POST
@login_required
def choose_mentions(request: MemberRequest) -> HttpResponse:
    mentions.set_wanted(request.user, "wanted" in request.POST)
    return _redirect_to_settings(request, _("Your choices are saved."))


def _redirect_to_settings(request: MemberRequest, sentence: str) -> HttpResponse:
    messages.success(request, sentence)
    return redirect("notice-settings")
