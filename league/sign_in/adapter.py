"""allauth's adapter for Discord and Google: who gets in, and what is kept of them."""

import logging
from typing import Any, NoReturn

from allauth.account.models import EmailAddress
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialLogin
from allauth.socialaccount.providers.base import AuthError, AuthProcess
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from accounts import names, providers
from accounts.models import User
from league.transfer import placeholders

log = logging.getLogger(__name__)


def get_claim_code(state: dict[str, Any]) -> str:
    """Of the claim link at which this visit to the provider began, if it began at one."""
    return str((state.get("data") or {}).get("claim", ""))


class Adapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def get_requests_session(self) -> Any:
        # allauth would read Discord's error as a profile.
        session = super().get_requests_session()
        session.hooks["response"].append(lambda answer, **_sent: answer.raise_for_status())
        return session

    def populate_user(self, request: HttpRequest, login: SocialLogin, data: dict[str, Any]) -> Any:
        """Of a profile, the site keeps only what tells the member which account they linked."""
        given = login.account.extra_data
        name = given.get("global_name") or given.get("username") or given.get("given_name") or ""
        login.account.extra_data = {"label": given.get("username") or data.get("email") or name}
        login.user.username = names.tidy_name(name)[: names.MAX_NAME_LENGTH]
        login.user.email = data.get("email") or ""
        return login.user

    def pre_social_login(self, request: HttpRequest, login: SocialLogin) -> None:
        login.token = None  # It has done its work, and would wait in the session.
        process = login.state.get("process")
        if process == AuthProcess.REDIRECT:
            refusal = _check_confirmation(request, login)
        elif process == AuthProcess.CONNECT:
            refusal = _check_link(request, login)
        else:
            refusal = self._check_arrival(request, login)
        if refusal:
            _turn_back(request, login.state, refusal % {"provider": login.provider.name})

    def _check_arrival(self, request: HttpRequest, login: SocialLogin) -> str:
        if request.user.is_authenticated:  # They have signed in meanwhile, in another tab.
            raise ImmediateHttpResponse(redirect(login.state.get("next") or "home"))
        if login.is_existing:
            is_claim = get_claim_code(login.state)
            return _("That %(provider)s account is linked to another member.") if is_claim else ""
        # An address never finds an account. One that the provider vouches for gets a hint.
        vouched = [each.email.lower() for each in login.email_addresses if each.verified]
        if EmailAddress.objects.filter(email__in=vouched).exists():
            return _(
                "A member has that address already. If it is you, sign in as you usually do, "
                "and then link %(provider)s in your account."
            )
        if not self.is_open_for_signup(request, login):
            return _(
                "No member has linked that %(provider)s account. If you are one, sign in as "
                "you usually do, and then link it. To join the league, ask a dealer for a link."
            )
        return ""

    def is_open_for_signup(self, request: HttpRequest, login: SocialLogin) -> bool:
        if code := get_claim_code(login.state):
            return bool(placeholders.get_link(code))
        return bool(super().is_open_for_signup(request, login))

    def save_user(self, request: HttpRequest, login: SocialLogin, form: Any = None) -> User:
        given = form.cleaned_data
        # The provider's word confirms only the address that the newcomer has kept.
        login.email_addresses = [
            each for each in login.email_addresses if each.email.lower() == given["email"]
        ]
        if code := get_claim_code(login.state):

            def link(member: User) -> None:
                login.user = member
                login.save(request)

            return placeholders.claim_placeholder(code, given["email"], None, then=link)
        with transaction.atomic():
            user: User = super().save_user(request, login, form)
        return user

    def on_authentication_error(
        self,
        request: HttpRequest,
        provider: Any,
        error: str | None = None,
        exception: Exception | None = None,
        extra_context: dict[str, Any] | None = None,
    ) -> None:
        if error == AuthError.CANCELLED:
            said = _("You said no at %(provider)s, so nothing has changed.")
        elif exception:
            log.warning("A sign-in with %s failed: %s", provider.name, exception)
            said = _("%(provider)s did not answer as it should. Try again in a moment.")
        else:
            said = _("That visit to %(provider)s was not finished, or is too old. Try again.")
        state = (extra_context or {}).get("state")
        if state is None and request.user.is_authenticated:  # They pressed Back after signing in.
            raise ImmediateHttpResponse(redirect("home"))
        _turn_back(request, state or {}, said % {"provider": provider.name})


def _check_confirmation(request: HttpRequest, login: SocialLogin) -> str:
    if not (login.is_existing and login.user == request.user):
        return _("That is not the %(provider)s account that you have linked.")
    providers.record_confirmation(request)
    return ""


def _check_link(request: HttpRequest, login: SocialLogin) -> str:
    if not request.user.is_authenticated:
        return _("You were signed out meanwhile. Sign in, and link %(provider)s again.")
    if login.is_existing and login.user != request.user:
        return _("That %(provider)s account is linked to another member.")
    if login.account.provider in providers.list_linked(request.user):
        return _("You have linked a %(provider)s account already.")
    return ""


def _turn_back(request: HttpRequest, state: dict[str, Any], sentence: str) -> NoReturn:
    """To the page where they set out, still on their way to wherever they were going."""
    if code := get_claim_code(state):
        path = reverse("claim-account", args=[code])
    else:
        starts = {
            AuthProcess.CONNECT: "socialaccount_connections",
            AuthProcess.REDIRECT: "confirm-by-provider",
        }
        path = reverse(starts.get(state.get("process"), "account_login"))
    messages.error(request, sentence)
    onward = f"?{urlencode({'next': state['next']})}" if state.get("next") else ""
    raise ImmediateHttpResponse(redirect(path + onward))
