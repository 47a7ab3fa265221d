from games.talk import posts, unread
from tests.dealing import deal
from tests.games.talk.common import count_unread
from tests.league.views.browsing import SCRIPT, browser, page, send
from tests.statements import noting_sql


def badges(client, table):
    shown = page(client.get(table.url))
    return [shown.one(id=f"tab-{tab}").one("b").text for tab in ("talk", "confessional")]


def test_the_tabs_and_home_count_posts_until_they_are_marked_as_read(hosted):
    client = browser(hosted.players[0])
    for seat, room in ((1, "table"), (2, "table"), (1, "private-0-1"), (1, "private-1-2")):
        hosted.say(seat, room)
    hosted.say("host", hosted.confessional(0))
    assert badges(client, hosted) == ["3", "1"]
    assert "4 unread posts" in client.get("/").text
    form = page(client.get(hosted.url)).one("form", id="talk-read")
    hosted.say(1, "table", "After the page was drawn")
    assert send(client, form, headers=SCRIPT).status_code == 204
    assert badges(client, hosted) == ["2", "1"]


def test_a_look_writes_no_bookmark(hosted):
    hosted.say(1, "table")
    client = browser(hosted.players[0])
    with noting_sql() as queries:
        client.get(hosted.url), client.get("/")
    kinds = {query.split()[0] for query in queries if "talk_bookmark" in query}
    assert kinds == {"SELECT"}


def test_posting_reads_the_room(cast):
    table = deal(cast[:3])
    for user in cast[:2]:
        posts.post_talk(user, table.id, "Hello")
    assert [count_unread(user, table) for user in cast[:3]] == [1, 0, 2]


def test_a_bookmark_moves_neither_back_nor_past_the_last_post(cast):
    table = deal(cast[:3])
    for number in (999, 0):
        posts.post_talk(cast[0], table.id, "Hello")
        unread.mark_read(cast[1].pk, table.id, "table", number)
    assert count_unread(cast[1], table) == 1
