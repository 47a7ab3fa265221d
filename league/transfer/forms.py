"""The forms for importing a file, merging players or games, and claiming an account."""

import secrets
from dataclasses import replace
from typing import Any

from allauth.account.fields import EmailField, SetPasswordField
from allauth.account.models import EmailAddress
from django import forms
from django.core.cache import cache
from django.utils.translation import gettext_lazy as _

from accounts.middleware import MemberRequest
from accounts.models import User
from accounts.signup import SignupExtras
from league.standings.forms import PlayerField
from league.transfer import merges
from league.transfer.importing import results, roster
from league.transfer.importing.columns import NO_COLUMN, list_headings
from league.transfer.importing.problems import BadFile
from league.transfer.importing.sheets import Sheet, open_sheet
from league.transfer.importing.source import MAX_BYTES, Source
from league.transfer.importing.workbook import Fits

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
COLUMN_LABELS = {
    "player": _("The column of players"),
    "chips": _("The column of chips"),
    "date": _("The column of dates"),
    "gambler": _("The column of gambler numbers"),
    "game": _("The column of games"),
    "season": _("The column of seasons"),
    "place": _("The column of places"),
}


class SourceForm(forms.Form):
    columns: tuple[str, ...]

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
        self.headings: list[str] = []
        self.asks_for_columns = False
        for column in self.columns:
            # Not a choice field, since the headings are known only once the file is open.
            self.fields[f"{column}_column"] = forms.CharField(
                label=COLUMN_LABELS[column], required=False, widget=forms.Select
            )

    def choices(self) -> list[forms.BoundField]:
        others = ("file", "text", "draft", *(field.name for field in self.column_choices()))
        return [field for field in self if field.name not in others]

    def column_choices(self) -> list[forms.BoundField]:
        return [self[f"{column}_column"] for column in self.columns]

    def has_choices(self) -> bool:
        return any(field.value() or field.errors for field in self.choices())

    def has_column_choices(self) -> bool:
        return self.asks_for_columns or any(field.value() for field in self.column_choices())

    def open(self, fits: Fits) -> tuple[Source, Sheet]:
        """Opens the file, and offers its headings for each column."""
        source = self.source()
        sheet = open_sheet(source, fits)
        self.headings = [*dict.fromkeys(list_headings(sheet.header))]
        offered = [AS_FOUND, *((each, each) for each in self.headings), (NO_COLUMN, _("None"))]
        for field in self.column_choices():
            field.field.widget.choices = offered
        return source, sheet

    def source(self) -> Source:
        """What was sent now or, failing that, what was sent for the preview."""
        given: dict[str, Any] = self.cleaned_data
        draft, kept = secrets.token_hex(16), None
        if given["file"]:
            kept = Source(given["file"].read(MAX_BYTES + 1), given["file"].name)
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
        headings = {column: given[f"{column}_column"] for column in self.columns}
        chosen["columns"] = {column: heading for column, heading in headings.items() if heading}
        return replace(kept, **chosen | {"encoding": kept.encoding or given["encoding"]})

    def refuse(self, bad: BadFile) -> None:
        for sentence in bad.sentences:
            self.add_error(None, sentence)
        if bad.choice == "columns":
            self.asks_for_columns = True
        elif bad.choice:
            settle = _("Settle it under “%s”, below.") % self.fields[bad.choice].label
            self.add_error(None, settle)
            self.add_error(bad.choice, _("Choose this, and preview again."))


class RosterForm(SourceForm):
    columns = roster.COLUMNS
    numbered = forms.TypedChoiceField(
        label=_("Figures before a name"),
        choices=[
            AS_FOUND,
            ("number", _("A number: 50 Cent is gambler #50")),
            ("name", _("Part of the name: 50 Cent is a name")),
        ],
        coerce=lambda figure: figure == "number",
        empty_value=None,
        required=False,
    )
    field_order = ["file", "text", "numbered"]


class ResultsForm(SourceForm):
    columns = results.COLUMNS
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


def check_address_is_free(address: str) -> None:
    if EmailAddress.objects.filter(email=address) or User.objects.filter(email=address):
        raise forms.ValidationError(_("Another account has that address."))


class ClaimForm(SignupExtras):
    email = EmailField(label=_("Mail address"))
    # Asked twice, since a mistyped address would send password resets to a stranger.
    again = EmailField(label=_("Mail address, again"))
    password = SetPasswordField(label=_("Password"))
    field_order = ["email", "again", "password", "time_zone"]

    def clean_email(self) -> str:
        address: str = self.cleaned_data["email"].lower()
        check_address_is_free(address)
        return address

    def clean(self) -> dict[str, Any]:
        first, second = self.cleaned_data.get("email"), self.cleaned_data.get("again")
        if first and second and first != second.lower():
            self.add_error("again", _("The two addresses differ."))
        return self.cleaned_data


class MergePlayersForm(forms.Form):
    old = PlayerField(
        label=_("The placeholder"),
        help_text=_("An imported name that nobody has claimed, such as a misspelling."),
        widget=forms.TextInput({"list": "placeholders", "autocomplete": "off"}),
    )
    new = PlayerField(label=_("Who it really is"), help_text=_("A member, or another placeholder."))


class MergeGamesForm(forms.Form):
    def __init__(self, data: Any) -> None:
        super().__init__(data)
        self.mergeable, unchosen = merges.list_mergeable_games(), ("", _("Choose a game"))
        self.fields["old"] = forms.ChoiceField(
            label=_("The name to give up"),
            choices=[unchosen, *((game, game) for game in self.mergeable)],
        )
        self.fields["new"] = forms.ChoiceField(
            label=_("The game that it really is"),
            choices=[unchosen, *merges.list_current_games().items()],
        )
