"""What everyone is told of each phase, and who has something to do in it."""

from collections.abc import Iterator
from functools import lru_cache

from games.engine.phrases import phrase
from games.engine.ruleset import Phase
from games.rulesets.double_bluff.state import PhaseName, State


@lru_cache
def describe_phase(round: int, name: PhaseName, playing: tuple[int, ...]) -> Phase:
    match name:
        case "exchange":
            title = phrase("Round {number}: exchange", number=round)
            task, hours = phrase("Choose the cards you owe"), 24
        case "claim":
            title = phrase("Round {number}: claims", number=round)
            task, hours = phrase("Make your claim"), 48 if round == 1 else 24
        case "bluff":
            title = phrase("Round {number}: calls", number=round)
            task, hours = phrase("Call each claim: truth or lie"), 72
    return Phase(
        key=f"{round}-{name}",
        name=name,
        title=title,
        task=task,
        hours=hours,
        playing=playing,
        uses_ready=True,
    )


def list_todo(state: State) -> tuple[int, ...]:
    return tuple(seat for seat, is_done in _list_duties(state) if not is_done)


def list_done(state: State) -> tuple[int, ...]:
    return tuple(seat for seat, is_done in _list_duties(state) if is_done)


def _list_duties(state: State) -> Iterator[tuple[int, bool]]:
    """Each seat that has something to do, and whether it has done it all."""
    for seat in state.playing:
        player = state.players[seat]
        if state.phase == "claim":
            yield seat, player.claim is not None
        elif polls := state.polls(seat):
            yield seat, len(player.votes) == len(polls)
        elif choose := state.choose(seat):
            yield seat, len(player.picks) == min(len(choose), len(player.hand))
