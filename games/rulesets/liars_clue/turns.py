"""What can happen in a turn, sealed or not. Each function adds its part to a step."""

from dataclasses import replace

from games.engine.events import Event
from games.engine.ruleset import Step
from games.rulesets.liars_clue import events
from games.rulesets.liars_clue.cards import SEATS, Hand
from games.rulesets.liars_clue.moves import Ask
from games.rulesets.liars_clue.state import MISSES_TO_BE_OUT, Answered, Judged, State
from games.rulesets.liars_clue.truth import answer_question


def meet_turn(step: Step[State], seat: int) -> Step[State]:
    return replace(step, state=step.state.with_misses(seat, 0), met=(seat,))


def miss_turn(step: Step[State], seat: int) -> Step[State]:
    misses = step.state.misses[seat] + 1
    state = step.state.with_misses(seat, misses)
    step = add_events(replace(step, missed=(seat,)), state, events.announce_miss(seat))
    if misses < MISSES_TO_BE_OUT:
        left = 0 if is_decided(state) else MISSES_TO_BE_OUT - misses
        return _add_remark(step, events.whisper_miss(seat, state.turn_number, left))
    step = add_events(step, state.with_out(seat), events.announce_out_for_silence(seat))
    return _add_remark(step, events.whisper_out_for_silence(seat))


def put_question(step: Step[State], asker: int, ask: Ask, version: int) -> Step[State]:
    state = add_answer(step.state, asker, ask)
    return add_events(step, state, events.announce_answer(state.questions[-1], version))


def add_answer(state: State, asker: int, ask: Ask) -> State:
    said = answer_question(ask.question, state.deal.hands[ask.seat], asker=asker, answerer=ask.seat)
    entry = Answered(asker=asker, seat=ask.seat, question=ask.question, answer=said)
    return state.but(questions=(*state.questions, entry))


def judge_guess(step: Step[State], seat: int, cards: Hand) -> Step[State]:
    state = step.state
    right = cards == state.deal.hidden
    guess = Judged(seat=seat, cards=cards, right=right, after_questions=len(state.questions))
    state = state.but(guesses=(*state.guesses, guess))
    step = add_events(step, state if right else state.with_out(seat), *events.announce_guess(guess))
    return step if right else _add_remark(step, events.whisper_wrong_guess(seat))


def is_decided(state: State) -> bool:
    return bool(state.winners) or not state.playing


def close_turn(step: Step[State]) -> Step[State]:
    """Ends the phase: the turn passes to the left, if there is to be another."""
    state = step.state
    if state.turn is None or is_decided(state):
        return add_events(step, state.but(turn=None, over=True), *events.announce_end(state))
    if not state.questions_left:
        return add_events(step, state.but(turn=None), events.announce_last_guesses())
    leftwards = (*SEATS[state.turn + 1 :], *SEATS)
    turn = next(seat for seat in leftwards if seat not in state.out)
    return add_events(step, state.but(turn=turn, turn_number=state.turn_number + 1))


def add_events(step: Step[State], state: State, *events: Event) -> Step[State]:
    return replace(step, state=state, events=(*step.events, *events))


def _add_remark(step: Step[State], remark: Event) -> Step[State]:
    return replace(step, remarks=(*step.remarks, remark))
