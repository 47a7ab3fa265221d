from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import ApiToken, User
from accounts.signup import time_zones


class ProfileForm(forms.ModelForm[User]):
    time_zone = forms.ChoiceField(label=_("Time zone"), choices=time_zones)

    class Meta:
        model = User
        fields = ["username", "time_zone", "theme", "four_colours", "wants_mail"]
        help_texts = {"username": _("Your chips and history stay with you if you change it.")}


class TokenForm(forms.ModelForm[ApiToken]):
    class Meta:
        model = ApiToken
        fields = ["label"]
        help_texts = {"label": _("What it is for, so that you know which to revoke.")}
