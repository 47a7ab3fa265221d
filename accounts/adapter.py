"""The league's changes to allauth: names, links and mail."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailConfirmationHMAC
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts import names, providers
from accounts.destinations import add_destination
from accounts.models import User


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "duplicate_email": _("Your account has that address already."),
        "email_password_mismatch": _("That address and password are not correct."),
        "username_password_mismatch": _("That name and password are not correct."),
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        # allauth asks the database to ignore case, which SQLite does for ASCII alone.
        name = names.tidy_name(super().clean_username(username, shallow=True))
        if not shallow:
            User.objects.check_name_is_free(name)
        return name

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        # Wrong passwords are counted by name, so every spelling of one must count together.
        if "username" in credentials:
            credentials["username"] = names.make_name_key(credentials["username"])
        super().pre_authenticate(request, **credentials)

    def is_reauthentication_required(self, **kwargs: Any) -> bool:
        is_required: bool = super().is_reauthentication_required(**kwargs)
        return is_required and not providers.is_confirmed(self.request)

    def get_reauthentication_methods(self, user: User) -> list[dict[str, Any]]:
        """The first is the one that is asked for. allauth's code by mail is left out."""
        words = {
            "reauthenticate": _("Use your password"),
            "mfa_reauthenticate:webauthn": _("Use a passkey"),
            "mfa_reauthenticate": _("Use a code"),
        }
        usable = {each["id"]: each for each in super().get_reauthentication_methods(user)}
        methods = [usable[key] | {"description": words[key]} for key in words if key in usable]
        if linked := providers.list_linked(user):
            said = _("Use %s") % " / ".join(linked.values())
            methods.append(
                {"id": "provider", "description": said, "url": reverse("confirm-by-provider")}
            )
        return methods

    def get_email_confirmation_url(
        self, request: HttpRequest, emailconfirmation: EmailConfirmationHMAC
    ) -> str:
        # The link carries the destination, since the mail may be opened on another device.
        path = reverse("account_confirm_email", args=[emailconfirmation.key])
        return settings.SITE_URL + add_destination(request, path)

    def get_reset_password_from_key_url(self, key: str) -> str:
        member, _dash, token = key.partition("-")
        path = reverse("account_reset_password_from_key", args=[member, token])
        return settings.SITE_URL + add_destination(self.request, path)

    def respond_email_verification_sent(
        self, request: HttpRequest, user: User | None
    ) -> HttpResponse:
        return redirect(add_destination(request, reverse("account_email_verification_sent")))

    def send_notification_mail(
        self,
        template_prefix: str,
        user: User,
        context: dict[str, Any] | None = None,
        email: str | None = None,
    ) -> None:
        # allauth does not pass the member to these mails' templates.
        context = {"user": user, **(context or {})}
        super().send_notification_mail(template_prefix, user, context, email)
