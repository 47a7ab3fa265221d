"""Any game that a person runs. The site keeps its secrets, answers, lots and time."""

from games.rulesets.hosted.ruleset import Hosted

__all__ = ["Hosted"]
