"""How many cards and decks a table takes, and the deal itself."""

from math import ceil

from games.engine.cards import DECK
from games.engine.chance import Chance
from games.engine.ruleset import Step
from games.rulesets.double_bluff import events
from games.rulesets.double_bluff.hands import low_to_high
from games.rulesets.double_bluff.state import Player, State

MAX_CARDS_EACH = 15


def count_cards_each(seats: int) -> int:
    return 2 * (seats - 1) if seats <= 8 else min(seats + 4, MAX_CARDS_EACH)


def count_decks(seats: int) -> int:
    return ceil(seats * count_cards_each(seats) / len(DECK))


def deal_cards(seats: int, chance: Chance) -> Step[State]:
    size, decks = count_cards_each(seats), count_decks(seats)
    pile = chance("shuffle").shuffled(DECK * decks)
    hands = [low_to_high(pile[seat * size : (seat + 1) * size]) for seat in range(seats)]
    state = State(
        players=tuple(Player(hand=hand, count=size) for hand in hands),
        decks=decks,
        stock=tuple(pile[seats * size :]),
    )
    dealt = (events.announce_deal(seat, hand) for seat, hand in enumerate(hands))
    return Step(state, (events.announce_round(state.round), *dealt))
