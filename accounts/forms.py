from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from allauth.account.fields import EmailField
from allauth.account.models import EmailAddress
from allauth.account.utils import perform_login
from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from accounts.addresses import has_confirmed_address, replace_address
from accounts.destinations import add_destination
from accounts.guests import get_guest
from accounts.models import ApiToken, User
from accounts.second_step import list_authenticators
from accounts.signup import list_time_zones


class AboutField(forms.CharField):
    MAX_LINES = 6

    def to_python(self, value: Any) -> str:
        lines = (" ".join(line.split()) for line in (super().to_python(value) or "").splitlines())
        return "\n".join(filter(None, lines))

    def validate(self, value: str) -> None:
        if value.count("\n") >= self.MAX_LINES:
            raise forms.ValidationError(_("Keep it to %d lines.") % self.MAX_LINES)


class ProfileForm(forms.ModelForm[User]):
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=list_time_zones)
    about = AboutField(
        label=_("About you"),
        help_text=_("A few lines for your player page, which anyone can read."),
        max_length=300,
        required=False,
        widget=forms.Textarea({"rows": 3, "dir": "auto"}),
    )

    class Meta:
        model = User
        fields = ["username", "about", "time_zone", "theme", "four_colours", "wants_mail"]
        help_texts = {"username": _("Your chips and history stay with you if you change it.")}

    def clean_about(self) -> str:
        about: str = self.cleaned_data["about"]
        if self.instance.is_suspended and about not in ("", self.instance.about):
            raise forms.ValidationError(_("While you are suspended, you can only clear this."))
        return about


class TokenForm(forms.ModelForm[ApiToken]):
    class Meta:
        model = ApiToken
        fields = ["label"]
        help_texts = {"label": _("What it is for, so that you know which to revoke.")}


class HouseLabels(forms.Form):
    """Calls allauth's fields what the rest of the site calls them."""

    LABELS = {
        "email": _("Mail address"),
        "login": _("Name or mail address"),
        "username": _("Name"),
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.label = self.LABELS.get(name, field.label)
            field.widget.attrs.pop("placeholder", None)


class SignupForm(HouseLabels, allauth.SignupForm):  # type: ignore[misc]
    pass


class LoginForm(HouseLabels, allauth.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        link = add_destination(self.request, reverse("account_reset_password"))
        self.fields["password"].help_text = format_html(
            '<a href="{}">{}</a>', link, _("Forgotten your password?")
        )

    @property
    def has_guest(self) -> bool:
        return get_guest(self.request) is not None


class ResetPasswordForm(HouseLabels, allauth.ResetPasswordForm):  # type: ignore[misc]
    pass


class ChangeAddressForm(HouseLabels, allauth.AddEmailForm):  # type: ignore[misc]
    LABELS = {"email": _("New address")}

    def save(self, request: HttpRequest) -> EmailAddress:
        """A confirmed address stays until the new one is confirmed. Any other goes at once."""
        if has_confirmed_address(self.user):
            return super().save(request)
        old = self.user.email
        address = replace_address(self.user, self.cleaned_data["email"])
        address.send_confirmation(request)
        if old:  # The old address may be a stranger's, so this mail leaves out the new one.
            get_adapter().send_notification_mail(
                "account/email/email_changed", self.user, email=old
            )
        messages.success(request, _("Your address is now %s.") % address.email)
        return address


class CorrectAddressForm(LoginForm):
    """Signing in, for a newcomer whose link went to a mistyped address."""

    LABELS = {"login": _("Name")}

    address = EmailField(label=_("The right address"))

    def clean(self) -> dict[str, Any]:
        super().clean()
        if self.user and has_confirmed_address(self.user):
            raise forms.ValidationError(
                _("Your address is confirmed already. Sign in, and change it in your account.")
            )
        # The address changes before allauth would ask for the second step.
        if self.user and list_authenticators(self.user).exists():
            raise forms.ValidationError(
                _(
                    "Your account has a second step. Sign in, and change the address in your "
                    "account. If you cannot, ask a dealer to remove that step."
                )
            )
        return self.cleaned_data

    def login(self, request: HttpRequest, redirect_url: str | None = None) -> HttpResponse:
        if self.user.is_active:
            replace_address(self.user, self.cleaned_data["address"].lower())
        response: HttpResponse = perform_login(request, self.user, None, redirect_url)
        return response
