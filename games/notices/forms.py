"""The form on which a member chooses notices."""

from django import forms
from django.utils.translation import gettext_lazy

from games.notices.models import Channel, Kind


class TopicsForm(forms.Form):
    site = forms.MultipleChoiceField(choices=Kind, required=False)
    mail = forms.MultipleChoiceField(choices=Kind, required=False)
    push = forms.MultipleChoiceField(choices=Kind, required=False)
    wants_mail = forms.BooleanField(label=gettext_lazy("Mail me about my games"), required=False)

    def grid(self) -> list[tuple[Kind, list[tuple[Channel, bool]]]]:
        return [
            (kind, [(channel, kind in self[channel.value].value()) for channel in Channel])
            for kind in Kind
        ]
