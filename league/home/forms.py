from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from django import forms
from django.contrib.auth.password_validation import validate_password
from django.core.validators import RegexValidator
from django.utils.text import normalize_newlines
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.signup import list_time_zones
from games.identity.colours import HOUSE

# Even in emoji, so much fits in one request.
MAX_TEXT_LENGTH = 10_000


class LineField(forms.CharField):
    """One line of visible text, since it may go into a mail's headers."""

    default_validators = [
        RegexValidator(
            "[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]",
            _("Leave out control characters."),
            inverse_match=True,
        )
    ]

    def to_python(self, value: Any) -> str:
        line = " ".join((super().to_python(value) or "").split())
        return line if any(each.isprintable() and each != " " for each in line) else ""


class TextField(forms.CharField):
    widget = forms.Textarea

    def to_python(self, value: Any) -> str:
        """A browser counts a line's end as one character, and sends two."""
        return normalize_newlines(super().to_python(value) or "")


class IdentityForm(forms.Form):
    name = LineField(label=_("Name"), max_length=40)
    motto = LineField(label=_("Motto"), max_length=80, required=False)
    accent = forms.RegexField(
        r"\A#[0-9a-fA-F]{6}\Z",
        label=_("Colour"),
        help_text=_("Any will do. The site lightens or darkens it wherever text needs that."),
        error_messages={"invalid": _("Give a colour such as #7a2740.")},
        widget=forms.ColorInput,
    )

    def clean_accent(self) -> str:
        """A colour picker cannot be left empty, so it shows the house's green for none."""
        accent: str = self.cleaned_data["accent"].lower()
        return "" if accent == HOUSE.on_light or "house_colours" in self.data else accent


class CrestForm(forms.Form):
    picture = forms.FileField(
        label=_("A new crest"),
        help_text=_("A PNG, JPEG, WebP or GIF of up to 5 MB. A square one looks best."),
        # An iPhone then converts its photos by itself.
        widget=forms.FileInput({"accept": "image/png,image/jpeg,image/webp,image/gif"}),
    )


class PageForm(forms.Form):
    title = LineField(label=_("Title"), max_length=40)
    body = TextField(
        label=_("Text"),
        help_text=_("You can use **bold**, *italics*, # headings, - lists and [links](https://…)."),
        max_length=MAX_TEXT_LENGTH,
    )
    version = forms.CharField(widget=forms.HiddenInput, required=False)


class PostForm(PageForm):
    title = LineField(label=_("Title"), max_length=100)


class NewPostForm(PostForm):
    is_pinned = forms.BooleanField(label=_("Pin it to the top"), required=False)
    is_sent = forms.BooleanField(
        label=_("Send it to everyone"),
        help_text=_("To inboxes, by mail and push, and to Discord or Slack. You can do it later."),
        required=False,
    )


class FirstDealerForm(forms.Form):
    username = forms.CharField(
        label=_("Your name"),
        help_text=_("The one that you have in the league."),
        max_length=User._meta.get_field("username").max_length,
        widget=forms.TextInput({"autocomplete": "username"}),
    )
    email = forms.EmailField(label=_("Mail address"), max_length=254)
    password = forms.CharField(
        label=_("Password"),
        help_text=_("At least 8 characters."),
        strip=False,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=list_time_zones,
        widget=forms.Select({"data-guess-zone": True}),
    )

    def clean_username(self) -> str:
        name: str = get_adapter().clean_username(self.cleaned_data["username"])
        return name

    def clean_email(self) -> str:
        address: str = self.cleaned_data["email"].lower()
        if EmailAddress.objects.filter(email=address).exists():
            raise forms.ValidationError(
                _("An account has that address. Sign in to it, and open this link again.")
            )
        return address

    def build_user(self) -> User:
        fields = {**self.cleaned_data}
        password = fields.pop("password")
        user = User(**fields)
        user.set_password(password)
        return user
