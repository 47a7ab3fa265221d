"""What a game of hidden roles, with no cards, asks of the plain pages."""

from typing import Literal

import pytest

from games.engine.events import Event
from games.engine.phrases import phrase
from games.engine.registry import get_registry
from games.engine.ruleset import Step
from games.engine.values import BySeat, Seat, Value
from tests.dealing import deal
from tests.games.engine.toy import Toy
from tests.league.views.browsing import browser, form_at, page, refusal, send


class Vote(Value):
    type: Literal["vote"] = "vote"
    against: Seat | None = None


class Notes(Value):
    suspect: Seat | None = None
    hunch: str = ""
    trust: int = 5


class Square(Value):
    roles: BySeat[str | None]
    sayings: tuple[str, ...]
    purses: dict[str, int]


class Village(Toy):
    slug = "village"
    move_types = (Vote,)
    notes_type = Notes

    def setup(self, seats, options, chance):
        pack = Event(kind="pack", sentence=phrase("You hunt together."), audience=(0, 1))
        return Step(super().setup(seats, options, chance).state, (pack,))

    def act(self, state, seat, move, chance):
        return Step(state)

    def view(self, state, viewer):
        if viewer != 0:
            return Square(roles=(None, None, "Mayor"), sayings=("Dawn",), purses={"town": 3})
        sayings, purses = ("Dawn", "Howl"), {"town": 3, "den": 9}
        return Square(roles=("Wolf", None, "Mayor"), sayings=sayings, purses=purses)

    def random_move(self, view, random):
        return Vote()


@pytest.fixture
def village(cast):
    get_registry().add(Village())
    return deal(cast[:3], "village")


def test_a_form_shows_my_saved_choice_until_the_phase_closes(village, clock):
    village.move(0, {"type": "vote", "against": 1})
    village.move(0, {"type": "vote", "against": 2})
    assert form_at(village, 0, "move-vote")[1].fields["vote-against"] == "2"
    assert form_at(village, 1, "move-vote")[1].fields["vote-against"] == ""
    village.expire(clock)
    assert form_at(village, 0, "move-vote")[1].fields["vote-against"] == ""


def test_only_the_private_entries_of_a_field_are_private_and_empty_seats_are_left_out(village):
    wolf, _other, mayor = (player.username for player in village.players)
    shown = page(browser(village.players[0]).get(village.url))
    assert shown.one(id="yours").text.endswith(f"Roles{wolf}WolfSayingsHowlPursesden9")
    assert shown.one(id="in-the-open").text.endswith(f"Roles{mayor}MayorSayingsDawnPursestown3")


def test_notes_have_a_form_that_shows_them_as_saved(village):
    client, form = form_at(village, 0, "own-notes")
    typed = {"own-notes-suspect": "2", "own-notes-hunch": "<b>Too quiet", "own-notes-trust": "1"}
    assert send(client, form, typed).status_code == 302
    assert village.sight(0).mine.notes == {"suspect": 2, "hunch": "<b>Too quiet", "trust": 1}
    assert typed.items() <= form_at(village, 0, "own-notes")[1].fields.items()
    assert "Trust" in refusal(send(client, form, {"own-notes-trust": "much"}), 422)
    assert not page(browser().get(village.url)).all(id="own-notes")
