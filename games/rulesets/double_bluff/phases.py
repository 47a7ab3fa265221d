"""What everyone is told of each phase."""

from functools import lru_cache

from games.engine.phrases import _
from games.engine.ruleset import Phase
from games.rulesets.double_bluff.state import PhaseName


@lru_cache
def phase_of(round: int, name: PhaseName, playing: tuple[int, ...]) -> Phase:
    match name:
        case "exchange":
            title = _("Round {number}: exchange", number=round)
            task, hours = _("Choose the cards you owe"), 24
        case "claim":
            title = _("Round {number}: claims", number=round)
            task, hours = _("Make your claim"), 48 if round == 1 else 24
        case "bluff":
            title = _("Round {number}: calls", number=round)
            task, hours = _("Call each claim: truth or lie"), 72
    return Phase(
        key=f"{round}-{name}",
        name=name,
        title=title,
        task=task,
        hours=hours,
        playing=playing,
        uses_ready=True,
    )
