"""The trial of a bot that has the table to itself."""

from random import Random

from games.engine.bots import AnyBot, Trial
from games.engine.ruleset import Step
from games.rulesets.liars_clue.cards import FACES, NUMBERS
from games.rulesets.liars_clue.deal import SEATS, Deal
from games.rulesets.liars_clue.moves import Ask
from games.rulesets.liars_clue.state import State
from games.rulesets.liars_clue.turns import put_question
from games.rulesets.liars_clue.view import view_of
from games.rulesets.liars_clue.worlds import Worlds


def questions_until_certain(bot: AnyBot, random: Random) -> float:
    """The other three are out, and only answer. A guess is passed over: it proves nothing."""
    deal = Deal.of(random.sample(NUMBERS, len(NUMBERS)), random.sample(FACES, len(FACES)))
    state = State(sealed=False, deal=deal, out=SEATS[1:])
    for _turn in range(state.questions_left):
        view = view_of(state, 0)
        if Worlds.of(view).is_certain:
            break
        if isinstance(move := bot.move(view, random), Ask):
            state = put_question(Step(state), 0, move).state
    return len(state.questions)


ALONE = Trial("mean questions until certain", questions_until_certain)
