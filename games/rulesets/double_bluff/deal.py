"""How many cards and decks a table takes, and the deal itself."""

from math import ceil

from games.engine.cards import DECK
from games.engine.chance import Chance
from games.engine.ruleset import Step
from games.rulesets.double_bluff import news
from games.rulesets.double_bluff.hands import low_to_high
from games.rulesets.double_bluff.state import Player, State

LARGEST_DEAL = 15


def cards_each(seats: int) -> int:
    return 2 * (seats - 1) if seats <= 8 else min(seats + 4, LARGEST_DEAL)


def decks_for(seats: int) -> int:
    return ceil(seats * cards_each(seats) / len(DECK))


def deal(seats: int, chance: Chance) -> Step[State]:
    size, decks = cards_each(seats), decks_for(seats)
    pile = chance("shuffle").shuffled(DECK * decks)
    hands = [low_to_high(pile[seat * size : (seat + 1) * size]) for seat in range(seats)]
    state = State(
        players=tuple(Player(hand=hand, count=size) for hand in hands),
        decks=decks,
        stock=tuple(pile[seats * size :]),
    )
    dealt = (news.dealt(seat, hand) for seat, hand in enumerate(hands))
    return Step(state, (news.round_opened(state.round), *dealt))
