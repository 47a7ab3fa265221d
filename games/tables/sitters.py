"""Who sat where and when: the public side of an occupancy. An anonymous table's is made here."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from django.urls import reverse

from accounts import bots
from games.engine.phrases import Account, Gambler, Part, Phrase
from games.tables import aliases
from games.tables.models import Occupancy, Table

# The parts of a sentence whose name everyone has seen: a dealer's, and the one on a post. If that
# member also has a seat, an alias there would give them away.
NAMED_OPENLY = ("dealer", "writer")


@dataclass(frozen=True)
class Sitter:
    name: str
    gambler_number: int
    seat: int | None
    joined_at: datetime
    has_left: bool
    is_on_offer: bool = False
    agrees: bool = False
    bot_level: str = ""
    account: int = field(default=0, repr=False)
    """The id by which stored sentences refer to them. It is never shown."""
    alias_number: int = 0
    """For a person at an anonymous table, even once it has ended."""
    used_token: bool = False
    """Whether they made a move by token. False until the game has finished."""

    @property
    def alias(self) -> str:
        return aliases.get_name(self.alias_number)

    @property
    def is_disguised(self) -> bool:
        """Whether the name and the number are those of their alias."""
        return self.gambler_number == self.alias_number

    @property
    def bare_name(self) -> str:
        """The name without a bot's mark, for pages that show a badge instead."""
        return self.name.removesuffix(bots.MARK)

    @property
    def url(self) -> str:
        return "" if self.is_disguised else reverse("player", args=[self.gambler_number])


def list_sitters(table: Table, occupancies: Sequence[Occupancy]) -> list[Sitter]:
    """From all of the table's occupancies, in joining order."""
    numbers = _number_aliases(table, occupancies)
    sitters = [
        Sitter(
            each.user.username,
            each.user.gambler_number,
            each.seat,
            each.joined_at,
            each.left_at is not None,
            each.is_on_offer,
            each.agrees,
            each.bot_level,
            each.user_id,
            numbers.get(each.user_id, 0),
            each.used_token and table.stored_result is not None,
        )
        for each in occupancies
    ]
    if not table.hides_names:
        return sitters
    # Others may know who opened the table or who came last, so the order of coming is hidden too.
    first = sorted(sitters[: table.seats], key=lambda each: each.seat or 0)
    first = [replace(each, joined_at=table.created_at) for each in first]
    return [
        replace(each, name=each.alias, gambler_number=each.alias_number) if each.alias else each
        for each in (*first, *sitters[table.seats :])
    ]


def disguise(sentence: Phrase, table: Table, occupancies: Sequence[Occupancy]) -> Phrase:
    """For a sentence that is to be stored. Read without the table, it still gives only aliases."""
    if not table.hides_names:
        return sentence
    numbers = _number_aliases(table, occupancies)

    def swap(name: str, part: Part) -> Part:
        if isinstance(part, Account) and part.account in numbers and name not in NAMED_OPENLY:
            return Gambler(number=numbers[part.account])
        return swap_all(part) if isinstance(part, Phrase) else part

    def swap_all(whole: Phrase) -> Phrase:
        return whole.but(parts={name: swap(name, part) for name, part in whole.parts.items()})

    return swap_all(sentence)


def _number_aliases(table: Table, occupancies: Sequence[Occupancy]) -> dict[int, int]:
    """By account. A bot goes by its own name."""
    numbers = {}
    for index, each in enumerate(occupancies if table.anonymous else ()):
        if each.bot_level:
            continue
        if each.seat is None:
            numbers[each.user_id] = aliases.UNDEALT
        else:
            is_substitute = index >= table.seats
            numbers[each.user_id] = aliases.make_number(
                table.pk, index if is_substitute else each.seat
            )
    return numbers
