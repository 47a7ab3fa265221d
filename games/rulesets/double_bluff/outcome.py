"""Who won, and what each seat takes away."""

from collections.abc import Sequence

from games.engine.phrases import phrase
from games.engine.results import Result, Statistic, chips_each, places_by
from games.rulesets.double_bluff.state import Round

STATISTICS = (
    Statistic(key="bluffs", label=phrase("Claims that were bluffs"), out_of="claims"),
    Statistic(key="bluffs_worked", label=phrase("Bluffs that worked"), out_of="bluffs"),
    Statistic(key="calls_right", label=phrase("Calls that were right"), out_of="calls"),
    Statistic(key="calls_fooled", label=phrase("Wrong calls drawn from others")),
)


def find_winners(last: Round) -> tuple[int, ...]:
    finalists = [entry.seat for entry in last.claims]
    best = max(last.counts[seat] for seat in finalists)
    return tuple(seat for seat in finalists if last.counts[seat] == best)


def build_result(rounds: Sequence[Round]) -> Result:
    scores, best = rounds[-1].counts, find_winners(rounds[-1])
    seats = range(len(scores))
    last_played = {entry.seat: round.number for round in rounds for entry in round.claims}
    statistics = tuple(_count_statistics(rounds, seat) for seat in seats)
    paid = [seat for seat in best if statistics[seat]["claims"]]
    return Result(
        winners=best,
        places=places_by([(last_played[seat], scores[seat]) for seat in seats]),
        scores=scores,
        chips=tuple(chips_each(len(best)) if seat in paid else 0 for seat in seats),
        statistics=statistics,
    )


def _count_statistics(rounds: Sequence[Round], seat: int) -> dict[str, int]:
    """`calls_fooled` counts the wrong votes on this seat's claims, true or false."""
    claims = [each for round in rounds for each in round.claims if each.seat == seat and each.claim]
    calls = [call for round in rounds for call in round.calls if call.verdict]
    return {
        "claims": len(claims),
        "bluffs": sum(not claim.true for claim in claims),
        "bluffs_worked": sum(_got_away_with_a_lie(round, seat) for round in rounds),
        "calls_fooled": sum(call.claimant == seat and not call.right for call in calls),
        "calls": sum(call.voter == seat for call in calls),
        "calls_right": sum(call.voter == seat and call.right for call in calls),
    }


def _got_away_with_a_lie(round: Round, seat: int) -> bool:
    """Someone took it for the truth. A player who did not vote was not fooled."""
    on_it = (call for call in round.calls if call.claimant == seat)
    return any(call.verdict == "truth" and not call.right for call in on_it)
