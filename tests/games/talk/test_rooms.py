import json

import pytest

from games.exceptions import Conflict, Forbidden, NotFound
from games.tables import access, revisions
from games.tables.actions import substitution
from games.talk import posts
from league.transfer import personal_data
from tests.dealing import LIARS_CLUE, VISITOR, deal
from tests.games.talk.common import count_unread, read, rooms_of
from tests.league.views.browsing import browser, page, refusal, send
from tests.refusals import refused


@pytest.fixture
def every_room(hosted):
    """By key, the seats that may read it."""
    hosted.order("out", seat=3)
    return {
        hosted.form_team(0, 1): {0, 1},
        "private-1-2": {1, 2},
        "out": {3},
        hosted.confessional(2): {2},
    }


def test_a_private_post_reaches_and_wakes_only_its_rooms_seats_and_the_host(
    hosted, every_room, host, outsider, dealer
):
    people = {**dict(enumerate(hosted.players)), "host": host}
    people |= {"member": outsider, "dealer": dealer, "visitor": VISITOR}
    for key, seats in every_room.items():
        sights = {who: access.get_visible_table(user, hosted.id) for who, user in people.items()}
        tokens = {who: revisions.make_token(sight) for who, sight in sights.items()}
        hosted.say(min(seats), key)
        woken = {who for who, token in tokens.items() if not revisions.is_current(hosted.id, token)}
        readers = {who for who, user in people.items() if key in rooms_of(user, hosted)}
        assert woken == readers == {*seats, "host"}
        with refused(NotFound, "not_found"):
            hosted.say(min({0, 1, 2, 3} - seats), key)


def test_each_room_says_who_reads_it_where_one_writes(hosted, every_room, host):
    def told(user, key, pane="talk"):
        return page(browser(user).get(hosted.url, {"room": key})).one(id=f"{pane}-readers").text

    team, private, out, confessional = every_room
    players = hosted.players
    names = [player.username for player in players]
    assert told(players[0], team).startswith(f"Only you, {names[1]} and the host can read this")
    assert told(players[2], private).startswith(f"Only you, {names[1]} and the host can")
    assert told(players[3], out).startswith("Only those who are out and the host can")
    assert told(players[2], confessional, "diary") == (
        "Only you and the host can read this. If a dealer looks, the log says so."
    )
    assert "unless the player publishes it" in told(host, confessional)


def test_a_confessional_runs_both_ways(hosted, host):
    player, key = hosted.players[0], hosted.confessional(0)
    posts.post_to_diary(player, hosted.id, "May I vote twice?")
    client = browser(host)
    talk = page(client.get(hosted.url, {"room": key})).one(id="talk")
    assert "May I vote twice?" in talk.text
    sent = send(client, talk.one("form", id="talk-form"), {"talk": "No."})
    assert sent["Location"] == f"{hosted.url}?room={key}#talk"
    answer = page(browser(player).get(hosted.url)).one(id="diary").all("article")[1]
    assert (answer.one("b").text, answer.text[-3:]) == ("Host", "No.")


def test_a_host_finds_the_confessionals_with_news_first(hosted, host):
    posts.post_to_diary(hosted.players[2], hosted.id, "Help")
    links = page(browser(host).get(hosted.url)).one(id="rooms").all("a")
    assert len(links) == 6
    assert links[2].text.endswith(f"{hosted.players[2].username}: confessional1 unread")


def test_a_teams_room_follows_the_team(hosted, host):
    key, players = hosted.form_team(0, 1), hosted.players
    assert "olves" not in key
    hosted.say(0, key, "Tonight")
    hosted.form_team(0, 2)
    assert read(players[2], hosted, key) == ["Tonight"]
    gone = page(browser(players[1]).get(hosted.url, {"room": key})).one(id="talk")
    assert "Tonight" not in gone.text
    assert not gone.all(id="talk-send")
    assert count_unread(players[1], hosted) == 0
    hosted.form_team()
    assert key not in rooms_of(players[0], hosted)
    assert read(host, hosted, key) == ["Tonight"]


def test_a_substitute_gets_the_seats_rooms_but_not_the_diary(hosted, outsider):
    leaver, team, diary = hosted.players[0], hosted.form_team(0, 1), hosted.confessional(0)
    for key in (team, "private-0-2", diary):
        hosted.say(0, key)
    substitution.replace_player(hosted.id, leaver, outsider)
    assert [*rooms_of(outsider, hosted)] == ["table", team, "private-0-2", hosted.confessional(0)]
    assert read(outsider, hosted, team) == ["Psst"]
    assert read(outsider, hosted, hosted.confessional(0)) == []
    assert [*rooms_of(leaver, hosted)] == ["table", diary]
    with refused(Forbidden, "not_seated"):
        hosted.say("host", diary)


