"""Where a dealer's recovery link leads."""

from django.contrib import messages
from django.contrib.auth.forms import SetPasswordForm
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.desk import passes
from games.notices import feed
from games.notices.models import Device
from games.tables.refusals import Unknown


def recover(request: HttpRequest, code: str) -> HttpResponse:
    link = passes.recovery(code)
    if link is None or link.member is None:
        raise Unknown(_("This link is used or too old. Ask a dealer for another."))
    form = SetPasswordForm(link.member, request.POST or None)
    if form.is_valid():
        with transaction.atomic():
            passes.recover(link, form.cleaned_data["new_password1"])
            # Like a token, these outlive a password, and they tell whether the member has moved.
            feed.stop(link.member)
            Device.objects.filter(user=link.member).delete()
        messages.success(request, _("Your password is set. Sign in with it."))
        return redirect("account_login")
    return render(request, "desk/recover.html", {"form": form, "member": link.member})
