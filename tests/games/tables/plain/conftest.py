import pytest

from examples.goofspiel.goofspiel import Goofspiel
from games.engine.registry import get_registry
from tests.games.engine.toy import Toy
from tests.games.tables.plain.bazaar import Bazaar


@pytest.fixture(autouse=True)
def strangers(no_game_stays_installed, monkeypatch):
    """Three games with no pages, and the built-in ones stripped of theirs."""
    for ruleset in get_registry().rulesets.values():
        monkeypatch.setattr(type(ruleset), "web_half", "")
    for ruleset in (Bazaar(), Goofspiel(), Toy()):
        get_registry().rulesets[ruleset.slug, ruleset.version] = ruleset
