"""What a program written against 0.1.0 may import or name is still there."""

from importlib import import_module
from operator import attrgetter

import pytest
from django.apps import apps

from league.celery import app
from tests.dealing import deal

RELEASED = {
    "games.engine.bots": "ViewT MoveT Bot AnyBot RandomBot Trial",
    "games.engine.cards": "RANKS SUITS PIPS JOKERS DECK Card rank_of suit_of",
    "games.engine.chance": "T SPAN Stream Chance",
    "games.engine.coach": "ViewT Coach",
    "games.engine.conformance": (
        "T BORROWED_MOVES LISTED_MOVES ONLOOKERS check Nonconforming Rule random_play"
    ),
    "games.engine.events": "SPECTATOR DEALER EVERYONE Viewer Event announce whisper",
    "games.engine.phrases": ("Who Gambler Shown Phrase Part _ ngettext who shown listed Voice"),
    "games.engine.results": "CHIPS_BY_WINNERS Result Statistic chips_each places_by",
    "games.engine.ruleset": (
        "StateT MoveT ViewT IllegalMove NoOptions Phase Step Ruleset AnyRuleset"
    ),
    "games.engine.values": "Json T Meaning Seat BySeat OnFelt Value",
    "games.tables.web_half": "SeatMark Track Scene Preview Frame Replay WebHalf",
    "games.tables.sight": "Sight",
    "games.tables.plain.half": "PlainHalf",
    "games.tables.history": "past_phases",
    "games.notices.outbox": "notify",
    "games.notices.webhook.bulletins": "announce",
    "league.wsgi": "application",
    "league.cli": "main",
    "league.celery": "app",
}
LABELS = "league nights standings transfer clock desk notices talk tables accounts"
OF_A_SIGHT = (
    "table.phase sitters mine deadline invitation secret is_seated seat view public_view players "
    "on_offer is_still_in may_be_coached has_coach can_extend todo ready can_be_ready event_count"
)


@pytest.mark.parametrize("module", RELEASED)
def test_each_public_name_can_be_imported(module):
    assert {*RELEASED[module].split()} - {*vars(import_module(module))} == set()


def test_the_apps_keep_their_labels_and_celery_its_task_and_queues():
    assert {*LABELS.split()} <= {config.label for config in apps.get_app_configs()}
    assert "league.tick" in app.tasks
    assert {"sweep", "bots", "league", "notices"} <= {*app.conf.task_queues}


def test_what_a_plugin_is_handed_keeps_its_attributes(cast):
    table = deal(cast[:3])
    sight = table.sight(0)
    assert attrgetter(*OF_A_SIGHT.split())(sight)[0].key == "1-claim"
    player = attrgetter("name", "gambler_number", "seat", "has_left", "bot_level")(sight.players[0])
    assert player == (table.players[0].username, table.players[0].gambler_number, 0, False, "")
    event = attrgetter("number", "at", "kind", "private", "sentence", "text", "html")
    assert event(sight.events()[0])[:2] == (1, table.table.dealt_at)
