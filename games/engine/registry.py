"""The installed games, found by entry point."""

from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import entry_points

from games.engine.requirements import check_declaration
from games.engine.ruleset import AnyRuleset

GROUP = "bluffhouse.games"


class MissingRuleset(LookupError):
    pass


@dataclass
class Registry:
    rulesets: dict[tuple[str, int], AnyRuleset] = field(default_factory=dict)
    broken: dict[str, str] = field(default_factory=dict)
    """Why each entry point that did not load failed."""

    def add(self, ruleset: AnyRuleset) -> None:
        check_declaration(ruleset)
        if (ruleset.slug, ruleset.version) in self.rulesets:
            raise ValueError(f"{ruleset.slug} version {ruleset.version} is registered already")
        self.rulesets[ruleset.slug, ruleset.version] = ruleset

    def get(self, slug: str, version: int) -> AnyRuleset:
        try:
            return self.rulesets[slug, version]
        except KeyError:
            raise MissingRuleset(f"{slug} version {version} is not installed") from None

    def newest(self) -> dict[str, AnyRuleset]:
        """The version of each game that new tables get, by slug."""
        return {slug: self.rulesets[slug, version] for slug, version in sorted(self.rulesets)}


@cache
def get_registry() -> Registry:
    registry = Registry()
    for entry in entry_points(group=GROUP):
        try:
            ruleset = entry.load()()
            registry.add(ruleset)
            for earlier in ruleset.earlier_versions():
                registry.add(earlier)
        except Exception as error:  # A stranger's plugin must not stop the site.
            registry.broken[entry.name] = f"{type(error).__name__}: {error}"
    return registry
