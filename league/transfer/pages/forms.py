"""The form that takes a file or pasted text, and keeps it until the dealer confirms."""

import secrets
from dataclasses import replace
from typing import Any

from django import forms
from django.core.cache import cache
from django.utils.translation import gettext_lazy as _

from accounts.requests import MemberRequest
from league.transfer.importing.problems import BadFile
from league.transfer.importing.source import MOST_BYTES, Source

KEPT_SECONDS = 24 * 3600
AS_FOUND = ("", _("As the file shows"))
ENCODINGS = [
    ("utf_8", "UTF-8"),
    ("utf_16_le", "UTF-16"),
    ("cp1252", _("Western European (Windows-1252)")),
    ("mac_roman", _("Western European (Macintosh)")),
    ("cp850", _("Western European (MS-DOS)")),
    ("cp1250", _("Central European (Windows-1250)")),
    ("cp1251", _("Cyrillic (Windows-1251)")),
    ("cp1253", _("Greek (Windows-1253)")),
    ("cp1254", _("Turkish (Windows-1254)")),
    ("cp1255", _("Hebrew (Windows-1255)")),
    ("cp1256", _("Arabic (Windows-1256)")),
    ("cp1257", _("Baltic (Windows-1257)")),
    ("cp932", _("Japanese (Shift JIS)")),
    ("gb18030", _("Simplified Chinese (GB18030)")),
    ("cp950", _("Traditional Chinese (Big5)")),
    ("cp949", _("Korean (Windows-949)")),
]


class SourceForm(forms.Form):
    file = forms.FileField(
        label=_("A file"), help_text=_("CSV, text or xlsx, up to 5 MB."), required=False
    )
    text = forms.CharField(
        label=_("Or paste it"),
        required=False,
        strip=False,
        widget=forms.Textarea(attrs={"rows": 6, "spellcheck": "false", "wrap": "off"}),
    )
    draft = forms.CharField(required=False, widget=forms.HiddenInput)
    encoding = forms.ChoiceField(
        label=_("Encoding"), choices=[AS_FOUND, *ENCODINGS], required=False
    )
    sheet = forms.CharField(label=_("The workbook’s sheet"), max_length=31, required=False)

    def __init__(self, request: MemberRequest) -> None:
        sent = request.method == "POST"
        super().__init__(request.POST if sent else None, request.FILES if sent else None)
        # One for each dealer and page, so that drafts cannot pile up.
        self.key = f"import:{request.user.pk}:{type(self).__name__}"
        self.kept_name = ""

    def choices(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in ("file", "text", "draft")]

    def has_choices(self) -> bool:
        return any(field.value() or field.errors for field in self.choices())

    def source(self) -> Source:
        """What was sent now or, failing that, what was sent for the preview."""
        given: dict[str, Any] = self.cleaned_data
        draft, kept = secrets.token_hex(16), None
        if given["file"]:
            kept = Source(given["file"].read(MOST_BYTES + 1), given["file"].name)
            given["text"] = ""
        elif given["text"].strip():
            kept = Source(given["text"].encode(), encoding="utf_8")
        if kept:
            cache.set(self.key, (draft, kept), KEPT_SECONDS)
            self.data = {**dict(self.data.items()), "draft": draft, "text": given["text"]}
        else:
            draft, kept = cache.get(self.key, ("", None))
            if not given["draft"]:
                raise BadFile(str(_("Choose a file, or paste its text.")))
            if kept is None or draft != given["draft"]:
                raise BadFile(str(_("That preview is too old, or was replaced. Send it again.")))
        self.kept_name = kept.name
        chosen = {field.name: given[field.name] for field in self.choices()}
        return replace(kept, **chosen | {"encoding": kept.encoding or given["encoding"]})

    def refuse(self, bad: BadFile) -> None:
        for sentence in bad.sentences:
            self.add_error(None, sentence)
        if bad.choice:
            settle = _("Settle it under “%s”, below.") % self.fields[bad.choice].label
            self.add_error(None, settle)
            self.add_error(bad.choice, _("Choose this, and preview again."))


class ResultsForm(SourceForm):
    day_first = forms.TypedChoiceField(
        label=_("Order of dates"),
        choices=[
            AS_FOUND,
            ("day", _("Day first: 03/04 is 3 April")),
            ("month", _("Month first: 03/04 is 4 March")),
        ],
        coerce=lambda first: first == "day",
        empty_value=None,
        required=False,
    )
    decimal_mark = forms.ChoiceField(
        label=_("Decimal mark"),
        choices=[
            AS_FOUND,
            (".", _("Point: 1,000 is a thousand")),
            (",", _("Comma: 1.000 is a thousand")),
        ],
        required=False,
    )
    field_order = ["file", "text", "day_first", "decimal_mark"]
