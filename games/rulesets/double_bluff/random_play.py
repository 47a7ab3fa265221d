"""Legal moves chosen at random, and other states that look the same to one viewer."""

from collections import Counter
from itertools import islice
from random import Random

from games.engine.cards import DECK
from games.engine.events import Viewer
from games.rulesets.double_bluff.claims import is_true, list_kinds
from games.rulesets.double_bluff.hands import Cards, low_to_high, without
from games.rulesets.double_bluff.moves import Claim, Give, Move, Verdict, Vote
from games.rulesets.double_bluff.state import Round, State
from games.rulesets.double_bluff.view import View, sees_everything

VERDICTS: tuple[Verdict, ...] = ("truth", "lie")


def pick_random_move(view: View, random: Random) -> Move | None:
    """Something that is still to do, or else a change of mind."""
    if view.phase is None or not view.hand:
        return None
    if view.phase == "bluff":
        polls = [seat for seat in view.polls if seat not in view.votes] or view.polls
        return Vote(seat=random.choice(polls), verdict=random.choice(VERDICTS)) if polls else None
    waiting = [seat for seat in view.choose if seat not in view.picks]
    free = without(view.hand, view.picks.values())
    if waiting and free:
        return Give(seat=random.choice(waiting), card=random.choice(free))
    return pick_random_claim(view.hand, random)


def pick_random_claim(hand: Cards, random: Random) -> Claim:
    """A position drawn blindly would nearly always be a lie, so half are the true one."""
    card = random.choice(hand)
    kind = random.choice(list_kinds(card))
    if kind == "only_of_suit":
        return Claim(card=card, kind=kind)
    claims = [Claim(card=card, kind=kind, position=place + 1) for place in range(len(hand))]
    honest = [claim for claim in claims if is_true(claim, hand)]
    return random.choice(random.choice([honest, claims]))


def redraw(state: State, viewer: Viewer, random: Random) -> State:
    if sees_everything(state, viewer):
        return state.but(stock=tuple(random.sample(state.stock, len(state.stock))))
    state = _redeal(state, viewer, random)
    for seat in state.playing:
        if seat != viewer:
            state = _redraw_moves(state, seat, random)
    return state.but(
        rounds=tuple(_redraw_hands(round, viewer, random) for round in state.rounds),
        transfers=tuple(
            each if viewer in (each.giver, each.receiver) else each.but(card=random.choice(DECK))
            for each in state.transfers
        ),
    )


def _redeal(state: State, viewer: Viewer, random: Random) -> State:
    seen = [
        player.hand if seat == viewer else (player.shown,) if player.shown else ()
        for seat, player in enumerate(state.players)
    ]
    discarded = _list_seen_discards(state, viewer)
    paid = [payment.card for payment in state.payments if payment.giver == viewer]
    unseen = without(DECK * state.decks, [*discarded, *paid, *(c for hand in seen for c in hand)])
    pile = iter(random.sample(unseen, len(unseen)))

    def filled(known: Cards, like: Cards) -> Cards:
        return (*known, *islice(pile, len(like) - len(known)))

    return state.but(
        players=tuple(
            player.but(hand=low_to_high(filled(known, player.hand)))
            for player, known in zip(state.players, seen, strict=True)
        ),
        payments=tuple(
            payment if payment.giver == viewer else payment.but(card=next(pile))
            for payment in state.payments
        ),
        discards=filled(discarded, state.discards),
        stock=tuple(pile),
    )


def _list_seen_discards(state: State, viewer: Viewer) -> Cards:
    seen = Counter(entry.card for round in state.rounds for entry in round.claims)
    seen.update(
        each.card for each in state.transfers if each.giver == viewer and each.receiver is None
    )
    return tuple((seen & Counter(state.discards)).elements())


def _redraw_moves(state: State, seat: int, random: Random) -> State:
    """Replaces a seat's pending moves with random ones, or with none."""

    def some(seats: tuple[int, ...]) -> list[int]:
        return sorted(random.sample(seats, random.randint(0, len(seats))))

    if state.phase == "bluff":
        votes = {other: random.choice(VERDICTS) for other in some(state.polls(seat))}
        return state.with_player(seat, votes=votes)
    hand = state.players[seat].hand
    picks = dict(zip(some(state.choose(seat)), random.sample(hand, len(hand)), strict=False))
    claim = random.choice([None, pick_random_claim(hand, random)])
    return state.with_player(seat, picks=picks, claim=claim)


def _redraw_hands(round: Round, viewer: Viewer, random: Random) -> Round:
    hands = list(round.hands)
    for entry in round.claims:
        if entry.seat != viewer:
            others = random.choices(DECK, k=len(hands[entry.seat]) - 1)
            hands[entry.seat] = low_to_high([entry.card, *others])
    return round.but(hands=tuple(hands))
