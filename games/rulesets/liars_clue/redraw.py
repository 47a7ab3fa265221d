"""Other games that a viewer cannot tell from this one."""

from itertools import permutations
from random import Random

from games.engine.events import DEALER, Viewer
from games.rulesets.liars_clue.cards import FACES, HANDS, NUMBERS, Hand
from games.rulesets.liars_clue.deal import SEATS, Deal
from games.rulesets.liars_clue.random_moves import random_ask
from games.rulesets.liars_clue.state import State
from games.rulesets.liars_clue.truth import answer
from games.rulesets.liars_clue.view import View, view_of


def redraw(state: State, viewer: Viewer, random: Random) -> State:
    if viewer == DEALER or state.over:
        return state
    *hands, hidden = random.choice(worlds(view_of(state, viewer)))
    deal = Deal(hands=tuple(hands), revealed=state.deal.revealed, hidden=hidden)
    wrong = [hand for hand in HANDS if hand != hidden]
    guesses = tuple(
        guess if guess.seat == viewer else guess.but(cards=random.choice(wrong))
        for guess in state.guesses
    )
    state = state.but(deal=deal, guesses=guesses)
    return _reseal(state, viewer, random) if state.sealed else state


def worlds(view: View) -> list[tuple[Hand, ...]]:
    """Each way that the cards could lie, as the four seats' hands and then the hidden hand."""
    possible = [_hands_of(seat, view) for seat in SEATS]
    possible.append({hand for hand in HANDS if hand != view.wrong_guess})
    numbers = [card for card in NUMBERS if card not in view.revealed]
    faces = [card for card in FACES if card not in view.revealed]
    face_orders = _orders(faces, [{face for _number, face in hands} for hands in possible])
    number_orders = _orders(numbers, [{number for number, _face in hands} for hands in possible])
    candidates = (
        tuple(zip(number_order, face_order, strict=True))
        for number_order in number_orders
        for face_order in face_orders
    )
    return [world for world in candidates if all(map(set.__contains__, possible, world))]


def _orders(cards: list[str], allowed: list[set[str]]) -> list[tuple[str, ...]]:
    return [order for order in permutations(cards) if all(map(set.__contains__, allowed, order))]


def _hands_of(seat: int, view: View) -> set[Hand]:
    if seat == view.seat and view.hand:
        return {view.hand}
    answers = [entry for entry in view.questions if entry.seat == seat]
    return {
        hand
        for hand in HANDS
        if all(
            answer(entry.question, hand, asker=entry.asker, answerer=seat) == entry.answer
            for entry in answers
        )
    }


def _reseal(state: State, viewer: Viewer, random: Random) -> State:
    """Even whether another player has moved is secret."""
    if state.turn is not None and state.turn != viewer:
        state = state.but(pending_question=random.choice([None, random_ask(state.turn, random)]))
    for seat in state.playing:
        if seat != viewer:
            state = state.with_pending_guess(seat, random.choice([None, random.choice(HANDS)]))
    return state
