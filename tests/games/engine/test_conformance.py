"""Each broken toy breaks one rule, so that every check is seen to fail."""

import re
from dataclasses import replace
from itertools import count
from typing import Any

import pytest
from pydantic import Field

from games.engine.bots import RandomBot
from games.engine.conformance import Nonconforming, Rule, check
from games.engine.events import announce, whisper
from games.engine.evidence import Evidence, Observation
from games.engine.phrases import Phrase, phrase
from games.engine.ruleset import IllegalMove, Step
from tests.games.engine.toy import ROUNDS, Bid, State, Toy, View

BROKEN = []


def breaks(rule):
    def register(ruleset):
        BROKEN.append(pytest.param(ruleset, rule, id=ruleset.__name__))
        return ruleset

    return register


@breaks(Rule.LEGAL_RANDOM_MOVE)
class BidsForAThirdSeatWrongly(Toy):
    def random_move(self, view, random):
        return Bid(type="bid", seat=min(view.seat, 1), amount=1)


@breaks(Rule.LEGAL_RANDOM_MOVE)
class HasNoMoveWhenOneIsDue(Toy):
    def random_move(self, view, random):
        return None


@breaks(Rule.LEGAL_MOVES)
class ListsABidForAnother(Toy):
    def legal_moves(self, view):
        return [Bid(type="bid", seat=seat, amount=1) for seat in (0, 1)]


@breaks(Rule.LEGAL_BOTS)
class HasAThirdBotThatBidsForAnother(Toy):
    fair = RandomBot(Toy().random_move)
    cheat = RandomBot(lambda view, random: Bid(type="bid", seat=view.seat + 1, amount=1))
    bots = {"first": fair, "second": fair, "third": cheat}


@breaks(Rule.PLAY_ENDS)
class HasABotThatNeverFinishes(Toy):
    bots = {"idle": RandomBot(lambda view, random: Bid(type="bid", seat=view.seat, amount=-1))}

    def act(self, state, seat, move, chance):
        return Step(state) if move.amount < 0 else super().act(state, seat, move, chance)


@breaks(Rule.SILENCE_ENDS)
class WaitsForEver(Toy):
    def expire(self, state, chance):
        return Step(state)


@breaks(Rule.PLAY_ENDS)
class StartsAgainAfterAnyBid(Toy):
    def act(self, state, seat, move, chance):
        return Step(super().act(state, seat, move, chance).state.but(round=-20))


@breaks(Rule.PHASE_KEYS)
class UsesAKeyTwice(Toy):
    def phase(self, state):
        phase = super().phase(state)
        return phase and phase.but(key=f"round-{state.round % 2}")


@breaks(Rule.ROUND_TRIP)
class StoresATupleAsAList(Toy):
    class state_type(State):
        bids: Any


@breaks(Rule.ROUND_TRIP)
class LosesPartOfAMove(Toy):
    class Lossy(Bid):
        amount: int = Field(exclude=True)

    move_types = (Lossy,)

    def random_move(self, view, random):
        return self.Lossy(type="bid", seat=view.seat, amount=1)


@breaks(Rule.ROUND_TRIP)
class LosesPartOfAView(Toy):
    class Lossy(View):
        round: int = Field(default=0, exclude=True)

    def view(self, state, viewer):
        return self.Lossy(**dict(super().view(state, viewer)))


@breaks(Rule.ROUND_TRIP)
class LosesPartOfAnEvent(Toy):
    class Richer(Phrase):
        tone: str = "grave"

    def expire(self, state, chance):
        event = announce("close", self.Richer(text="The round is over."))
        return replace(super().expire(state, chance), events=(event,))


@breaks(Rule.REPLAY)
class DealsFromItsOwnCounter(Toy):
    deals = count()

    def setup(self, seats, options, chance):
        return Step(State(digits=[next(self.deals)] * seats, bids=[None] * seats))


@breaks(Rule.REPLAY)
class BidsFromItsOwnCounter(Toy):
    bids = count()

    def act(self, state, seat, move, chance):
        return super().act(state, seat, move.but(amount=next(self.bids)), chance)


