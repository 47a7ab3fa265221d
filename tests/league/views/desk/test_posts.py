import pytest

from games.notices.models import Notice
from games.talk import posts, threads
from tests.dealing import deal, won_by
from tests.games.talk.common import host_table, read
from tests.league.views.browsing import browser, page, send


@pytest.fixture
def desk(client, dealer):
    client.force_login(dealer)
    return lambda table, **form: client.post(f"/desk/tables/{table.id}/posts/", form)


def talking(players, **terms):
    table = deal(players, **terms)
    posts.post_talk(players[0], table.id, "Good luck")
    posts.post_to_diary(players[1], table.id, "Dear diary")
    posts.post_talk(players[1], table.id, "Something vile")
    return table


def log_of(table):
    return [event.text for event in table.sight(0).events()]


def test_a_hidden_post_leaves_a_mark_and_a_line_in_the_log(desk, client, cast):
    table = talking(cast[:3])
    desk(table, hide="", post="0.2", reason="Abuse")
    client.force_login(cast[1])
    page = client.get(table.url).text
    assert "Something vile" not in page
    assert all(kept in page for kept in ("Good luck", "Dear diary", "A dealer has hidden this"))
    assert log_of(table)[-1] == "Dealer Dot: Hid a post by Ben. Reason: Abuse"


def test_only_a_published_diary_can_be_reached(desk, client, cast):
    table = won_by(cast[0], cast[:4])
    posts.post_to_diary(cast[1], table.id, "Something vile")
    entry = {"hide": "", "post": f"{cast[1].gambler_number}.1", "reason": "Abuse"}
    assert "Something vile" not in desk(table).text
    assert desk(table, **entry).status_code == 404
    posts.publish_diary(cast[1], table.id)
    assert desk(table, **entry).status_code == 200
    assert "Something vile" not in client.get(table.url).text


@pytest.mark.parametrize(("post", "status"), [("", 422), ("0.0", 422), ("x", 422), ("0.3", 404)])
def test_a_post_that_is_not_there_is_refused(desk, cast, post, status):
    assert desk(talking(cast[:3]), hide="", post=post, reason="Abuse").status_code == status


def test_a_dealer_hides_nothing_at_their_own_table(desk, cast, dealer):
    table = talking([*cast[:2], dealer])
    assert desk(table, hide="", post="0.1", reason="Spite").status_code == 403


def test_reading_a_private_tables_talk_is_logged(desk, client, cast):
    table = talking(cast[:3], private=True)
    assert "Good luck" not in client.get(f"/desk/tables/{table.id}/posts/").text
    assert "Good luck" in desk(table).text
    assert log_of(table)[-1] == "Dealer Dot: Read the table talk."


def test_a_private_room_is_read_and_moderated_only_by_a_logged_look(desk, client, cast):
    table = host_table(cast[4], cast[:3])
    team = table.form_team(0, 1)
    table.say(0, team, "Something vile")
    assert client.get(f"/desk/tables/{table.id}/posts/", {"room": team}).status_code == 404
    assert "Something vile" in desk(table, room=team).text
    assert desk(table, room="private-0-1").status_code == 404
    assert "Something vile" not in desk(table, hide="", post=f"{team}.1", reason="Abuse").text
    assert read(table.players[1], table, team) == [""]
    assert [event.text for event in table.sight(2).events()][-4:] == [
        *["Dealer Dot: Looked at a diary or a private room."] * 3,
        "Dealer Dot: Hid a private post. Reason: Abuse",
    ]
    table.order("finish", places=[1, 2, 3])
    assert desk(table, room=team).status_code == 409


def test_a_look_shows_the_end_of_each_room_however_long(desk, client, cast, monkeypatch):
    monkeypatch.setattr(threads, "MAX_POSTS_ON_A_PAGE", 5)
    table = talking(cast[:3], allows_private_talks=True)
    for number in range(1, 6):
        posts.post_talk(table.players[0], table.id, f"Whisper {number}", room="private-0-1")
    look = {"action": "look", "look-reason": "A report", "look-diaries": "on"}
    seen = client.post(f"/desk/tables/{table.id}/", look).text
    assert [f"Whisper {number}" in seen for number in range(1, 6)] == [0, 0, 0, 1, 1]
    assert "Dear diary" in seen
    earlier = desk(table, room="private-0-1", before=2).text
    assert ("Whisper 1" in earlier, "Whisper 2" in earlier) == (True, False)


def test_a_dealer_writes_to_a_confessional_unseeing_and_hears_of_the_answer(
    desk, client, cast, dealer
):
    table = talking(cast[:3], private=True)
    form = page(client.get(f"/desk/tables/{table.id}/posts/")).one("form", id="speak")
    key = next(each["value"] for each in form.all("option") if each.text.startswith("Ben"))
    sent = send(client, form, {"room": key, "talk": "Are you there?"}, follow=True)
    assert "Dear diary" not in sent.text
    assert read(cast[1], table, key) == ["Dear diary", "Are you there?"]
    assert not Notice.objects.filter(user=dealer).exists()
    posts.post_to_diary(cast[1], table.id, "Yes")
    assert Notice.objects.get(user=dealer).path == f"/desk/tables/{table.id}/"
    assert send(browser(cast[0]), form, {"room": key, "talk": "Me too"}).status_code == 403
