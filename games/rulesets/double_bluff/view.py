"""What one viewer may see, with the log of each card that left or joined a hand."""

from collections.abc import Iterator
from functools import cache
from typing import Any, Literal

from games.engine.events import DEALER, Viewer
from games.engine.values import BySeat, Seat, Value
from games.rulesets.double_bluff.calls import Debt
from games.rulesets.double_bluff.claims import Published
from games.rulesets.double_bluff.hands import Cards
from games.rulesets.double_bluff.moves import Claim, Verdict
from games.rulesets.double_bluff.state import PhaseName, Round, State


class LogEntry(Value):
    round: int
    """What a player pays on going out is under the next round, when it arrives."""
    kind: Literal["sent", "received", "discarded"]
    card: str
    seat: int | None = None
    """To whom, or from whom. A discard has one if it was owed to a player who is out."""


# Cached for speed: every view rebuilds its log, and few entries are different.
_entry = cache(LogEntry)


def build_log(state: State, seat: int) -> tuple[LogEntry, ...]:
    return tuple(sorted(_list_log_entries(state, seat), key=lambda entry: entry.round))


def _list_log_entries(state: State, seat: int) -> Iterator[LogEntry]:
    """Within any one round, these come in the order of play."""
    given = [each for each in (*state.transfers, *state.payments) if each.giver == seat]
    for each in given:
        if each.receiver is not None:
            yield _entry(round=each.round, kind="sent", card=each.card, seat=each.receiver)
        elif each.creditor is not None:
            yield _entry(round=each.round, kind="discarded", card=each.card, seat=each.creditor)
    for each in state.transfers:
        if each.receiver == seat:
            yield _entry(round=each.round, kind="received", card=each.card, seat=each.giver)
    for round in state.rounds:
        for published in round.claims:
            if published.seat == seat:
                yield _entry(round=round.number, kind="discarded", card=published.card)
    for each in given:
        if each.creditor is None:
            yield _entry(round=each.round, kind="discarded", card=each.card)


class Secrets(Value):
    """What a seat alone knows. The defaults are for a viewer with no seat."""

    seat: int | None = None
    hand: Cards | None = None
    past_hands: tuple[Cards, ...] = ()
    """By settled round, as its claims were judged."""
    log: tuple[LogEntry, ...] = ()
    claim: Claim | None = None
    """This round's, whether published yet or not."""
    claim_is_true: bool | None = None
    votes: dict[int, Verdict] = {}
    """By claimant."""
    picks: dict[int, str] = {}
    """By creditor."""


class View(Secrets):
    round: int
    phase: PhaseName | None
    """None once the game is over."""
    counts: BySeat[int]
    out: tuple[Seat, ...]
    published: tuple[Published, ...]
    """This round's claims and absent players' cards, during `bluff`."""
    rounds: tuple[Round, ...]
    secrets: tuple[Secrets, ...]
    """By seat, for a dealer, and for everyone once the game is over. Otherwise empty."""
    polls: tuple[Seat, ...] = ()
    """The seats whose claims the viewer may vote on."""
    choose: tuple[Seat, ...] = ()
    """The seats for which the viewer picks a card in this exchange."""
    owes: tuple[Debt, ...] = ()
    """What the viewer pays when this exchange closes."""
    due: tuple[Debt, ...] = ()
    """What the viewer is paid when this exchange closes."""


def sees_everything(state: State, viewer: Viewer) -> bool:
    return viewer == DEALER or state.phase is None


def build_view(state: State, viewer: Viewer) -> View:
    seats = range(len(state.players))
    laid_open = sees_everything(state, viewer)
    return View(
        **(_build_own_fields(state, viewer) if isinstance(viewer, int) else {}),
        round=state.round,
        phase=state.phase,
        counts=tuple(player.count for player in state.players),
        out=tuple(seat for seat in seats if state.players[seat].out),
        published=state.published,
        rounds=state.rounds if laid_open else tuple(each.but(hands=()) for each in state.rounds),
        secrets=tuple(_build_secrets(state, seat) for seat in seats) if laid_open else (),
    )


def _build_own_fields(state: State, seat: int) -> dict[str, Any]:
    debts = () if state.players[seat].out else state.debts
    return vars(_build_secrets(state, seat)) | {
        "polls": state.polls(seat),
        "choose": state.choose(seat),
        "owes": tuple(debt for debt in debts if debt.debtor == seat),
        "due": tuple(debt for debt in debts if debt.creditor == seat),
    }


def _build_secrets(state: State, seat: int) -> Secrets:
    player = state.players[seat]
    return Secrets(
        seat=seat,
        hand=player.hand,
        past_hands=tuple(round.hands[seat] for round in state.rounds if round.hands),
        log=build_log(state, seat),
        claim=player.claim,
        claim_is_true=player.claim_is_true,
        votes=player.votes,
        picks=player.picks,
    )
