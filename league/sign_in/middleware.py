"""Keeps a dealer's powers, and the second step's own settings, from a session that lacks it."""

from collections.abc import Callable
from typing import Any

from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _

from accounts import second_step
from accounts.models import Someone, User
from games.moderation import permissions
from games.moderation.second_step import is_required

DEALERS_PATHS = ("/desk/", "/admin/")
SETTINGS_PATH = "/accounts/2fa/"
# The routes under those paths that need no second step.
OPEN_ROUTES = {
    *("desk-log", "admin:logout"),
    *("mfa_authenticate", "mfa_login_webauthn"),
    *("mfa_reauthenticate", "mfa_reauthenticate_webauthn"),
}


class SecondStepMiddleware:
    """allauth asks at every sign-in. This catches a session that is older than the second step."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        request.user = SimpleLazyObject(lambda: _load_user(request))  # type: ignore[assignment]
        return self.get_response(request)

    def process_view(self, request: HttpRequest, view: object, *_rest: Any) -> HttpResponse | None:
        path, route = request.path_info, request.resolver_match
        is_for_dealers = path.startswith(DEALERS_PATHS) or getattr(view, "for_dealers", False)
        if not (is_for_dealers or path.startswith(SETTINGS_PATH)):
            return None
        user = request.user
        if not user.is_authenticated or (route and route.view_name in OPEN_ROUTES):
            return None
        if is_for_dealers and not (user.owes_second_step and _deals_anywhere(user)):
            return None
        kinds = {*second_step.list_authenticators(user).values_list("type", flat=True)}
        # In the settings too, or a password would be enough to add a passkey or read the codes.
        if kinds and not second_step.is_passed(request):
            asking = "mfa_reauthenticate_webauthn" if "webauthn" in kinds else "mfa_reauthenticate"
            return redirect(reverse(asking, query={"next": request.get_full_path()}))
        if is_for_dealers:
            messages.error(
                request, _("In this league a dealer needs a passkey or an authenticator app.")
            )
            return redirect("mfa_index")
        return None


def _load_user(request: HttpRequest) -> Someone:
    user = auth.get_user(request)
    if user.is_authenticated:
        user.withhold_powers_if(lambda: is_required() and not second_step.is_passed(request))
    return user


def _deals_anywhere(user: User) -> bool:
    return user.is_staff or permissions.list_dealers_tables(user).exists()
