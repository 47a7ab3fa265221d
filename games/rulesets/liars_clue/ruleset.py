"""Liar's Clue, as the site sees it."""

from random import Random

from pydantic import Field

from games.engine.chance import Chance
from games.engine.events import Viewer
from games.engine.phrases import Phrase, phrase
from games.engine.results import Result
from games.engine.ruleset import AnyRuleset, IllegalMove, Phase, Ruleset, Step
from games.engine.values import Value
from games.rulesets.liars_clue import events, open_turns, sealed_turns
from games.rulesets.liars_clue.ai.bots import ALONE, Simple, Strong
from games.rulesets.liars_clue.ai.coach import ClueCoach, give_guidance
from games.rulesets.liars_clue.cards import SEATS, Deal
from games.rulesets.liars_clue.chart import Chart
from games.rulesets.liars_clue.evidence import GuessEvidence
from games.rulesets.liars_clue.moves import Ask, Guess, Move
from games.rulesets.liars_clue.outcome import STATISTICS, build_result
from games.rulesets.liars_clue.phases import describe_phase, list_awaited
from games.rulesets.liars_clue.random_play import pick_random_move, redraw
from games.rulesets.liars_clue.state import State
from games.rulesets.liars_clue.view import View, build_view


class Options(Value):
    sealed: bool = Field(
        default=False,
        strict=True,
        title=phrase("Sealed guesses").text,
        description=phrase(
            "Questions and guesses stay secret until the turn closes, and guesses are judged "
            "together, so nobody gains by being the first to look."
        ).text,
    )


class LiarsClue(Ruleset[State, Move, View]):
    slug = "liars-clue"
    version = 3
    title = phrase("Liar's Clue")
    summary = phrase(
        "Work out the two hidden cards by questioning three opponents, whose own cards decide "
        "who gets the truth and who gets a lie."
    )
    seat_counts = (len(SEATS),)
    usual_seats = len(SEATS)
    state_type = State
    move_types = (Ask, Guess)
    options_type = Options
    notes_type = Chart
    statistics = STATISTICS
    newsworthy = {"answer": "answer", "wrong-guess": "answer"}
    bots = {"simple": Simple(), "strong": Strong()}
    weak_bot = "simple"
    strong_bot = "strong"
    trials = (ALONE,)
    coach = ClueCoach()
    evidence = GuessEvidence()
    web_half = "games.rulesets.liars_clue.web.pages:Pages"

    def earlier_versions(self) -> tuple[AnyRuleset, ...]:
        return (FirstVersion(), SecondVersion())

    def setup(self, seats: int, options: Options, chance: Chance) -> Step[State]:
        deal = Deal.shuffled(chance)
        return Step(State(sealed=options.sealed, deal=deal), (events.announce_deal(deal.revealed),))

    def phase(self, state: State) -> Phase | None:
        return describe_phase(state)

    def todo(self, state: State) -> tuple[int, ...]:
        return list_awaited(state)

    def act(self, state: State, seat: int, move: Move, chance: Chance) -> Step[State]:
        if seat in state.out:
            raise IllegalMove(phrase("You are out, so you can no longer ask or guess."))
        if isinstance(move, Ask):
            _check_asking(state, seat, move)
        if state.sealed:
            return sealed_turns.act(state, seat, move)
        return open_turns.act(state, seat, move, self.version)

    def expire(self, state: State, chance: Chance) -> Step[State]:
        if state.sealed:
            return sealed_turns.expire(state, self.version)
        return open_turns.expire(state)

    def view(self, state: State, viewer: Viewer) -> View:
        return build_view(state, viewer)

    def result(self, state: State) -> Result | None:
        return build_result(state)

    def random_move(self, view: View, random: Random) -> Move | None:
        return pick_random_move(view, random)

    def redraw(self, state: State, viewer: Viewer, random: Random) -> State:
        return redraw(state, viewer, random)

    def is_free_of_phase(self, state: State, move: Move) -> bool:
        return isinstance(move, Guess) and not state.sealed

    def guidance(self, view: View) -> Phrase | None:
        return give_guidance(view)


class SecondVersion(LiarsClue):
    """It plays alike, but its log spells out every question, and its records hold those cards."""

    version = 2

    def earlier_versions(self) -> tuple[AnyRuleset, ...]:
        return ()


class FirstVersion(SecondVersion):
    """Its record differs in one more case: a sealed turn whose player guesses and does not ask."""

    version = 1


def _check_asking(state: State, seat: int, ask: Ask) -> None:
    if not state.questions_left:
        raise IllegalMove(phrase("No more questions can be asked. You can still guess."))
    if seat != state.turn:
        raise IllegalMove(phrase("It is not your turn to ask. You can guess at any time."))
    if ask.seat == seat:
        raise IllegalMove(phrase("Put your question to an opponent, not to yourself."))
