"""Who has something to do in the open phase, and whether they have done it."""

from games.rulesets.double_bluff.state import State


def todo(state: State) -> tuple[int, ...]:
    return tuple(seat for seat in _on_duty(state) if not _has_done_all(state, seat))


def done(state: State) -> tuple[int, ...]:
    return tuple(seat for seat in _on_duty(state) if _has_done_all(state, seat))


def _on_duty(state: State) -> tuple[int, ...]:
    if state.phase == "claim":
        return state.playing
    return tuple(seat for seat in state.playing if state.polls(seat) or state.choose(seat))


def _has_done_all(state: State, seat: int) -> bool:
    player = state.players[seat]
    if state.phase == "claim":
        return player.claim is not None
    if state.phase == "bluff":
        return len(player.votes) == len(state.polls(seat))
    return len(player.picks) == min(len(state.choose(seat)), len(player.hand))
