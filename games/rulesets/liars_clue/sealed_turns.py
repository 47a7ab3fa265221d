"""Sealed guesses: moves are secret, and can be changed, until the phase closes."""

from games.engine.ruleset import Step
from games.rulesets.liars_clue import events
from games.rulesets.liars_clue.moves import Ask, Move
from games.rulesets.liars_clue.state import NO_GUESSES, State
from games.rulesets.liars_clue.turns import (
    add_events,
    close_turn,
    is_decided,
    judge_guess,
    meet_turn,
    miss_turn,
    put_question,
)


def act(state: State, seat: int, move: Move) -> Step[State]:
    if isinstance(move, Ask):
        return Step(state.but(pending_question=move))
    return Step(state.with_pending_guess(seat, move.cards))


def expire(state: State, version: int) -> Step[State]:
    step = Step(state.but(pending_question=None, pending_guesses=NO_GUESSES))
    for seat, cards in enumerate(state.pending_guesses):
        if cards:
            step = judge_guess(step, seat, cards)
    if state.turn is None:
        return close_turn(step)
    if state.pending_question:
        return close_turn(_settle_question(step, state.turn, state.pending_question, version))
    if state.pending_guesses[state.turn]:
        return close_turn(_settle_lone_guess(step, state.turn, version))
    return close_turn(miss_turn(step, state.turn))


def _settle_question(step: Step[State], asker: int, ask: Ask, version: int) -> Step[State]:
    step = meet_turn(step, asker)
    if is_decided(step.state) or asker in step.state.out:
        return step
    return put_question(step, asker, ask, version)


def _settle_lone_guess(step: Step[State], asker: int, version: int) -> Step[State]:
    met = meet_turn(step, asker)
    if version > 1:
        return met
    # Version 1's records hold this event and this count. Neither costs the player anything.
    counted = step.state.with_misses(asker, step.state.misses[asker] + 1)
    return add_events(met, counted, events.announce_lone_guess(asker))
