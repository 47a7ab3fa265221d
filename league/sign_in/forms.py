from typing import Any

from allauth.mfa.adapter import get_adapter
from allauth.mfa.totp.forms import ActivateTOTPForm
from allauth.mfa.webauthn import forms as webauthn
from allauth.socialaccount.forms import SignupForm
from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.forms import HouseLabels
from accounts.second_step import list_authenticators
from league.sign_in.adapter import get_claim_code
from league.transfer import placeholders
from league.transfer.forms import check_address_is_free

MAX_PASSKEYS = 10
MAX_PASSKEY_NAME_LENGTH = 60


class ProviderSignupForm(HouseLabels, SignupForm):  # type: ignore[misc]
    """One who came by a claim link has a name already."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        code = get_claim_code(self.sociallogin.state)
        self.placeholder = placeholders.get_link(code).member if code else None
        if self.placeholder:
            del self.fields["username"]

    def validate_unique_email(self, value: str) -> str:
        if self.placeholder:
            check_address_is_free(value)
        return str(super().validate_unique_email(value))


class ActivateAppForm(HouseLabels, ActivateTOTPForm):  # type: ignore[misc]
    LABELS = {"code": _("The code that the app shows")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["code"].widget.attrs["inputmode"] = "numeric"


class PasskeyForm(forms.Form):
    def full_clean(self) -> None:
        try:
            super().full_clean()
        except KeyError:  # allauth lets this through, for a credential that lacks a part.
            self.add_error("credential", get_adapter().validation_error("incorrect_code"))


class PasskeyLoginForm(PasskeyForm, webauthn.LoginWebAuthnForm):  # type: ignore[misc]
    pass


class PasskeyStepForm(PasskeyForm, webauthn.AuthenticateWebAuthnForm):  # type: ignore[misc]
    pass


class PasskeyAgainForm(PasskeyForm, webauthn.ReauthenticateWebAuthnForm):  # type: ignore[misc]
    pass


class AddPasskeyForm(PasskeyForm, webauthn.AddWebAuthnForm):  # type: ignore[misc]
    name = forms.CharField(label=_("Name"), max_length=MAX_PASSKEY_NAME_LENGTH, required=False)
    passwordless = forms.BooleanField(
        label=_("Let it sign me in without a password"),
        help_text=_("Your device then asks for your fingerprint, face or PIN."),
        initial=True,
        required=False,
    )

    def clean(self) -> dict[str, Any]:
        if list_authenticators(self.user).filter(type="webauthn").count() >= MAX_PASSKEYS:
            raise forms.ValidationError(
                _("You can have %d passkeys. Remove one first.") % MAX_PASSKEYS
            )
        return super().clean() or {}


class RenamePasskeyForm(webauthn.EditWebAuthnForm):  # type: ignore[misc]
    name = forms.CharField(label=_("Name"), max_length=MAX_PASSKEY_NAME_LENGTH)
