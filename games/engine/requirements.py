"""What every ruleset must keep to, and the checks of what it declares, made as it loads."""

import inspect
import re
from enum import StrEnum
from typing import Literal, get_origin

from games.engine.phrases import Phrase
from games.engine.ruleset import AnyRuleset, Ruleset

DECLARED = ("slug", "title", "summary", "seat_counts", "state_type", "move_types")


class Rule(StrEnum):
    SIGNATURES = "each method takes the arguments that the site gives it"
    LEGAL_RANDOM_MOVE = "random_move gives a legal move to every seat with something to do"
    LEGAL_MOVES = "the rules take every move that legal_moves lists"
    LEGAL_BOTS = "the game's own bots make legal moves"
    PLAY_ENDS = "random play ends the game"
    SILENCE_ENDS = "silence ends the game"
    ROUND_TRIP = "states, moves, views and events come back from JSON unchanged"
    REPLAY = "a replay gives the same state and events"
    PHASE_KEYS = "every phase has a key of its own"
    RESULT = "a finished game, and no other, has a result with an entry for each seat"
    EVIDENCE = "each observation names two seats, and a chance between 0 and 1"
    REDRAW_DIFFERS = "redraw changes what the viewer cannot know"
    SAME_VIEW = "a redraw leaves the viewer's view the same"
    SAME_PHASE = "a redraw leaves the phase the same"
    SAME_TODO = "a redraw leaves the viewer's own todo the same"
    SAME_REFUSALS = "a redraw leaves the viewer's error messages the same"
    SAME_EVENTS = "events tell a viewer no more than their view does"
    SPECTATOR = "a spectator sees nothing that some seat does not"
    QUIET = "a view or todo changes only with an own move, an event heard or a new phase"
    PAGES = "the site can show every page of the game"


class Nonconforming(Exception):
    def __init__(self, rule: Rule, evidence: str) -> None:
        super().__init__(f"Broken rule: {rule}. Seen: {evidence}.")
        self.rule = rule


def require(holds: bool, rule: Rule, evidence: str) -> None:
    if not holds:
        raise Nonconforming(rule, evidence)


def check_declaration(ruleset: AnyRuleset) -> None:
    """Raises TypeError with what to mend."""
    if not isinstance(ruleset, Ruleset):
        raise TypeError("it is not a Ruleset")
    if lacking := [name for name in DECLARED if not hasattr(ruleset, name)]:
        raise TypeError(f"it lacks {', '.join(lacking)}")
    if all(_is_inherited(ruleset, name) for name in ("legal_moves", "random_move")):
        raise TypeError("it lacks legal_moves or random_move")
    if not re.fullmatch(r"[-\w]+", ruleset.slug, re.ASCII):
        raise TypeError("its slug may hold only letters, digits, hyphens and underscores")
    for name in ("seat_counts", "move_types"):
        if not isinstance(values := getattr(ruleset, name), tuple | list | range) or not values:
            raise TypeError(f"its {name} must be a tuple of at least one")
    texts = (ruleset.title, ruleset.summary, *ruleset.how_to_play)
    if not all(isinstance(text, Phrase) for text in texts):
        raise TypeError('its title, summary and each paragraph of how_to_play must be a _("...")')
    for move in ruleset.move_types:
        tag = move.model_fields.get("type")
        if tag is None or get_origin(tag.annotation) is not Literal:
            raise TypeError(f'its move {move.__name__} needs a field type: Literal["..."]')
    for level in ("weak_bot", "strong_bot"):
        if getattr(ruleset, level) not in ruleset.all_bots:
            raise TypeError(f"its {level} is none of its bots: {', '.join(ruleset.all_bots)}")


def check_signatures(ruleset: AnyRuleset) -> None:
    """For the kit alone: the site loads a game with such a fault, since the rest may work."""
    for name, method in inspect.getmembers(Ruleset, inspect.isfunction):
        if not name.startswith("_") and not _is_inherited(ruleset, name):
            _self, *arguments = inspect.signature(method).parameters
            try:
                inspect.signature(getattr(ruleset, name)).bind(*arguments)
            except TypeError:
                wanted = ", ".join(["self", *arguments])
                raise Nonconforming(Rule.SIGNATURES, f"{name} must take ({wanted})") from None


def _is_inherited(ruleset: AnyRuleset, method: str) -> bool:
    return getattr(type(ruleset), method) is getattr(Ruleset, method)
