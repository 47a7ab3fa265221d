"""Double Bluff: say where a card ranks in your hand, and judge what the others say."""

from games.rulesets.double_bluff.ruleset import DoubleBluff

__all__ = ["DoubleBluff"]
