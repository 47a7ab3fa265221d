"""Double Bluff as the site sees it."""

from dataclasses import replace
from random import Random

from games.engine.chance import Chance
from games.engine.events import Viewer
from games.engine.phrases import Phrase, phrase
from games.engine.results import Result
from games.engine.ruleset import NoOptions, Phase, Ruleset, Step
from games.rulesets.double_bluff import outcome, phases
from games.rulesets.double_bluff.ai.baselines import Bluffer, Haphazard, Honest
from games.rulesets.double_bluff.ai.coach import OddsCoach, give_guidance
from games.rulesets.double_bluff.ai.strong import Strong
from games.rulesets.double_bluff.deal import deal_cards
from games.rulesets.double_bluff.entries import enter_move
from games.rulesets.double_bluff.evidence import CallEvidence
from games.rulesets.double_bluff.exchange import close_exchange
from games.rulesets.double_bluff.moves import Claim, Give, Move, Vote
from games.rulesets.double_bluff.phases import describe_phase
from games.rulesets.double_bluff.random_play import pick_random_move, redraw
from games.rulesets.double_bluff.rounds import LAST_ROUND, publish_claims, settle_round
from games.rulesets.double_bluff.setbacks import explain_setbacks
from games.rulesets.double_bluff.state import PhaseName, State
from games.rulesets.double_bluff.view import View, build_view


class DoubleBluff(Ruleset[State, Move, View]):
    slug = "double-bluff"
    version = 1
    title = phrase("Double Bluff")
    summary = phrase(
        "Say where one of your cards ranks in your hand, truly or not, and call everyone "
        "else’s claim. A wrong call costs a card, and the most cards wins."
    )
    seat_counts = tuple(range(3, 17))
    usual_seats = 5
    state_type = State
    move_types = (Claim, Vote, Give)
    statistics = outcome.STATISTICS
    newsworthy = {
        "claim-voided": "upset",
        "claim-flipped": "upset",
        "truths": "reveal",
        "lies": "reveal",
        "out": "reveal",
    }
    bots = {"random": Haphazard(), "honest": Honest(), "bluffer": Bluffer(), "strong": Strong()}
    weak_bot = "bluffer"
    strong_bot = "strong"
    coach = OddsCoach()
    evidence = CallEvidence()
    web_half = "games.rulesets.double_bluff.web.pages:Pages"

    def setup(self, seats: int, options: NoOptions, chance: Chance) -> Step[State]:
        return deal_cards(seats, chance)

    def phase(self, state: State) -> Phase | None:
        return describe_phase(state.round, state.phase, state.playing) if state.phase else None

    def max_hours(self, options: NoOptions) -> int:
        names: tuple[PhaseName, ...] = ("exchange", "claim", "bluff")
        every = [(round, name) for round in range(1, LAST_ROUND + 1) for name in names]
        # The first round has no exchange.
        return sum(describe_phase(round, name, ()).hours or 0 for round, name in every[1:])

    def todo(self, state: State) -> tuple[int, ...]:
        return phases.list_todo(state)

    def act(self, state: State, seat: int, move: Move, chance: Chance) -> Step[State]:
        return Step(enter_move(state, seat, move))

    def expire(self, state: State, chance: Chance) -> Step[State]:
        closers = {"exchange": close_exchange, "claim": publish_claims, "bluff": settle_round}
        step = closers[str(state.phase)](state, chance)
        remarks = tuple(explain_setbacks(state, step.state))
        return replace(
            step, met=phases.list_done(state), missed=phases.list_todo(state), remarks=remarks
        )

    def view(self, state: State, viewer: Viewer) -> View:
        return build_view(state, viewer)

    def result(self, state: State) -> Result | None:
        return None if state.phase else outcome.build_result(state.rounds)

    def random_move(self, view: View, random: Random) -> Move | None:
        return pick_random_move(view, random)

    def guidance(self, view: View) -> Phrase | None:
        return give_guidance(view)

    def redraw(self, state: State, viewer: Viewer, random: Random) -> State:
        return redraw(state, viewer, random)
