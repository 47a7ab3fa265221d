"""Hand-built games, and short ways to play them."""

from random import Random

import pytest

from games.engine.game import Game
from games.engine.ruleset import IllegalMove, Step
from games.rulesets.double_bluff import DoubleBluff
from games.rulesets.double_bluff.calls import Debt
from games.rulesets.double_bluff.hands import low_to_high
from games.rulesets.double_bluff.moves import Claim, Give, Vote
from games.rulesets.double_bluff.state import Player, Round, State

RULES = DoubleBluff()
SECRETS = [bytes([number]) for number in range(30)]
HANDS = ("2S 3S 4S 5S 6S 7S", "2C 3C 4C 5C 6C 7C", "2D 3D 4D 5D 6D 7D")


def cards(text):
    return low_to_high(text.split())


def table(*hands, secret=b"secret", stock="KS KC KD KH", **state):
    """A game whose `claim` phase has just opened."""
    players = [Player(hand=cards(hand), count=len(hand.split())) for hand in hands or HANDS]
    opened = State(players=players, decks=1, stock=stock.split(), **state)
    return Game(RULES, secret, Step(opened))


def exchanging(*hands, chosen=(), random=(), out=(), secret=b"secret"):
    """A game whose second round has just opened, with debts as (debtor, creditor)."""
    game = table(*hands, secret=secret, round=2, phase="exchange")
    debts = [
        Debt(debtor=debtor, creditor=creditor, chosen=(debtor, creditor) in chosen)
        for debtor, creditor in sorted([*chosen, *random])
    ]
    state = game.state
    for seat, player in enumerate(state.players):
        balance = sum((debt.creditor == seat) - (debt.debtor == seat) for debt in debts)
        state = state.with_player(seat, count=player.count + balance, out=seat in out)
    counts = [player.count for player in state.players]
    last = Round(number=1, claims=(), calls=(), debts=debts, counts=counts, out=out, hands=())
    return Game(RULES, secret, Step(state.but(rounds=(last,))))


def claim(game, seat, card, kind="highest", position=1):
    return game.act(seat, Claim(card=card, kind=kind, position=position))


def vote(game, seat, on, verdict):
    return game.act(seat, Vote(seat=on, verdict=verdict))


def give(game, seat, to, card):
    return game.act(seat, Give(seat=to, card=card))


def bluffing(game, absent=(), liars=()):
    """Closes `claim`. Each active seat calls its top card the highest, or falsely the second."""
    for seat in game.phase.playing:
        if seat not in absent:
            game = claim(game, seat, game.view(seat).hand[-1], position=2 if seat in liars else 1)
    return game.expire()


def settled(game, absent=(), wrong=(), silent=()):
    """Plays a round of true claims, called rightly but for the (voter, claimant) pairs given."""
    game = bluffing(game, absent)
    for seat in game.phase.playing:
        for other in game.view(seat).polls:
            if (seat, other) not in silent:
                game = vote(game, seat, other, "lie" if (seat, other) in wrong else "truth")
    return game.expire()


def refusal(move, *arguments):
    with pytest.raises(IllegalMove) as refused:
        move(*arguments)
    return str(refused.value.sentence)


def told(game, viewer, *kinds):
    return [
        str(event.sentence)
        for event in game.step.events
        if event.reaches(viewer) and (event.kind in kinds or not kinds)
    ]


def log(game, seat):
    return [(entry.round, entry.kind, entry.card, entry.seat) for entry in game.view(seat).log]


def cards_in_play(state):
    held = [card for player in state.players for card in player.hand]
    return low_to_high([*held, *state.stock, *state.discards, *(p.card for p in state.payments)])


def random_game(seats, seed, diligence=0.8):
    """Yields the game as each phase opens and as it is about to close, and at the end."""
    random = Random(seed)
    game = Game.deal(RULES, b"%d" % seed, seats, {})
    while game.phase:
        yield game
        for seat in game.phase.playing:
            while random.random() < diligence:
                if move := RULES.random_move(game.view(seat), random):
                    game = game.act(seat, move)
        yield game
        game = game.expire()
    yield game