def test_closed_talk_leaves_the_host_the_teams_and_the_confessionals(hosted):
    team = hosted.form_team(0, 1)
    hosted.order("talk", open=False)
    for key in ("table", "private-0-1"):
        with refused(Conflict, "talk_closed"):
            hosted.say(0, key)
    talk = page(browser(hosted.players[0]).get(hosted.url)).one(id="talk")
    assert talk.one(id="talk-readers").text == "Talk is closed for this phase."
    said = [hosted.say("host", "table"), hosted.say(0, team), hosted.say(0, hosted.confessional(0))]
    assert [post.number for post in said] == [1, 1, 1]
    hosted.order("talk", open=True)
    assert hosted.say(0, "table").number == 2


def test_those_who_are_out_and_silenced_talk_only_among_themselves(hosted):
    hosted.order("out", seat=3)
    for key in ("table", "private-0-3"):
        with refused(Forbidden, "silenced"):
            hosted.say(3, key)
    hosted.say(3, "out", "It was Ben")
    hosted.order("back", seat=3)
    assert "out" not in rooms_of(hosted.players[3], hosted)


def test_the_end_closes_the_rooms_and_opens_that_of_those_who_were_out(
    hosted, every_room, outsider
):
    for key, seats in every_room.items():
        hosted.say(min(seats), key)
    hosted.order("finish", places=[1, 2, 3, 4])
    team = next(iter(every_room))
    assert [*rooms_of(hosted.players[0], hosted)] == ["table", team, "out", hosted.confessional(0)]
    assert [*rooms_of(outsider, hosted)] == ["table"]
    with refused(Conflict, "not_in_play"):
        hosted.say(0, team)


def test_a_programmed_game_has_a_room_for_those_who_are_out_and_no_private_talks(cast):
    table = deal(cast[:4], LIARS_CLUE)
    with refused(NotFound, "not_found"):
        posts.post_talk(table.players[0], table.id, "Deal?", room="private-0-1")
    table.guess(1, right=False)
    assert ["out" in rooms_of(player, table) for player in table.players] == [0, 1, 0, 0]


def test_a_player_begins_a_private_talk_from_the_page(cast):
    table = deal(cast[:3], allows_private_talks=True)
    client = browser(table.players[2])
    choices = page(client.get(table.url)).one("form", id="begin-talk").all("input")
    assert [each["value"] for each in choices] == ["0", "1"]
    form = page(client.get(table.url, {"with": 0})).one("form", id="talk-form")
    assert "private-0-2" not in rooms_of(table.players[0], table)
    assert "Write something" in refusal(send(client, form), 422)
    send(client, form, {"talk": "Deal?"})
    assert read(table.players[0], table, "private-0-2") == ["Deal?"]


def test_the_form_for_a_new_table_can_allow_private_talks(cast):
    client = browser(cast[0])
    terms = {"seats": 3, "pace": "brisk"}
    for more, is_allowed in (({}, False), ({"allows_private_talks": "on"}, True)):
        table = client.post("/tables/new/double-bluff/", terms | more, follow=True).context["table"]
        assert table.allows_private_talks is is_allowed


def test_a_private_talk_has_one_key_and_real_seats(hosted):
    for key in ("private-0", "private-0-0", "private-1-0", "private-0-01", "private-0-4", "\0"):
        with refused(NotFound, "not_found"):
            hosted.say(0, key)
    with refused(NotFound, "not_found"):
        hosted.say("host", "private-0-1")


def test_a_player_begins_only_so_many_private_talks(hosted, monkeypatch):
    monkeypatch.setattr(posts, "MAX_PRIVATE_TALKS", 1)
    hosted.say(0, "private-0-1")
    with refused(Conflict, "too_many_talks"):
        hosted.say(0, "private-0-2")
    hosted.say(2, "private-0-2")
    assert hosted.say(0, "private-0-2").number == 2


def download(user):
    return json.loads("".join(personal_data.stream_member_data(user)))


def test_a_download_has_what_the_member_wrote_and_was_answered(hosted, host):
    player, diary = hosted.players[0], hosted.confessional(0)
    hosted.say(0, "private-0-1", "Mine")
    hosted.say(1, "private-0-1", "Theirs")
    hosted.say("host", diary, "An answer")
    [table] = download(player)["tables"]
    assert [(post["room"], post["text"]) for post in table["posts"]] == [("private-0-1", "Mine")]
    assert [post["text"] for post in table["diary_answers"]] == ["An answer"]
    written = download(host)["posts_without_a_seat"]
    assert [post["text"] for post in written] == ["An answer"]


def test_a_deleted_members_confessional_goes_with_its_answers(hosted, host):
    player, diary = hosted.players[0], hosted.confessional(0)
    hosted.say("host", diary, "An answer")
    hosted.say(0, diary, "A secret")
    personal_data.delete_member(player)
    assert (read(host, hosted, diary), count_unread(host, hosted)) == ([], 0)
