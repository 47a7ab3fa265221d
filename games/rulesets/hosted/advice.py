"""What the format says should come next. The host may always do otherwise."""

from games.engine.results import places_by
from games.rulesets.hosted import limits
from games.rulesets.hosted.formats import FormatPhase, Plan
from games.rulesets.hosted.moves import Deal, Finish, Open, Opening, Queue, Resume, Unqueue
from games.rulesets.hosted.state import State

Suggestion = Deal | Open | Queue | Resume | Unqueue | Finish


def suggest_step(state: State) -> Suggestion | None:
    """A move that can be sent as it stands."""
    if state.finish:
        return None
    if state.running is None:
        is_dealt = any(holding.secrets for holding in state.holdings)
        if state.format.secrets and not (is_dealt or state.out):
            return Deal()
        if ending := find_ending(state):
            return ending
        if state.queue:
            return Resume() if may_go_on(state, state.queue[0].plan) else Unqueue(index=0)
    room = min(limits.MAX_QUEUED, limits.MAX_PHASES - state.number) - len(state.queue)
    if room < 1 or (at := _find_next(state)) is None:
        return None
    return prepare_phase(state, at)


def prepare_phase(state: State, at: int) -> Open | Queue:
    """One of the format's phases, numbered, as the move that opens it or else queues it."""
    phase = state.format.phases[at]
    title = phase.title.replace("{n}", str(_list_uses(state).count(at) + 1))
    fields = {name: getattr(phase, name) for name in Plan.model_fields if name != "title"}
    return (Queue if state.running else Open)(title=title, format_phase=at).but(**fields)


def find_ending(state: State) -> Finish | None:
    still_in, format = {*state.still_in}, state.format
    sides = state.list_sides()
    left = {side: count for side, seats in sides.items() if (count := len(still_in & {*seats}))}
    if len(sides) > 1 and len(left) == 1:
        return Finish(side=next(iter(left)))
    if format.wins_at_parity in left and 2 * left[format.wins_at_parity] >= len(still_in):
        return Finish(side=format.wins_at_parity)
    if state.exits and len(still_in) <= format.ends_at:
        return Finish(places=rank_by_exit(state))
    return None


def rank_by_exit(state: State) -> tuple[int, ...]:
    """Those still in share first place, and the rest follow by how long they lasted."""
    lasted = {seat: at for at, together in enumerate(state.exits) for seat in together}
    return places_by([(lasted.get(seat, len(state.exits)),) for seat in state.seats])


def may_go_on(state: State, plan: Opening) -> bool:
    """Whether a queued phase should open with nobody to judge it."""
    at = plan.format_phase
    return find_ending(state) is None and (at is None or _fits(state, state.format.phases[at]))


def _fits(state: State, phase: FormatPhase) -> bool:
    return phase.min_in <= len(state.still_in) <= phase.max_in


def _list_uses(state: State) -> list[int]:
    queued = (each.plan.format_phase for each in state.queue)
    return [*state.uses, *(at for at in queued if at is not None)]


def _find_next(state: State) -> int | None:
    """The phases go round in order, passing over those that do not fit."""
    phases, uses = state.format.phases, _list_uses(state)
    start = uses[-1] + 1 if uses else 0
    turns = ((start + step) % len(phases) for step in range(len(phases)))
    return next((at for at in turns if _fits(state, phases[at])), None)