@breaks(Rule.REPLAY)
class NumbersEventsFromItsOwnCounter(Toy):
    closings = count()

    def expire(self, state, chance):
        event = announce("close", phrase("Closing {number}.", number=next(self.closings)))
        return replace(super().expire(state, chance), events=(event,))


@breaks(Rule.REPLAY)
class RemembersBidsOutsideItsState(Toy):
    def __init__(self):
        self.seen = set()

    def act(self, state, seat, move, chance):
        if (chance, state, move) in self.seen:
            raise IllegalMove(phrase("You have bid that before."))
        self.seen.add((chance, state, move))
        return super().act(state, seat, move, chance)


@breaks(Rule.RESULT)
class HasNoResult(Toy):
    def result(self, state):
        return None


@breaks(Rule.RESULT)
class HasAResultTooSoon(Toy):
    def result(self, state):
        return super().result(state.but(round=ROUNDS + 1))


@breaks(Rule.REDRAW_DIFFERS)
class RedrawsNothingForASeat(Toy):
    def redraw(self, state, viewer, random):
        return state if isinstance(viewer, int) else super().redraw(state, viewer, random)


@breaks(Rule.REDRAW_DIFFERS)
class RedrawsNothingForASpectator(Toy):
    def redraw(self, state, viewer, random):
        return super().redraw(state, viewer, random) if isinstance(viewer, int) else state


@breaks(Rule.SAME_VIEW)
class ShowsADigitToEveryone(Toy):
    def view(self, state, viewer):
        return super().view(state, viewer).but(extra=sum(state.digits))


@breaks(Rule.SAME_PHASE)
class TimesThePhaseByADigit(Toy):
    def phase(self, state):
        phase = super().phase(state)
        return phase and phase.but(hours=state.digits[0])


@breaks(Rule.SAME_TODO)
class ExcusesTheLowestDigit(Toy):
    def todo(self, state):
        return tuple(s for s in super().todo(state) if state.digits[s] > min(state.digits))


@breaks(Rule.SAME_REFUSALS)
class RefusesWithADigit(Toy):
    def refusal(self, state):
        return phrase("The digits add up to {total}.", total=sum(state.digits))


@breaks(Rule.SAME_EVENTS)
class WhispersADigit(Toy):
    def act(self, state, seat, move, chance):
        event = whisper(seat, "bid", phrase("The total is {total}.", total=sum(state.digits)))
        return replace(super().act(state, seat, move, chance), events=(event,))


@breaks(Rule.SAME_EVENTS)
class AnnouncesASecretBid(Toy):
    def act(self, state, seat, move, chance):
        event = announce("bid", phrase("Someone bid {amount}.", amount=move.amount))
        return replace(super().act(state, seat, move, chance), events=(event,))


@breaks(Rule.SAME_EVENTS)
class AnnouncesEveryDigitAtTheDeal(Toy):
    def setup(self, seats, options, chance):
        step = super().setup(seats, options, chance)
        return replace(step, events=(announce("deal", phrase(str(step.state.digits))),))


@breaks(Rule.SAME_EVENTS)
class WhispersAnothersDigitAtTheDeal(Toy):
    def setup(self, seats, options, chance):
        digits = chance("digits").shuffled(range(52))[:seats]
        event = whisper(0, "deal", phrase("Your neighbour has {digit}.", digit=digits[1]))
        return Step(State(digits=digits, bids=[None] * seats), (event,))


class RevealsBids(Toy):
    """Every closing gives another view, so no redraw before it can be compared."""

    class state_type(State):
        total: int = 0

    def expire(self, state, chance):
        total = sum(bid or 0 for bid in state.bids)
        after = super().expire(state, chance).state.but(total=total)
        return Step(after, (announce("close", phrase("The bids made {total}.", total=total)),))

    def view(self, state, viewer):
        return super().view(state, viewer).but(extra=state.total)

    def random_move(self, view, random):
        return Bid(type="bid", seat=view.seat, amount=random.randrange(10**6))

    def redraw(self, state, viewer, random):
        bids = [bid if s == viewer else random.randrange(10**6) for s, bid in enumerate(state.bids)]
        return super().redraw(state, viewer, random).but(bids=tuple(bids))


