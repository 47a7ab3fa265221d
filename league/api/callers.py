"""Who is calling: a member, by token or by cookie, or a visitor. Each call is counted here."""

from functools import partial

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja.security import APIKeyCookie, HttpBearer
from ninja.utils import check_csrf

from accounts.models import ApiToken, Someone, User
from games.exceptions import ActionError, Forbidden
from games.moderation import second_step
from league.common import rates


class Call(HttpRequest):
    """For annotating a route that reads."""

    auth: Someone


class MemberCall(HttpRequest):
    """For annotating a route that writes, which no visitor reaches."""

    auth: User


class Unrecognised(ActionError):
    status, code = 401, "unauthenticated"


class Token(HttpBearer):
    openapi_description = "A token from your account's page."

    def authenticate(self, request: HttpRequest, token: str) -> User:
        if member := ApiToken.owner_of(token.strip()):
            member.withhold_powers_if(partial(second_step.is_owed_by_token, member, token.strip()))
            vars(request)["has_token"] = True
            return _count_member(member)
        _count_visit(request)
        raise Unrecognised(
            _("That token is wrong or revoked. Make a new one in your account."), "bad_token"
        )


class Session(APIKeyCookie):
    openapi_description = "A signed-in browser's cookie. A POST also needs `X-CSRFToken`."
    param_name = settings.SESSION_COOKIE_NAME

    def __call__(self, request: HttpRequest) -> User | None:
        # ninja checks the CSRF token first, which would answer a visitor 403 in place of 401.
        return self.authenticate(request, None)

    def authenticate(self, request: HttpRequest, key: str | None) -> User | None:
        if not request.user.is_authenticated:
            return None
        if check_csrf(request):
            raise Forbidden(
                _("Send the csrftoken cookie's value in an X-CSRFToken header."), "csrf"
            )
        return _count_member(request.user)


def is_by_token(request: MemberCall) -> bool:
    return getattr(request, "has_token", False)


def visitor(request: HttpRequest) -> AnonymousUser:
    """Reads what is public. A token sent in some other way must not pass for a visit."""
    _count_visit(request)
    if request.method != "GET" or request.headers.get("Authorization"):
        raise Unrecognised(_("Sign in, or send a token as “Authorization: Bearer TOKEN”."))
    return AnonymousUser()


def _count_member(member: User) -> User:
    rates.count_request(f"member {member.pk}")
    return member


def _count_visit(request: HttpRequest) -> None:
    rates.count_request(f"visitor {get_adapter().get_client_ip(request)}")
