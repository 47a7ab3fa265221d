"""Getting back into an account, by a mailed link or by a dealer's."""

from allauth.account.forms import ResetPasswordKeyForm
from django.contrib import messages
from django.contrib.auth.forms import SetPasswordForm
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts import addresses, subscription
from accounts.models import User
from games.desk import passes
from games.notices import feed
from games.notices.models import Device
from games.tables.refusals import Unknown


def revoke_access(member: User) -> None:
    """Ends all that outlives a password, since whoever knew the old one may hold any of it."""
    member.tokens.all().delete()
    feed.stop(member)
    Device.objects.filter(user=member).delete()
    subscription.revoke_links(member)
    addresses.cancel_address_change(member)
    passes.withdraw_recovery(member)


class NewPasswordForm(ResetPasswordKeyForm):  # type: ignore[misc]
    """Where the mailed link leads."""

    @transaction.atomic
    def save(self) -> None:
        super().save()
        revoke_access(self.user)


def recover(request: HttpRequest, code: str) -> HttpResponse:
    link = passes.recovery(code)
    if link is None or link.member is None:
        raise Unknown(_("This link is used or too old. Ask a dealer for another."))
    form = SetPasswordForm(link.member, request.POST or None)
    if form.is_valid():
        with transaction.atomic():
            passes.recover(link, form.cleaned_data["new_password1"])
            revoke_access(link.member)
        messages.success(request, _("Your password is set. Sign in with it."))
        return redirect("account_login")
    return render(request, "desk/recover.html", {"form": form, "member": link.member})
