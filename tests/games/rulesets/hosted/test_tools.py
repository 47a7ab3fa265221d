import pytest

from games.engine.events import HOST, SPECTATOR
from tests.games.rulesets.hosted.table import RULES, Table, illegal

ROLES = ["Wolf", "Wolf", "Seer", "Villager", "Villager"]


def test_secrets_are_dealt_one_each_and_told_to_their_holders_alone():
    table = Table().host("deal", secrets=ROLES)
    dealt = [secret for seat in range(5) for secret in table.view(seat).secrets]
    assert dealt != ROLES
    assert sorted(dealt) == sorted(ROLES)
    assert table.heard(0) == [f"Your secret: {dealt[0]}."]
    assert (table.heard(SPECTATOR), table.view(SPECTATOR)) == ([], Table().view(SPECTATOR))


def test_a_chosen_deal_is_recorded_as_chosen():
    table = Table(2).host("deal", secrets=[7, "Pear"], chosen=True)
    assert (table.view(0).secrets, table.game.state.draws[0].chosen) == (("7",), True)
    assert table.heard(HOST) == ["Dealt by the host’s choice. seat 0: 7; seat 1: Pear."]


def test_a_secret_puts_its_holders_in_a_room_until_they_lose_it_or_go_out():
    table = Table().host("deal", secrets=ROLES, chosen=True, teams={"Wolf": "Pack"})
    [room] = table.game.list_rooms(0)
    assert (str(room.title), room.seats, table.game.list_rooms(2)) == ("Pack", (0, 1), [])
    table.host(
        "deal",
        secrets=["Wolf", "Seer"],
        seats=[2, 0],
        chosen=True,
        replace=True,
        teams={"Wolf": "Pack"},
    )
    assert table.host("out", seat=1).game.list_rooms(HOST) == [room.but(seats=(2,))]


def test_cards_leave_their_deck_and_no_card_is_dealt_twice():
    table = (
        Table().host("deck", name="Cards").host("deal_cards", deck="Cards", seats=[0], cards=["AS"])
    )
    table.host("deal_cards", deck="Cards", each=10).host("turn_up", deck="Cards")
    held = [card for seat in range(5) for card in table.view(seat).items]
    assert len({*held, *table.view(SPECTATOR).draws[0].results}) == 52
    with illegal("the deck has 0"):
        table.host("turn_up", deck="Cards")


def test_a_seat_has_a_log_of_what_it_was_given_and_lost():
    table = Table().host("counter", name="Coins", start=5).host("give", seats=[0], items=["Key"])
    table.host("move", giver=0, receiver=1, items=["Key"], counter="Coins", amount=2)
    assert table.heard(0) == ["You give up Key.", "Your Coins: −2, which makes 3."]
    assert [entry.kind for entry in table.view(0).log] == ["gained", "lost", "counter"]
    assert (table.view(1).items, table.heard(2)) == (("Key",), [])
    assert table.view(1).counters[0].values == (None, 7, None, None, None)


def test_a_public_counter_and_a_shown_card_are_seen_by_all():
    table = (
        Table(2).host("counter", name="Lives", public=True).host("take", seats=[1], counter="Lives")
    )
    assert table.view(SPECTATOR).counters[0].values == (0, -1)
    table.host("give", items=["QD"]).host("show", seat=1, items=["QD"])
    assert table.heard(SPECTATOR) == ["The host shows what seat 1 holds: Q♦."]


@pytest.mark.parametrize(
    "draw",
    [
        {"type": "roll", "dice": 9},
        {"type": "pick", "count": 5},
        {"type": "shuffle", "items": [*"ABCDEFG"]},
    ],
)
def test_every_draw_is_kept_and_a_secret_one_is_the_hosts_alone(draw):
    table = Table().host(**draw, public=False)
    assert table.heard(0) == []
    table.host(**draw)
    ignored, used = table.view(HOST).draws
    assert ignored.results != used.results
    assert table.view(0).draws == (used,)


def test_queued_phases_open_in_turn_and_then_the_table_waits():
    table = Table().host("queue", title="One", hours=5, talk=False)
    table.host("queue", title="Two").host("queue", title="Three").host("unqueue", index=0)
    assert (table.game.phase.hours, table.game.phase.allows_talk) == (5, False)
    assert (table.expire().view(0).title, table.game.phase.allows_talk) == ("Three", True)
    assert (table.expire().game.phase.name, table.game.phase.hours) == ("host", None)


@pytest.mark.parametrize(
    ("finish", "places", "chips"),
    [
        ({"places": [1, 2, 2, 4, 5]}, (1, 2, 2, 4, 5), (5, 0, 0, 0, 0)),
        ({"places": [2, 1, 1, 2, 3]}, (3, 1, 1, 3, 5), (0, 2, 2, 0, 0)),
        ({"side": "Town", "winners": [0, 1, 2, 3]}, (1, 1, 1, 1, 2), (1, 1, 1, 1, 0)),
        ({"places": [1, 2, 3, 4, 5], "chips": [3, 2, 1, 0, 0]}, (1, 2, 3, 4, 5), (3, 2, 1, 0, 0)),
    ],
)
def test_the_finish_gives_places_and_chips(finish, places, chips):
    result = Table().host("finish", **finish).game.result
    assert (result.places, result.chips, result.is_entered) == (places, chips, "chips" in finish)


@pytest.mark.parametrize(
    ("move", "words"),
    [
        ({"type": "answer", "poll": "q", "value": 1}, "cannot answer for a player"),
        ({"type": "deal", "secrets": ["Wolf"]}, "5, not 1"),
        ({"type": "deal_cards", "deck": "None"}, "no deck called"),
        ({"type": "take", "seats": [0], "items": ["Key"]}, "has no Key"),
        ({"type": "show", "seat": 0, "items": ["Key"]}, "has no Key"),
        ({"type": "give", "items": []}, "name some items"),
        ({"type": "out", "seat": 5}, "from 0 to 4"),
        ({"type": "back", "seat": 0}, "still in"),
        ({"type": "close"}, "No phase is open"),
        ({"type": "resume"}, "No such phase"),
        ({"type": "publish", "poll": "q"}, "No such poll"),
        ({"type": "open", "title": "A", "hours": 0}, "hours"),
        ({"type": "open", "title": "A", "format_phase": 0}, "no such phase"),
        ({"type": "finish", "places": [1, 2]}, "each of the 5 seats"),
        ({"type": "finish", "places": []}, "each of the 5 seats"),
        ({"type": "finish", "places": [2] * 5}, "someone must be first"),
        ({"type": "finish", "side": "Nobody"}, "Say who is on the side"),
        ({"type": "finish", "places": [1] * 5, "chips": [101] * 5}, "100"),
    ],
)
def test_a_hosts_mistake_is_refused_with_its_reason(move, words):
    with illegal(words):
        Table().send(HOST, move)


def test_a_player_cannot_use_the_hosts_tools():
    with illegal("Only the host"):
        Table().send(0, {"type": "out", "seat": 1})


def test_every_text_and_list_in_a_move_or_a_format_has_a_limit():
    def find_unlimited(schema):
        if isinstance(schema, list):
            return [found for each in schema for found in find_unlimited(each)]
        if not isinstance(schema, dict):
            return []
        is_open = schema.get("type") in ("string", "array") or isinstance(
            schema.get("additionalProperties"), dict
        )
        is_limited = schema.keys() & {"maxLength", "maxItems", "maxProperties", "enum", "const"}
        return [schema] * (is_open and not is_limited) + find_unlimited([*schema.values()])

    assert find_unlimited([RULES.move_schema(), RULES.options_type.model_json_schema()]) == []
