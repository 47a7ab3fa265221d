"""Evidence of collusion: a player who calls one other wrongly, or rightly, far too often."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import exp, hypot, log, sqrt
from statistics import fmean

from games.engine.evidence import Count, Evidence, Expectation, Observation, Pair
from games.engine.phrases import Part, Phrase, phrase
from games.rulesets.double_bluff.state import State

# Each is a standard deviation in log odds.
SPREAD_OF_LEAGUES = 2.0
SPREAD_OF_PLAYERS = 0.4
TRUST = 0.5
"""How much more, or less, an honest player may believe one person than they do the rest."""
SKILL = 0.5
"""How far callers differ in reading a readable claimant, as a share of the usual gain."""

PASSES = 3
UNEVEN = 1.8
STEADYING = 2
"""The other calls on a claim are few, so this many right ones and wrong ones are added."""


class CallEvidence(Evidence[State]):
    is_two_sided = True

    def observe(self, state: State) -> Iterator[Observation]:
        """Whether each call was wrong, beside the share of the other callers who were."""
        for round in state.rounds:
            true = {claim.seat for claim in round.claims if claim.true}
            # A blank among a player's calls feeds a card just as a wrong one does.
            # An absent player pays whatever they call, so their calls say nothing.
            active = {claim.seat for claim in round.claims if claim.true is not None}
            callers = active & {call.voter for call in round.calls if call.verdict}
            calls = [call for call in round.calls if call.voter in callers]
            made = Counter(call.claimant for call in calls)
            wrong = Counter(call.claimant for call in calls if not call.right)
            for call in calls:
                others, fooled = made[call.claimant] - 1, wrong[call.claimant] - (not call.right)
                share = (fooled + STEADYING) / (others + 2 * STEADYING)
                kind = "truth" if call.claimant in true else "lie"
                yield Observation(call.voter, call.claimant, not call.right, share, kind)

    def describe(self, player: Part, other: Part, count: Count) -> Phrase:
        times, elsewhere, expected = count.times, count.times_elsewhere, count.expected
        if times >= expected:
            said = phrase(
                "{player} called {other} wrongly in {times} of {calls} calls, where about "
                "{expected} would be usual. They called everyone else wrongly in {elsewhere} "
                "of {other_calls}."
            )
        else:
            times, expected = count.occasions - times, count.occasions - expected
            elsewhere = count.occasions_elsewhere - elsewhere
            said = phrase(
                "{player} called {other} rightly in {times} of {calls} calls, where about "
                "{expected} would be usual. They called everyone else rightly in {elsewhere} "
                "of {other_calls}."
            )
        return phrase(
            said.text,
            player=player,
            other=other,
            times=times,
            calls=count.occasions,
            expected=round(expected),
            elsewhere=elsewhere,
            other_calls=count.occasions_elsewhere,
        )

    def expect(self, seen: Mapping[Pair, Sequence[Observation]]) -> dict[Pair, Expectation]:
        """From how the caller does against the rest, and the rest against the claimant."""
        habits: dict[tuple[object, ...], Habit] = defaultdict(Habit)
        league = {kind: Habit(SPREAD_OF_LEAGUES) for kind in ("truth", "lie")}
        groups = {
            pair: [
                Calls(
                    [each for each in own if each.kind == kind],
                    league[kind],
                    habits["caller", pair[0], kind],
                    habits["claimant", pair[1], kind],
                )
                for kind in league
            ]
            for pair, own in seen.items()
        }
        for _pass in range(PASSES):
            for habit in (*league.values(), *habits.values()):
                habit.fit()
        return {pair: _expect_of_pair(seen[pair], *both) for pair, both in groups.items()}


class Habit:
    """What one thing adds to the log odds of a wrong call, such as one caller's skill at lies."""

    def __init__(self, spread: float = SPREAD_OF_PLAYERS) -> None:
        self.spread, self.effect, self.information = spread, 0.0, 0.0
        self.groups: list[Calls] = []

    def fit(self) -> None:
        """One step of Newton's method, drawn towards no effect where the calls are few."""
        surplus, self.information = -self.effect / self.spread**2, 1 / self.spread**2
        for group in self.groups:
            chances = group.list_chances()
            surplus += group.wrong - sum(chances)
            self.information += _sum_variances(chances)
        self.effect += surplus / self.information


class Calls:
    """One player's calls on another's true claims, or on their lies."""

    def __init__(self, seen: Sequence[Observation], league: Habit, *players: Habit) -> None:
        self.odds = [each.chance / (1 - each.chance) for each in seen]
        self.wrong = sum(each.happened for each in seen)
        self.league, self.players = league, players
        for habit in (league, *players) if seen else ():
            habit.groups.append(self)

    def list_chances(self, less: float = 0) -> list[float]:
        caller, claimant = self.players
        ratio = exp(self.league.effect + caller.effect + claimant.effect - less)
        return [odds * ratio / (1 + odds * ratio) for odds in self.odds]

    def predict(self) -> Expectation:
        """As if these calls had no part in the fit, or a cheat would excuse themselves."""
        fitted = self.list_chances()
        own = _sum_variances(fitted)
        variance = sum(1 / max(each.information - own, each.spread**-2) for each in self.players)
        return Expectation(self.list_chances((self.wrong - sum(fitted)) * variance), sqrt(variance))


def _expect_of_pair(seen: Sequence[Observation], on_truths: Calls, on_lies: Calls) -> Expectation:
    """Trust makes more wrong calls on lies and fewer on truths, so an even mix cancels it out.

    If the claims were mostly of one kind, calls on the other kind count double to even the mix.
    """
    truths, lies = on_truths.predict(), on_lies.predict()
    truths_worth = 2 if len(lies.chances) > UNEVEN * len(truths.chances) > 0 else 1
    lies_worth = 2 if len(truths.chances) > UNEVEN * len(lies.chances) > 0 else 1
    # How far the total of points moves with the log odds of each kind.
    by_truths = truths_worth * _sum_variances(truths.chances)
    by_lies = lies_worth * _sum_variances(lies.chances)
    usual = fmean([*truths.chances, *lies.chances])
    doubt_in_points = hypot(
        truths.doubt * by_truths,
        lies.doubt * by_lies,
        TRUST * (by_lies - by_truths),
        SKILL * log(usual / (1 - usual)) * (by_lies + by_truths),
    )
    chances = {"truth": iter(truths.chances), "lie": iter(lies.chances)}
    return Expectation(
        [next(chances[each.kind]) for each in seen],
        doubt_in_points / (truths_worth * by_truths + lies_worth * by_lies),
        [truths_worth if each.kind == "truth" else lies_worth for each in seen],
    )


def _sum_variances(chances: Sequence[float]) -> float:
    return sum([chance * (1 - chance) for chance in chances])
