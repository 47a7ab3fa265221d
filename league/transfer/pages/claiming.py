"""A dealer's list of placeholders, and the page to which each one's link leads."""

from typing import Any

from allauth.account.fields import EmailField, SetPasswordField
from allauth.account.models import EmailAddress
from allauth.account.utils import complete_signup, setup_user_email
from django import forms
from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.http import require_POST

from accounts.destinations import get_destination
from accounts.models import User
from accounts.requests import MemberRequest
from accounts.signup import SignupExtras
from league.desk.access import dealers_only
from league.pages.paging import page_of
from league.transfer import placeholders


class ClaimForm(SignupExtras):
    email = EmailField(label=gettext_lazy("Mail address"))
    # A slip would send the way into their account to a stranger.
    again = EmailField(label=gettext_lazy("Mail address, again"))
    password = SetPasswordField(label=gettext_lazy("Password"))
    field_order = ["email", "again", "password", "time_zone"]

    def clean_email(self) -> str:
        address: str = self.cleaned_data["email"].lower()
        if EmailAddress.objects.filter(email=address) or User.objects.filter(email=address):
            raise forms.ValidationError(_("Another account has that address."))
        return address

    def clean(self) -> dict[str, Any]:
        first, second = self.cleaned_data.get("email"), self.cleaned_data.get("again")
        if first and second and first != second.lower():
            self.add_error("again", _("The two addresses differ."))
        return self.cleaned_data


def claim(request: HttpRequest, code: str) -> HttpResponse:
    member = placeholders.link_with(code).member
    form = ClaimForm(request.POST or None)
    if request.user.is_authenticated or not form.is_valid():
        return render(request, "transfer/claim.html", {"form": form, "member": member})
    given = form.cleaned_data
    with transaction.atomic():
        member = placeholders.claim(code, given["email"], given["password"], given["time_zone"])
        setup_user_email(request, member, [])
    # allauth signs them in, or first has them verify their address.
    response: HttpResponse = complete_signup(request, member, None, get_destination(request))
    return response


@dealers_only
def listing(request: MemberRequest) -> HttpResponse:
    if request.method == "POST":
        made = placeholders.make_links(request.user)
        messages.success(request, ngettext("%d link is made.", "%d links are made.", made) % made)
        return redirect("desk-placeholders")
    page = page_of(request, placeholders.unclaimed())
    links = {link.pk: link for link in placeholders.good_links()}
    context = {
        "page": page,
        "rows": [(member, links.get(member.pk)) for member in page],
        "links": links.values(),
        "lacking": page.paginator.count - len(links),
        "site": settings.SITE_URL,
    }
    return render(request, "transfer/placeholders.html", context)


@require_POST
@dealers_only
def revoke(request: MemberRequest, number: int) -> HttpResponse:
    placeholders.revoke(request.user, get_object_or_404(User, gambler_number=number))
    messages.success(request, _("The link is revoked."))
    return redirect("desk-placeholders")
