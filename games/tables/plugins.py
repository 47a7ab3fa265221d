"""The installed games that the site can show as well as rule on."""

from functools import cache

from django.utils.module_loading import import_string

from games.engine.registry import installed
from games.engine.ruleset import AnyRuleset
from games.tables.web_half import WebHalf

PLAIN = "games.tables.plain.half:PlainHalf"


def web_half(ruleset: AnyRuleset) -> WebHalf:
    return _load(ruleset.web_half)


def fault_of(ruleset: AnyRuleset) -> str:
    """Why a ruleset's pages do not load, if they do not."""
    return _fault(ruleset.web_half)


def whole() -> dict[tuple[str, int], AnyRuleset]:
    """By slug and version, the rulesets of which both halves load."""
    return {key: rules for key, rules in installed().rulesets.items() if not fault_of(rules)}


def playable() -> dict[str, AnyRuleset]:
    """By slug, what a new table may play."""
    return {slug: rules for slug, rules in installed().newest().items() if not fault_of(rules)}


@cache
def _load(path: str) -> WebHalf:
    half = import_string((path or PLAIN).replace(":", "."))()
    if not isinstance(half, WebHalf):
        raise TypeError(f"{path} is not a WebHalf")
    return half


@cache
def _fault(path: str) -> str:
    try:
        _load(path)
    except Exception as error:  # A stranger's plugin must not stop the site.
        return f"{type(error).__name__}: {error}"
    return ""