@breaks(Rule.SAME_EVENTS)
class AddsADigitToOneReveal(RevealsBids):
    def expire(self, state, chance):
        step = super().expire(state, chance)
        slip = announce("slip", phrase("Seat 0 has {digit}.", digit=state.digits[0]))
        return replace(step, remarks=(slip,)) if state.round == 2 else step


@breaks(Rule.SAME_EVENTS)
class AnnouncesTheDigitsThatItDraws(Toy):
    def expire(self, state, chance):
        digits = tuple(chance("digits").shuffled(range(10))[: len(state.digits)])
        after = super().expire(state, chance).state.but(digits=digits)
        return Step(after, (announce("close", phrase(str(digits))),))


@breaks(Rule.SIGNATURES)
class ForgetsTheState(Toy):
    def is_free_of_phase(self, move):
        return False


@breaks(Rule.SPECTATOR)
class ShowsADigitToSpectators(Toy):
    def view(self, state, viewer):
        view = super().view(state, viewer)
        return view.but(extra=state.digits[0]) if viewer == "spectator" else view

    def redraw(self, state, viewer, random):
        return super().redraw(state, 0 if viewer == "spectator" else viewer, random)


class KeepsBidsInARedraw(Toy):
    def redraw(self, state, viewer, random):
        return super().redraw(state, viewer, random).but(bids=state.bids)


@breaks(Rule.QUIET)
class CountsBidsWithoutAnEvent(KeepsBidsInARedraw):
    def view(self, state, viewer):
        return super().view(state, viewer).but(extra=state.bids.count(None))


@breaks(Rule.QUIET)
class ExcusesTheOthersWithoutAnEvent(KeepsBidsInARedraw):
    def todo(self, state):
        return super().todo(state) if set(state.bids) == {None} else ()


class Certainty(Evidence):
    def observe(self, state):
        return [Observation(0, 1, happened=True, chance=1)]

    def describe(self, player, other, count):
        return phrase("It always happens.")


@breaks(Rule.EVIDENCE)
class SuspectsWhatIsCertain(Toy):
    evidence = Certainty()


@pytest.mark.parametrize(("ruleset", "rule"), BROKEN)
@pytest.mark.slow
def test_a_broken_ruleset_is_told_which_rule_it_breaks(ruleset, rule):
    with pytest.raises(Nonconforming, match=rule.value) as raised:
        check(ruleset())
    assert raised.value.rule is rule


def test_every_rule_has_a_toy_that_breaks_it():
    assert {case.values[1] for case in BROKEN} == set(Rule) - {Rule.PAGES}


@pytest.mark.parametrize(
    "fault",
    [
        {"chips": (0,)},
        {"chips": (-1, 0)},
        {"statistics": ({},)},
        {"winners": (), "places": (0, 1)},
        {"winners": (2,)},
        {"winners": (0,), "places": (2, 1)},
        {"winners": (0, 0), "places": (1, 2)},
    ],
)
def test_a_result_of_the_wrong_shape_is_caught(fault):
    class Misshapen(Toy):
        seat_counts = (2,)

        def result(self, state):
            result = super().result(state)
            return result and result.but(**fault)

    with pytest.raises(Nonconforming, match=Rule.RESULT.value):
        check(Misshapen())


@pytest.mark.parametrize("seed", range(3))
def test_a_sound_ruleset_passes(seed):
    check(Toy(), seed=seed)


def test_a_reveal_that_the_view_shows_too_passes():
    check(RevealsBids())


def test_a_leak_is_reported_with_both_moves_and_both_events():
    with pytest.raises(Nonconforming) as raised:
        check(AnnouncesASecretBid())
    told = re.findall(r"“Someone bid (\d)\.” on Bid\(.*?amount=(\d)\)", str(raised.value))
    assert len({*told}) == 2
    assert all(said == bid for said, bid in told)
