from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from accounts.middleware import sessionless
from accounts.requests import MemberRequest
from games.notices import choices, feed, mail
from games.notices.models import Channel, Device, Kind
from games.notices.push import devices, vapid
from games.tables.refusals import Refusal


class TopicsForm(forms.Form):
    site = forms.MultipleChoiceField(choices=Kind, required=False)
    mail = forms.MultipleChoiceField(choices=Kind, required=False)
    push = forms.MultipleChoiceField(choices=Kind, required=False)
    wants_mail = forms.BooleanField(label=gettext_lazy("Mail me about my games"), required=False)

    def grid(self) -> list[tuple[Kind, list[tuple[Channel, bool]]]]:
        return [
            (kind, [(channel, kind in self[channel.value].value()) for channel in Channel])
            for kind in Kind
        ]


@login_required
def notice_settings(request: MemberRequest) -> HttpResponse:
    user = request.user
    chosen = {channel.value: choices.wanted(user, channel) for channel in Channel}
    form = TopicsForm(request.POST or None, initial={**chosen, "wants_mail": user.wants_mail})
    if form.is_valid():
        with transaction.atomic():
            user.wants_mail = form.cleaned_data["wants_mail"]
            user.save(update_fields=["wants_mail"])
            for channel in Channel:
                choices.choose(user, channel, form.cleaned_data[channel.value])
        return _back(request, _("Your choices are saved."))
    own = devices.list_live().filter(user=user).order_by("pk")
    context = {
        "form": form,
        "channels": [*Channel],
        "has_address": mail.has_address(user),
        "devices": [(device, devices.service_of(device.endpoint)) for device in own],
        "push_key": vapid.public_key(),
        "calendar": feed.link_for(user),
    }
    return render(request, "notices/settings.html", context)


@require_POST
@login_required
def add_device(request: MemberRequest) -> HttpResponse:
    sent = (request.POST.get(name, "") for name in ("endpoint", "p256dh", "auth"))
    try:
        devices.subscribe(request.user, *sent)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("notice-settings")
    return _back(request, _("Notices are pushed to this device from now on."))


@sessionless
@csrf_exempt
@require_POST
def renew_device(request: HttpRequest) -> HttpResponse:
    """For the service worker, which has no page and may have no session. No cookie counts here."""
    names = ("old_endpoint", "old_auth", "endpoint", "p256dh", "auth")
    devices.renew(*(request.POST.get(name, "") for name in names))
    return HttpResponse(status=204)


@require_POST
@login_required
def remove_device(request: MemberRequest, digest: str) -> HttpResponse:
    Device.objects.filter(user=request.user, digest=digest).delete()
    return _back(request, _("That device gets no more pushes."))


@require_POST
@login_required
def calendar_link(request: MemberRequest) -> HttpResponse:
    if "stop" in request.POST:
        feed.stop(request.user)
        return _back(request, _("Your calendar link no longer works."))
    feed.renew(request.user)
    return _back(request, _("Your calendar link is below. No earlier one works any more."))


def _back(request: MemberRequest, sentence: str) -> HttpResponse:
    messages.success(request, sentence)
    return redirect("notice-settings")
