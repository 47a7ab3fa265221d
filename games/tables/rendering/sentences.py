"""The engine's phrases in the reader's language, with names in place of seats."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from django.utils import translation
from django.utils.html import escape, format_html

from accounts.models import User
from games.engine.phrases import (
    WORDING_ERRORS,
    Account,
    Gambler,
    Grid,
    Part,
    Phrase,
    Renderer,
    phrase,
)
from games.engine.values import Json
from games.tables import aliases, damage
from games.tables.models import Occupancy, Table
from games.tables.rendering import cards
from games.tables.rendering.languages import cache_by_language
from games.tables.sitters import Sitter, list_sitters

UNREADABLE = phrase("(This cannot be shown.)")


@dataclass(frozen=True)
class TextRenderer(Renderer):
    sitters: Sequence[Sitter] = ()
    """In joining order."""
    at: datetime | None = None
    """A seat is named for whoever sat there at this time; by default, for its last player."""
    others: Mapping[int, str] = field(default_factory=dict)
    """By gambler number, the names of members with no seat, such as dealers."""

    def say(self, part: Part) -> str:
        try:
            return super().say(part)
        except WORDING_ERRORS as error:
            damage.log_once(f"A sentence cannot be worded: {type(error).__name__}.")
            return self.literal(translation.gettext(UNREADABLE.text))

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
        names |= {sitter.alias_number: sitter.name for sitter in self.sitters}
        known = names.get(number) or self.others.get(number) or aliases.get_name(number)
        return self.name(known or super().gambler(number))

    def name(self, name: str) -> str:
        return name


@cache_by_language
def _word_as_html(text: str) -> str:
    return escape(translation.gettext(text))


class HtmlRenderer(TextRenderer):
    """Every piece is escaped as it is said, so the whole is safe."""

    def wording(self, phrase: Phrase) -> str:
        return escape(super().wording(phrase)) if phrase.plural else _word_as_html(phrase.text)

    def literal(self, text: str) -> str:
        return escape(text)

    def name(self, name: str) -> str:
        return format_html('<bdi class="name">{}</bdi>', name)

    def card(self, card: str) -> str:
        return cards.render_inline(card)

    def grid(self, grid: Grid) -> str:
        picture = cards.render_grid(grid.rows, grid.columns, grid.marked)
        if grid.caption is None:
            return f"{picture}{self.say(grid.words)}"
        words = format_html('<span class="unseen">{}</span>', TextRenderer().say(grid.words))
        return f'{picture}{words}<span aria-hidden="true">{self.say(grid.caption)}</span>'


def refer_to(member: User) -> Account:
    """For a sentence that is to be stored."""
    return Account(account=member.pk)


def dump_sentence(sentence: Phrase) -> Json:
    """For a sentence from another program, which may name members by gambler number."""
    members = User.with_bots.filter(gambler_number__in=[*sentence.gamblers()])
    accounts = {member.gambler_number: refer_to(member) for member in members}
    return sentence.map_leaves(
        lambda part: accounts.get(part.number, part) if isinstance(part, Gambler) else part
    ).as_json()


def load_sentences(
    stored: Iterable[object], where: str, known: Iterable[Sitter] = ()
) -> tuple[list[Phrase], dict[int, str]]:
    """The sentences with today's gambler numbers, and the names for a renderer's `others`.

    `where` is for the log, if one cannot be read. With nobody to look up, there is no query.
    """
    what = f"A sentence in {where}"
    sentences = [damage.read_value(Phrase, each, what) or UNREADABLE for each in stored]
    named = [
        {part.account for part in each.leaves() if isinstance(part, Account)} for each in sentences
    ]
    numbers = {sitter.account: sitter.gambler_number for sitter in known if not sitter.is_disguised}
    unknown = set[int]().union(*named) - numbers.keys()
    others = [*User.with_bots.filter(pk__in=unknown)] if unknown else []
    numbers |= {member.pk: member.gambler_number for member in others}

    def number(part: Part) -> Part:
        if isinstance(part, Account) and part.account in numbers:
            return Gambler(number=numbers[part.account])
        return part

    return (
        [
            each.map_leaves(number) if ids else each
            for each, ids in zip(sentences, named, strict=True)
        ],
        {member.gambler_number: member.username for member in others},
    )


def make_renderer(table: Table) -> TextRenderer:
    occupancies = Occupancy.objects.filter(table=table).select_related("user").order_by("pk")
    return TextRenderer(list_sitters(table, [*occupancies]))
