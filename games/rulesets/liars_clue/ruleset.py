"""Liar's Clue, as the site sees it."""

from random import Random

from games.engine.chance import Chance
from games.engine.events import Viewer
from games.engine.phrases import Phrase, _
from games.engine.results import Result
from games.engine.ruleset import AnyRuleset, IllegalMove, Phase, Ruleset, Step
from games.rulesets.liars_clue import news, open_turns, sealed_turns
from games.rulesets.liars_clue.alone import ALONE
from games.rulesets.liars_clue.bots import Simple, Strong
from games.rulesets.liars_clue.chart import Chart
from games.rulesets.liars_clue.coach import ClueCoach
from games.rulesets.liars_clue.deal import SEATS, Deal
from games.rulesets.liars_clue.guidance import guidance
from games.rulesets.liars_clue.moves import Ask, Guess, Move
from games.rulesets.liars_clue.options import Options
from games.rulesets.liars_clue.phases import awaited, phase_of
from games.rulesets.liars_clue.random_moves import random_move
from games.rulesets.liars_clue.redraw import redraw
from games.rulesets.liars_clue.result import STATISTICS, result_of
from games.rulesets.liars_clue.state import State
from games.rulesets.liars_clue.view import View, view_of


class LiarsClue(Ruleset[State, Move, View]):
    slug = "liars-clue"
    version = 2
    title = _("Liar's Clue")
    summary = _(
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
    web_half = "games.rulesets.liars_clue.web.pages:Pages"

    def earlier_versions(self) -> tuple[AnyRuleset, ...]:
        return (FirstVersion(),)

    def setup(self, seats: int, options: Options, chance: Chance) -> Step[State]:
        deal = Deal.shuffled(chance)
        return Step(State(sealed=options.sealed, deal=deal), (news.dealt(deal.revealed),))

    def phase(self, state: State) -> Phase | None:
        return phase_of(state)

    def todo(self, state: State) -> tuple[int, ...]:
        return awaited(state)

    def act(self, state: State, seat: int, move: Move, chance: Chance) -> Step[State]:
        if seat in state.out:
            raise IllegalMove(_("You are out, so you can no longer ask or guess."))
        if isinstance(move, Ask):
            _check_asking(state, seat, move)
        play = sealed_turns.act if state.sealed else open_turns.act
        return play(state, seat, move)

    def expire(self, state: State, chance: Chance) -> Step[State]:
        if state.sealed:
            return sealed_turns.expire(state, self.version)
        return open_turns.expire(state)

    def view(self, state: State, viewer: Viewer) -> View:
        return view_of(state, viewer)

    def result(self, state: State) -> Result | None:
        return result_of(state)

    def random_move(self, view: View, random: Random) -> Move | None:
        return random_move(view, random)

    def redraw(self, state: State, viewer: Viewer, random: Random) -> State:
        return redraw(state, viewer, random)

    def is_free_of_phase(self, state: State, move: Move) -> bool:
        return isinstance(move, Guess) and not state.sealed

    def guidance(self, view: View) -> Phrase | None:
        return guidance(view)


class FirstVersion(LiarsClue):
    """Its record differs in one case: a sealed turn whose player guesses and does not ask."""

    version = 1

    def earlier_versions(self) -> tuple[AnyRuleset, ...]:
        return ()


def _check_asking(state: State, seat: int, ask: Ask) -> None:
    if not state.questions_left:
        raise IllegalMove(_("No more questions can be asked. You can still guess."))
    if seat != state.turn:
        raise IllegalMove(_("It is not your turn to ask. You can guess at any time."))
    if ask.seat == seat:
        raise IllegalMove(_("Put your question to an opponent, not to yourself."))
