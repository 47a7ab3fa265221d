"""Finds templates in the `templates` folder beside each plugin's web half."""

import inspect
from pathlib import Path

from django.template.loaders import filesystem

from games.tables import plugins


class Loader(filesystem.Loader):
    def get_dirs(self) -> list[str | Path]:
        halves = (type(plugins.web_half(ruleset)) for ruleset in plugins.whole().values())
        return [Path(inspect.getfile(half)).parent / "templates" for half in halves]
