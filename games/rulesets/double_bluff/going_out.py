"""A player who goes out pays at once, from their hand and then from the stock."""

from games.engine.cards import DECK
from games.engine.chance import Stream
from games.rulesets.double_bluff.hands import without
from games.rulesets.double_bluff.state import State, Transfer


def pay_debts(state: State, seat: int, stream: Stream) -> State:
    creditors = [
        debt.creditor
        for debt in state.rounds[-1].debts
        if debt.debtor == seat and not state.players[debt.creditor].out
    ]
    hand = state.players[seat].hand
    cards = stream.shuffled(hand)[: len(creditors)]
    state = state.with_player(seat, hand=without(hand, cards))
    while len(cards) < len(creditors):
        state = _restocked(state, stream)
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


def _restocked(state: State, stream: Stream) -> State:
    if state.stock:
        return state
    if state.discards:
        return state.but(stock=tuple(stream.shuffled(state.discards)), discards=())
    return state.but(stock=tuple(stream.shuffled(DECK)), decks=state.decks + 1)
