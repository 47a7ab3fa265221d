"""Everything about a game, secrets and all."""

from typing import Any, Literal, Self

from games.engine.values import Value
from games.rulesets.double_bluff.calls import Call, Debt
from games.rulesets.double_bluff.claims import Published, Revealed, is_true
from games.rulesets.double_bluff.hands import Cards, without
from games.rulesets.double_bluff.moves import Claim, Verdict

PhaseName = Literal["exchange", "claim", "bluff"]


class Player(Value):
    hand: Cards
    count: int
    out: bool = False
    claim: Claim | None = None
    shown: str | None = None
    """The card that is published, during `bluff`."""
    votes: dict[int, Verdict] = {}
    """By claimant."""
    picks: dict[int, str] = {}
    """By creditor."""

    @property
    def claim_is_true(self) -> bool | None:
        return is_true(self.claim, self.hand) if self.claim else None

    @property
    def unpicked(self) -> Cards:
        return without(self.hand, self.picks.values())


class Transfer(Value):
    """A card that left a hand unpublished."""

    round: int
    card: str
    giver: int
    creditor: int | None = None
    receiver: int | None = None
    """The creditor, unless the card was discarded."""


class Round(Value):
    """A settled round. All of it is public but `hands`."""

    number: int
    claims: tuple[Revealed, ...]
    """One for each seat that played the round, absent or not."""
    calls: tuple[Call, ...]
    debts: tuple[Debt, ...]
    counts: tuple[int, ...]
    out: tuple[int, ...]
    """The seats that went out in this round."""
    hands: tuple[Cards, ...]
    """By seat, as the claims were judged. Empty in the view of one who may not see them."""


class State(Value):
    round: int = 1
    phase: PhaseName | None = "claim"
    players: tuple[Player, ...]
    decks: int
    stock: Cards
    discards: Cards = ()
    payments: tuple[Transfer, ...] = ()
    """Paid by players who went out, and arriving with the next exchange."""
    transfers: tuple[Transfer, ...] = ()
    rounds: tuple[Round, ...] = ()

    @property
    def playing(self) -> tuple[int, ...]:
        return tuple(seat for seat, player in enumerate(self.players) if not player.out)

    @property
    def published(self) -> tuple[Published, ...]:
        return tuple(
            Published(seat=seat, card=player.shown, claim=player.claim)
            for seat, player in enumerate(self.players)
            if player.shown
        )

    @property
    def debts(self) -> tuple[Debt, ...]:
        """What the open exchange settles."""
        return self.rounds[-1].debts if self.phase == "exchange" else ()

    def polls(self, seat: int) -> tuple[int, ...]:
        """The seats whose claims this one may vote on."""
        if self.phase != "bluff" or self.players[seat].out:
            return ()
        return tuple(other for other in self.playing if other != seat and self.players[other].claim)

    def choose(self, seat: int) -> tuple[int, ...]:
        """The creditors for whom this seat picks a card."""
        if self.players[seat].out:
            return ()
        return tuple(debt.creditor for debt in self.debts if debt.debtor == seat and debt.chosen)

    def with_player(self, seat: int, **changes: Any) -> Self:
        players = list(self.players)
        players[seat] = players[seat].but(**changes)
        return self.but(players=tuple(players))
