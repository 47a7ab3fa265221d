"""Places, scores and poker chips."""

from games.engine.phrases import phrase
from games.engine.results import Result, Statistic, chips_each, places_by
from games.rulesets.liars_clue.cards import SEATS
from games.rulesets.liars_clue.state import State

SECOND = 2
STATISTICS = (
    Statistic(key="questions", label=phrase("Questions asked")),
    Statistic(key="guesses_right", label=phrase("Guesses that were right"), out_of="guesses"),
)


def build_result(state: State) -> Result | None:
    if not state.over:
        return None
    winners = state.winners
    scores = tuple(int(seat in winners) for seat in SEATS)
    return Result(
        winners=winners,
        places=places_by([(score,) for score in scores]) if winners else (SECOND,) * len(SEATS),
        scores=scores,
        chips=tuple(score * chips_each(len(winners)) for score in scores),
        statistics=tuple(
            {
                "questions": sum(entry.asker == seat for entry in state.questions),
                "guesses": sum(guess.seat == seat for guess in state.guesses),
                "guesses_right": scores[seat],
            }
            for seat in SEATS
        ),
    )
