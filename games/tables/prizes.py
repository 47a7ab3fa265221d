"""What a table pays: the chips that its rules award, under the prizes that it was opened with."""

from collections.abc import Sequence
from typing import Protocol

from django.utils.translation import gettext as _

from games.engine.results import CHIPS_BY_WINNERS, Result, chips_each
from games.exceptions import Illegal

STANDARD_PRIZES = tuple(CHIPS_BY_WINNERS.values())
MAX_PRIZE = 1000
MAX_PRIZES = 16


class Prized(Protocol):
    """A table, or a row that was read from one."""

    @property
    def prizes(self) -> Sequence[int] | None: ...

    @property
    def usual_prizes(self) -> Sequence[int] | None: ...


def check_prizes(prizes: Sequence[int], most: int = MAX_PRIZES) -> None:
    if not 1 <= len(prizes) <= min(most, MAX_PRIZES):
        raise Illegal(_("Give from 1 to %d prizes.") % min(most, MAX_PRIZES), "prizes")
    if not all(0 <= chips <= MAX_PRIZE for chips in prizes):
        raise Illegal(_("A prize is from 0 to %d chips.") % MAX_PRIZE, "prizes")
    if [*prizes] != sorted(prizes, reverse=True):
        raise Illegal(_("No prize can be larger than the one before it."), "prizes")


def get_prize(prizes: Sequence[int], number: int) -> int:
    """The first, the second and so on. Beyond the last there is nothing."""
    return prizes[number - 1] if 1 <= number <= len(prizes) else 0


def count_chips(table: Prized, result: Result) -> tuple[int, ...]:
    """By seat. What a host entered stands, and a game that nobody won pays no prize."""
    if result.is_entered or not result.winners:
        return result.chips
    if table.prizes:
        return _pay_by_place(table.prizes, result)
    if table.usual_prizes:
        return _pay_winners(table.usual_prizes, result)
    return result.chips


def _pay_by_place(prizes: Sequence[int], result: Result) -> tuple[int, ...]:
    """Each of those who share a place gets its prize."""
    # Such as a player of Double Bluff who wins without ever making a claim.
    unpaid = [seat for seat in result.winners if not result.chips[seat]]
    forfeits = unpaid if chips_each(len(result.winners)) else []
    return tuple(
        0 if seat in forfeits else get_prize(prizes, place)
        for seat, place in enumerate(result.places)
    )


def _pay_winners(usual: Sequence[int], result: Result) -> tuple[int, ...]:
    """In place of the standard prize. A game that pays in some other way is left to it."""
    winners, least = len(result.winners), 1 if result.side else 0
    standard, prize = max(chips_each(winners), least), max(get_prize(usual, winners), least)
    return tuple(
        prize if seat in result.winners and chips == standard else chips
        for seat, chips in enumerate(result.chips)
    )
