import pytest

from games.talk import posts
from tests.dealing import deal, won_by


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
