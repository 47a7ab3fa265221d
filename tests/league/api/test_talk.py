import pytest

from tests.dealing import deal
from tests.games.talk.common import host_table
from tests.league.api.calling import Caller, answer, error_code, seated


@pytest.fixture
def table(cast):
    return host_table(cast[4], cast[:3])


def test_a_program_lists_rooms_posts_and_marks_them_as_read(table):
    rooms, (first, second, _third) = f"/tables/{table.id}/rooms", seated(table)
    talk, once = f"{rooms}/private-0-1", {"headers": {"Idempotency-Key": "a"}}
    sent = [answer(first.post(f"{talk}/posts", {"text": "*Deal?*"}, **once), 201) for _ in range(2)]
    answer(first.post(f"{talk}/posts", {"text": "Well?"}), 201)
    assert sent[0] == sent[1] == answer(second.get(f"{talk}/posts"))["items"][0]
    assert (sent[0]["number"], sent[0]["html"]) == (1, "<p><em>Deal?</em></p>\n")
    later = answer(second.get(f"{talk}/posts", offset=1))
    assert ([post["text"] for post in later["items"]], later["count"]) == (["Well?"], 2)
    assert second.post(f"{talk}/read", {"number": 1}).status_code == 204
    listed = answer(second.get(rooms))["items"]
    assert [(each["kind"], each["seats"], each["unread"], each["can_post"]) for each in listed] == [
        ("table", [], 0, True),
        ("private", [0, 1], 1, True),
        ("confessional", [], 0, True),
    ]


def test_anothers_room_is_no_room(table):
    team = table.form_team(0, 1)
    table.say(0, team)
    rooms = f"/tables/{table.id}/rooms"
    assert [each["key"] for each in answer(Caller().get(rooms))["items"]] == ["table"]
    third = seated(table)[2]
    for key in (team, table.confessional(0), "private-0-1", "out", "nothing"):
        assert error_code(third.get(f"{rooms}/{key}/posts"), 404) == "not_found"
        assert error_code(third.post(f"{rooms}/{key}/posts", {"text": "Hi"}), 404) == "not_found"


def test_private_talks_are_a_term_that_is_off_unless_asked_for(cast):
    assert Caller().look(deal(cast[:3]))["allows_private_talks"] is False
    terms = {"game": "double-bluff", "seats": 3, "allows_private_talks": True}
    assert answer(Caller(cast[0]).post("/tables", terms), 201)["allows_private_talks"] is True
