"""Entering a move. It stays secret, and can be changed, until its phase closes.

A refusal draws only on the mover's own hand and entries, and on what is public.
"""

from typing import TypeVar

from games.engine.phrases import phrase, shown, who
from games.engine.ruleset import IllegalMove
from games.rulesets.double_bluff.claims import check_kind
from games.rulesets.double_bluff.hands import Cards, without
from games.rulesets.double_bluff.moves import Claim, Give, Move, Vote
from games.rulesets.double_bluff.state import State

T = TypeVar("T")


def enter_move(state: State, seat: int, move: Move) -> State:
    if seat not in state.playing:
        raise IllegalMove(phrase("You are out of this game, but you can watch the rest of it."))
    match move:
        case Claim():
            return _enter_claim(state, seat, move)
        case Vote():
            return _enter_vote(state, seat, move)
        case Give():
            return _enter_pick(state, seat, move)


def _enter_claim(state: State, seat: int, claim: Claim) -> State:
    hand = state.players[seat].hand
    if state.phase == "bluff":
        raise IllegalMove(
            phrase("This round’s claims are published, so yours can no longer change.")
        )
    _require_card(hand, claim.card)
    check_kind(claim)
    if claim.kind == "only_of_suit":
        if claim.position is not None:
            raise IllegalMove(
                phrase("The only card of a suit has no position. Leave the position out.")
            )
    elif claim.position is None or claim.position > len(hand):
        raise IllegalMove(
            phrase(
                "Give a position from 1 to {held}, the number of cards you hold.", held=len(hand)
            )
        )
    return state.with_player(seat, claim=claim)


def _enter_vote(state: State, seat: int, vote: Vote) -> State:
    if state.phase != "bluff":
        raise IllegalMove(phrase("You can call once this round’s claims are published."))
    if vote.seat == seat:
        raise IllegalMove(phrase("You can call only other players’ claims."))
    _require_seat(state, vote.seat)
    if vote.seat not in state.polls(seat):
        raise IllegalMove(
            phrase("{player} has no claim to call this round.", player=who(vote.seat))
        )
    votes = _replace_entry(state.players[seat].votes, vote.seat, vote.verdict)
    return state.with_player(seat, votes=votes)


def _enter_pick(state: State, seat: int, give: Give) -> State:
    player = state.players[seat]
    if state.phase != "exchange":
        raise IllegalMove(phrase("You can pick a card to give only during the exchange."))
    _require_seat(state, give.seat)
    if give.seat not in state.choose(seat):
        raise IllegalMove(phrase("You have no card to choose for {player}.", player=who(give.seat)))
    if give.card is not None:
        _require_card(player.hand, give.card)
        for_others = _replace_entry(player.picks, give.seat, None).values()
        if give.card not in without(player.hand, for_others):
            raise IllegalMove(
                phrase(
                    "The {card} is picked for someone else. "
                    "Pick another card, or withdraw that pick first.",
                    card=shown(give.card),
                )
            )
    return state.with_player(seat, picks=_replace_entry(player.picks, give.seat, give.card))


def _require_card(hand: Cards, card: str) -> None:
    if card not in hand:
        raise IllegalMove(
            phrase("You do not hold the {card}. Choose a card from your hand.", card=shown(card))
        )


def _require_seat(state: State, seat: int) -> None:
    if seat >= len(state.players):
        raise IllegalMove(
            phrase(
                "There is no such seat. Seats run from 0 to {last}.", last=len(state.players) - 1
            )
        )


def _replace_entry(entries: dict[int, T], seat: int, entry: T | None) -> dict[int, T]:
    """In seat order, so that the order of a player's moves leaves no trace."""
    changed = {**entries, seat: entry}
    return {key: value for key in sorted(changed) if (value := changed[key]) is not None}
