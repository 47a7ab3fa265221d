from typing import Any

from django.apps import AppConfig
from django.core import checks

from games.engine.registry import get_registry


def broken_plugins(**_kwargs: Any) -> list[checks.CheckMessage]:
    from games.tables.plugins import find_fault

    pages = {
        f"{slug} version {version}": find_fault(ruleset)
        for (slug, version), ruleset in get_registry().rulesets.items()
    }
    return [
        checks.Warning(
            f"The game plugin {name} is broken: {fault}",
            hint="Its running tables are paused. Mend or reinstall it, then resume them.",
            id="tables.W001",
        )
        for name, fault in (get_registry().broken | pages).items()
        if fault
    ]


class TablesConfig(AppConfig):
    name = "games.tables"

    def ready(self) -> None:
        checks.register(broken_plugins)
