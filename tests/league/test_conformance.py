import pytest

from accounts.models import User
from examples.goofspiel.goofspiel import Goofspiel
from games.engine.conformance import Nonconforming, Rule
from games.engine.registry import get_registry
from games.engine.values import Value
from games.tables.models import Table
from games.tables.plain.half import PlainHalf
from league.conformance import check_pages
from tests.games.engine.toy import Toy

pytestmark = pytest.mark.django_db


class Switched(Toy):
    class options_type(Value):
        open_bids: bool = False


class BreaksInRoundTwo(PlainHalf):
    def scene(self, sight, typed):
        return {1: super().scene(sight, typed)}[sight.view.round]


class BreaksItsRules(PlainHalf):
    def rules(self):
        return {}["chapters"]


def test_a_switch_needs_no_title_and_nothing_is_left_behind():
    check_pages(Switched())
    assert [*Table.objects.all(), *User.objects.all()] == []
    assert "toy" not in get_registry().newest()


@pytest.mark.breaks_a_plugin
@pytest.mark.parametrize(
    ("half", "error"),
    [("BreaksInRoundTwo", "KeyError"), ("BreaksItsRules", "chapters"), ("Missing", "ImportError")],
)
def test_a_page_that_fails_is_reported_with_its_error(monkeypatch, half, error):
    monkeypatch.setattr(Toy, "web_half", f"{__name__}:{half}")
    with pytest.raises(Nonconforming, match=error) as raised:
        check_pages(Toy())
    assert raised.value.rule is Rule.PAGES


@pytest.mark.slow
@pytest.mark.parametrize("slug", [*get_registry().newest(), "goofspiel"])
def test_every_game_can_be_shown(slug):
    check_pages(get_registry().newest().get(slug) or Goofspiel())
