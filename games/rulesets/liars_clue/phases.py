"""The turns, and the last phase that is left for guesses."""

from games.engine.phrases import phrase
from games.engine.ruleset import Phase
from games.rulesets.liars_clue.state import State

HOURS = 24


def describe_phase(state: State) -> Phase | None:
    if state.over:
        return None
    if state.turn is None:
        key = name = "guess"
        title, task = phrase("Last guesses"), phrase("Make your guess")
    else:
        key, name = f"turn-{state.turn_number}", "turn"
        title, task = phrase("Turn {number}", number=state.turn_number), phrase("Ask your question")
    return Phase(
        key=key,
        name=name,
        title=title,
        task=task,
        hours=HOURS,
        playing=state.playing,
        uses_ready=state.sealed,
    )


def list_awaited(state: State) -> tuple[int, ...]:
    if state.over:
        return ()
    if state.turn is None:
        return tuple(seat for seat in state.playing if state.pending_guesses[seat] is None)
    # A guess wins or puts its maker out, so a question beside it would never be answered.
    has_moved = state.pending_question or state.pending_guesses[state.turn]
    return () if has_moved else (state.turn,)
