"""Who has something to do in the open phase, and whether they have done it."""

from collections.abc import Iterator

from games.rulesets.double_bluff.state import State


def todo(state: State) -> tuple[int, ...]:
    return tuple(seat for seat, is_done in _duties(state) if not is_done)


def done(state: State) -> tuple[int, ...]:
    return tuple(seat for seat, is_done in _duties(state) if is_done)


def _duties(state: State) -> Iterator[tuple[int, bool]]:
    """Each seat that has something to do, and whether it has done it all."""
    for seat in state.playing:
        player = state.players[seat]
        if state.phase == "claim":
            yield seat, player.claim is not None
        elif polls := state.polls(seat):
            yield seat, len(player.votes) == len(polls)
        elif choose := state.choose(seat):
            yield seat, len(player.picks) == min(len(choose), len(player.hand))
