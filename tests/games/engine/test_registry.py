from importlib.metadata import EntryPoint

import pytest

from games.engine import registry
from games.engine.registry import GROUP, MissingRuleset, Registry
from games.engine.ruleset import Ruleset
from tests.games.engine.toy import Bid, Toy, View


class SecondToy(Toy):
    version = 2


class ThirdToy(Toy):
    version = 3

    def earlier_versions(self):
        return (Toy(), SecondToy())


class Untitled(Toy):
    @property
    def title(self):
        raise AttributeError


def found(monkeypatch, **targets):
    entries = [EntryPoint(name, target, GROUP) for name, target in targets.items()]
    monkeypatch.setattr(registry, "entry_points", lambda group: entries)
    return registry.get_registry.__wrapped__()


@pytest.mark.parametrize(
    ("target", "reason"),
    [
        ("tests.games.engine.absent:Game", "ModuleNotFoundError"),
        ("tests.games.engine.toy:Absent", "AttributeError"),
        ("builtins:object", "it is not a Ruleset"),
        ("games.engine.ruleset:Ruleset", "abstract"),
        (f"{__name__}:Untitled", "it lacks title"),
    ],
)
def test_a_broken_plugin_is_reported_and_the_others_load(monkeypatch, target, reason):
    games = found(monkeypatch, bad=target, toy="tests.games.engine.toy:Toy")
    assert [*games.rulesets] == [("toy", 1)]
    assert reason in games.broken["bad"]


@pytest.mark.parametrize(
    ("members", "reason"),
    [
        ({"slug": "my game"}, "its slug may hold only"),
        ({"title": "Toy"}, "its title, summary and each paragraph"),
        ({"how_to_play": "Bid."}, "its title, summary and each paragraph"),
        ({"seat_counts": 4}, "its seat_counts must be a tuple"),
        ({"move_types": Bid}, "its move_types must be a tuple"),
        ({"move_types": (Bid, View)}, "its move View needs a field type"),
        ({"strong_bot": "shark"}, "its strong_bot is none of its bots: random"),
        ({"random_move": Ruleset.random_move}, "it lacks legal_moves or random_move"),
    ],
)
def test_a_slip_in_a_declaration_is_named_when_it_loads(members, reason):
    with pytest.raises(TypeError, match=reason):
        Registry().add(type("Slip", (Toy,), members)())


def test_a_version_is_registered_once(monkeypatch):
    games = found(monkeypatch, toy="tests.games.engine.toy:Toy", again="tests.games.engine.toy:Toy")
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


def test_a_game_brings_its_earlier_versions(monkeypatch):
    games = found(monkeypatch, toy=f"{__name__}:ThirdToy")
    assert sorted(games.rulesets) == [("toy", 1), ("toy", 2), ("toy", 3)]
    assert games.newest()["toy"].version == 3
