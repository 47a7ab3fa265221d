"""The engine's phrases in the reader's language, with names in place of seats."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from django.utils import translation
from django.utils.html import escape, format_html

from accounts.models import User
from games.engine.phrases import Gambler, Phrase, Renderer
from games.tables.models import Occupancy, Table
from games.tables.rendering import cards
from games.tables.sitters import Sitter


@dataclass(frozen=True)
class TextRenderer(Renderer):
    sitters: Sequence[Sitter] = ()
    """In joining order."""
    at: datetime | None = None
    """A seat is named for whoever sat there at this time; by default, for its last player."""
    others: Mapping[int, str] = field(default_factory=dict)
    """By gambler number, the names of members with no seat, such as dealers."""

    def wording(self, phrase: Phrase) -> str:
        count = phrase.parts.get("count")
        if phrase.plural and isinstance(count, int):
            return translation.ngettext(phrase.text, phrase.plural, count)
        return translation.gettext(phrase.text)

    def seat(self, seat: int) -> str:
        there = [sitter for sitter in self.sitters if sitter.seat == seat]
        by_then = [sitter for sitter in there if self.at is None or sitter.joined_at <= self.at]
        return self.name((by_then or there)[-1].name) if there else super().seat(seat)

    def gambler(self, number: int) -> str:
        names = {sitter.gambler_number: sitter.name for sitter in self.sitters}
        return self.name(names.get(number) or self.others.get(number) or super().gambler(number))

    def name(self, name: str) -> str:
        return name


class HtmlRenderer(TextRenderer):
    """Every piece is escaped as it is said, so the whole is safe."""

    def wording(self, phrase: Phrase) -> str:
        return escape(super().wording(phrase))

    def literal(self, text: str) -> str:
        return escape(text)

    def name(self, name: str) -> str:
        return format_html('<bdi class="name">{}</bdi>', name)

    def card(self, card: str) -> str:
        return cards.render_inline(card)


def refer_to(member: User) -> Gambler:
    return Gambler(number=member.gambler_number)


def look_up_names(phrases: Iterable[Phrase], known: Iterable[Sitter] = ()) -> dict[int, str]:
    """By gambler number, for a voice's `others`. With nobody to look up, there is no query."""
    numbers = {number for phrase in phrases for number in phrase.gamblers()}
    unknown = numbers - {sitter.gambler_number for sitter in known}
    members = User.with_bots.filter(gambler_number__in=unknown)
    return dict(members.values_list("gambler_number", "username"))


def make_renderer(table: Table) -> TextRenderer:
    occupancies = Occupancy.objects.filter(table=table).select_related("user").order_by("pk")
    return TextRenderer([Sitter.of(occupancy) for occupancy in occupancies])
