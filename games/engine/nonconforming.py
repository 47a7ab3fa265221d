"""The rules that every ruleset must keep, and the error for one that does not."""

from enum import StrEnum


class Rule(StrEnum):
    LEGAL_RANDOM_MOVE = "random_move gives a legal move to every seat with something to do"
    LEGAL_MOVES = "the rules take every move that legal_moves lists"
    LEGAL_BOTS = "the game's own bots make legal moves"
    PLAY_ENDS = "random play ends the game"
    SILENCE_ENDS = "silence ends the game"
    ROUND_TRIP = "states, moves, views and events come back from JSON unchanged"
    REPLAY = "a replay gives the same state and events"
    PHASE_KEYS = "every phase has a key of its own"
    RESULT = "a finished game, and no other, has a result with an entry for each seat"
    REDRAW_DIFFERS = "redraw changes what the viewer cannot know"
    SAME_VIEW = "a redraw leaves the viewer's view the same"
    SAME_PHASE = "a redraw leaves the phase the same"
    SAME_TODO = "a redraw leaves the viewer's own todo the same"
    SAME_REFUSALS = "a redraw leaves the viewer's error messages the same"
    SAME_EVENTS = "within a phase, events tell a viewer no more than their view does"
    SPECTATOR = "a spectator sees nothing that some seat does not"
    QUIET = "a view or todo changes only with an own move, an event heard or a new phase"


class Nonconforming(Exception):
    def __init__(self, rule: Rule, evidence: str) -> None:
        super().__init__(f"Broken rule: {rule}. Seen: {evidence}.")
        self.rule = rule


def require(holds: bool, rule: Rule, evidence: str) -> None:
    if not holds:
        raise Nonconforming(rule, evidence)
