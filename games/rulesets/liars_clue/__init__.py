"""Liar's Clue, a deduction game by Robert Lodge."""

from games.rulesets.liars_clue.ruleset import LiarsClue

__all__ = ["LiarsClue"]
