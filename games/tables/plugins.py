"""The installed games that the site can show as well as rule on, and their templates."""

import inspect
from functools import cache
from pathlib import Path

from django.template.loaders import filesystem
from django.utils.module_loading import import_string

from games.engine.registry import get_registry
from games.engine.ruleset import AnyRuleset
from games.tables.models import Table
from games.tables.web_half import WebHalf

PLAIN = "games.tables.plain.half:PlainHalf"


def get_web_half(ruleset: AnyRuleset) -> WebHalf:
    return _load(ruleset.web_half)


def find_fault(ruleset: AnyRuleset) -> str:
    """Why a ruleset's pages do not load, if they do not."""
    return _describe_fault(ruleset.web_half)


def list_working() -> dict[tuple[str, int], AnyRuleset]:
    """By slug and version, the rulesets of which both halves load."""
    return {key: rules for key, rules in get_registry().rulesets.items() if not find_fault(rules)}


def find_working(table: Table) -> AnyRuleset | None:
    """The table's own version of its game, unless that is missing or broken."""
    return list_working().get((table.game, table.version))


def list_playable() -> dict[str, AnyRuleset]:
    """By slug, what a new table may play."""
    return {slug: rules for slug, rules in get_registry().newest().items() if not find_fault(rules)}


def list_practisable() -> dict[str, AnyRuleset]:
    """Those that bots can play: not the ones whose rules only a host knows."""
    return {slug: rules for slug, rules in list_playable().items() if not rules.has_host}


@cache
def _load(path: str) -> WebHalf:
    half = import_string((path or PLAIN).replace(":", "."))()
    if not isinstance(half, WebHalf):
        raise TypeError(f"{path} is not a WebHalf")
    return half


@cache
def _describe_fault(path: str) -> str:
    try:
        _load(path)
    except Exception as error:  # A stranger's plugin must not stop the site.
        return f"{type(error).__name__}: {error}"
    return ""


class TemplateLoader(filesystem.Loader):
    def get_dirs(self) -> list[str | Path]:
        halves = (type(get_web_half(ruleset)) for ruleset in list_working().values())
        return [Path(inspect.getfile(half)).parent / "templates" for half in halves]
