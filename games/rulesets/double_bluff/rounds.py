"""Publishing a round's claims, settling it when the polls lock, and going out."""

from collections import Counter

from games.engine.cards import DECK
from games.engine.chance import Chance, Stream
from games.engine.ruleset import Step
from games.rulesets.double_bluff.calls import find_debt, judge_call
from games.rulesets.double_bluff.claims import Revealed
from games.rulesets.double_bluff.events import (
    announce_claim,
    announce_end,
    announce_no_claims,
    announce_round,
    announce_settlement,
    whisper_sent,
)
from games.rulesets.double_bluff.hands import without
from games.rulesets.double_bluff.outcome import find_winners
from games.rulesets.double_bluff.state import Player, Round, State, Transfer

LAST_ROUND = 5
MIN_COUNT_TO_STAY_IN = 2


def publish_claims(state: State, chance: Chance) -> Step[State]:
    for seat in state.playing:
        player = state.players[seat]
        card = player.claim.card if player.claim else chance(f"absent {seat}").pick(player.hand)
        state = state.with_player(seat, shown=card)
    state = state.but(phase="bluff")
    events = tuple(map(announce_claim, state.published))
    if any(entry.claim for entry in state.published):
        return Step(state, events)
    settled = settle_round(state, chance)
    return Step(settled.state, (*events, announce_no_claims(), *settled.events))


def settle_round(state: State, chance: Chance) -> Step[State]:
    round = _reveal(state)
    state = _discard_published(state, round)
    over = round.number == LAST_ROUND or len(state.playing) <= 1
    earlier = len(state.transfers)
    for seat in round.out:
        # The last debts are settled as numbers only.
        if not over:
            state = pay_on_going_out(state, seat, chance(f"going out {seat}"))
        state = discard_hand(state, seat)
    parted_with = (*state.payments, *state.transfers[earlier:])
    events = (*announce_settlement(round), *map(whisper_sent, parted_with))
    if over:
        best = find_winners(round)
        return Step(state.but(phase=None), (*events, announce_end(best, round.counts[best[0]])))
    state = state.but(round=round.number + 1, phase="exchange")
    return Step(state, (*events, announce_round(state.round)))


def _reveal(state: State) -> Round:
    players = state.players
    claims = {
        entry.seat: Revealed(**dict(entry), true=players[entry.seat].claim_is_true)
        for entry in state.published
    }
    calls = tuple(
        judge_call(voter, other, players[voter].votes.get(other), true=bool(claims[other].true))
        for voter in state.playing
        for other in state.polls(voter)
    )
    debts = tuple(
        debt
        for call in calls
        if (debt := find_debt(call, active=players[call.voter].claim is not None))
    )
    owed, due = Counter(debt.debtor for debt in debts), Counter(debt.creditor for debt in debts)
    counts = tuple(
        player.count if player.out else len(player.hand) - 1 - owed[seat] + due[seat]
        for seat, player in enumerate(players)
    )
    return Round(
        number=state.round,
        claims=tuple(claims.values()),
        calls=calls,
        debts=debts,
        counts=counts,
        out=tuple(seat for seat in state.playing if counts[seat] < MIN_COUNT_TO_STAY_IN),
        hands=tuple(player.hand for player in players),
    )


def _discard_published(state: State, round: Round) -> State:
    players = list(state.players)
    for entry in round.claims:
        players[entry.seat] = Player(
            hand=without(players[entry.seat].hand, [entry.card]),
            count=round.counts[entry.seat],
            out=entry.seat in round.out,
        )
    return state.but(
        players=tuple(players),
        discards=(*state.discards, *(entry.card for entry in round.claims)),
        rounds=(*state.rounds, round),
    )


def pay_on_going_out(state: State, seat: int, stream: Stream) -> State:
    creditors = [
        debt.creditor
        for debt in state.rounds[-1].debts
        if debt.debtor == seat and not state.players[debt.creditor].out
    ]
    hand = state.players[seat].hand
    cards = stream.shuffled(hand)[: len(creditors)]
    state = state.with_player(seat, hand=without(hand, cards))
    while len(cards) < len(creditors):
        state = _restock(state, stream)
        cards.append(state.stock[0])
        state = state.but(stock=state.stock[1:])
    # Shuffled again, or the last seats would always be the ones paid from the stock.
    payments = (
        Transfer(round=state.round + 1, card=card, giver=seat, creditor=other, receiver=other)
        for other, card in zip(creditors, stream.shuffled(cards), strict=True)
    )
    return state.but(payments=(*state.payments, *payments))


def discard_hand(state: State, seat: int) -> State:
    hand = state.players[seat].hand
    left = (Transfer(round=state.round, card=card, giver=seat) for card in hand)
    return state.with_player(seat, hand=()).but(
        discards=(*state.discards, *hand), transfers=(*state.transfers, *left)
    )


def _restock(state: State, stream: Stream) -> State:
    if state.stock:
        return state
    if state.discards:
        return state.but(stock=tuple(stream.shuffled(state.discards)), discards=())
    return state.but(stock=tuple(stream.shuffled(DECK)), decks=state.decks + 1)
