"""A member downloads or deletes their account."""

from allauth.account.decorators import reauthentication_required
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.requests import MemberRequest
from league.transfer.deletion import delete
from league.transfer.download import data_of


@login_required
def download_account(request: MemberRequest) -> HttpResponse:
    name = f"bluffhouse-gambler-{request.user.gambler_number:02}.json"
    return JsonResponse(
        data_of(request.user),
        json_dumps_params={"indent": 1},
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


@login_required
@reauthentication_required  # type: ignore[untyped-decorator]
def delete_account(request: MemberRequest) -> HttpResponse:
    if request.POST.get("sure"):
        delete(request.user)
        logout(request)
        messages.success(request, _("Your account is deleted."))
        return redirect("home")
    is_only_dealer = [*User.objects.dealers()[:2]] == [request.user]
    return render(request, "accounts/delete.html", {"is_only_dealer": is_only_dealer})
