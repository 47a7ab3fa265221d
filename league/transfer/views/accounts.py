"""Claiming, downloading and deleting an account, and a dealer's list of placeholders."""

from allauth.account.decorators import reauthentication_required
from allauth.account.utils import complete_signup, setup_user_email
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from accounts.destinations import get_destination
from accounts.guests import get_guest
from accounts.middleware import MemberRequest
from accounts.models import User
from league.common import downloads
from league.common.decorators import dealers_only
from league.common.pagination import paginate
from league.common.progress import redirect_after_work
from league.standings import ledger
from league.transfer import placeholders
from league.transfer.forms import ClaimForm
from league.transfer.personal_data import delete_member, stream_member_data

MAX_LINKS_TO_COPY = 1000


@login_required
def download_account(request: MemberRequest) -> HttpResponseBase:
    name = f"bluffhouse-gambler-{request.user.gambler_number:02}.json"
    downloads.count_download(request)
    return downloads.send_file(name, "application/json", stream_member_data(request.user))


@login_required
@reauthentication_required  # type: ignore[untyped-decorator]
def delete_account(request: MemberRequest) -> HttpResponse:
    if request.POST.get("sure"):
        delete_member(request.user)
        logout(request)
        messages.success(request, _("Your account is deleted."))
        return redirect("home")
    is_only_dealer = [*User.objects.dealers()[:2]] == [request.user]
    return render(request, "accounts/delete.html", {"is_only_dealer": is_only_dealer})


def claim(request: HttpRequest, code: str) -> HttpResponse:
    member = placeholders.get_link(code).member
    form = ClaimForm(request.POST or None)
    if request.user.is_authenticated or not form.is_valid():
        context = {"form": form, "member": member, "guest": get_guest(request)}
        return render(request, "transfer/claim.html", context)
    given = form.cleaned_data
    member = placeholders.claim_placeholder(
        code,
        given["email"],
        given["password"],
        given["time_zone"],
        then=lambda claimed: setup_user_email(request, claimed, []),
    )
    # allauth signs them in, or first has them verify their address.
    response: HttpResponse = complete_signup(request, member, None, get_destination(request))
    return response


@dealers_only
def placeholder_list(request: MemberRequest) -> HttpResponse:
    if request.method == "POST":
        made = placeholders.make_links(request.user)
        done = ngettext("%d link is made.", "%d links are made.", made) % made
        return redirect_after_work(request, ledger.LANE, done, "desk-placeholders")
    page = paginate(request, placeholders.list_unclaimed())
    valid = placeholders.list_valid_links()
    links = {link.pk: link for link in valid.filter(member__in=[member.pk for member in page])}
    # The stretch of the list that this page is in.
    skipped = (page.start_index() - 1) // MAX_LINKS_TO_COPY * MAX_LINKS_TO_COPY if page else 0
    stretch = placeholders.list_unclaimed()[skipped : skipped + MAX_LINKS_TO_COPY]
    context = {
        "page": page,
        "rows": [(member, links.get(member.pk)) for member in page],
        "links": valid.filter(member__in=stretch),
        "is_cut": page.paginator.count > MAX_LINKS_TO_COPY,
        "most": MAX_LINKS_TO_COPY,
        "lacking": page.paginator.count - valid.count(),
        "site": settings.SITE_URL,
    }
    return render(request, "transfer/placeholders.html", context)


@require_POST
@dealers_only
def revoke(request: MemberRequest, number: int) -> HttpResponse:
    placeholders.revoke_link(request.user, get_object_or_404(User, gambler_number=number))
    messages.success(request, _("The link is revoked."))
    return redirect("desk-placeholders")
