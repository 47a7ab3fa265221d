from importlib.metadata import EntryPoint

import pytest

from games.engine import registry
from games.engine.registry import GROUP, MissingRuleset, Registry
from tests.engine.toy import Toy


class SecondToy(Toy):
    version = 2


class Untitled(Toy):
    @property
    def title(self):
        raise AttributeError


def found(monkeypatch, **targets):
    entries = [EntryPoint(name, target, GROUP) for name, target in targets.items()]
    monkeypatch.setattr(registry, "entry_points", lambda group: entries)
    return registry.installed.__wrapped__()


@pytest.mark.parametrize(
    ("target", "reason"),
    [
        ("tests.engine.absent:Game", "ModuleNotFoundError"),
        ("tests.engine.toy:Absent", "AttributeError"),
        ("builtins:object", "it is not a Ruleset"),
        ("games.engine.ruleset:Ruleset", "abstract"),
        (f"{__name__}:Untitled", "it lacks title"),
    ],
)
def test_a_broken_plugin_is_reported_and_the_others_load(monkeypatch, target, reason):
    games = found(monkeypatch, bad=target, toy="tests.engine.toy:Toy")
    assert [*games.rulesets] == [("toy", 1)]
    assert reason in games.broken["bad"]


def test_a_version_is_registered_once(monkeypatch):
    games = found(monkeypatch, toy="tests.engine.toy:Toy", again="tests.engine.toy:Toy")
    assert games.broken == {"again": "ValueError: toy version 1 is registered already"}


def test_new_tables_get_the_newest_version_and_old_ones_keep_theirs():
    games, first, second = Registry(), Toy(), SecondToy()
    games.add(second)
    games.add(first)
    assert games.newest() == {"toy": second}
    assert games.get("toy", 1) is first


def test_a_missing_version_is_named():
    with pytest.raises(MissingRuleset, match="toy version 3 is not installed"):
        Registry().get("toy", 3)
