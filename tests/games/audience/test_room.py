from games.exceptions import Conflict, Forbidden, NotFound
from games.moderation import inspection
from games.notices.models import Notice
from games.tables import access, revisions
from games.tables.actions import hosting, substitution
from games.talk import posts
from tests.conftest import member
from tests.dealing import LIARS_CLUE, VISITOR, deal
from tests.games.talk.common import count_unread, host_table, read, rooms_of
from tests.league.views.browsing import browser, page, send
from tests.refusals import refused

ROOM = "spectators"


def chat(user, table, text="He is lying"):
    posts.post_talk(user, table.id, text, room=ROOM)


def test_only_spectators_read_it_until_the_end_and_then_anyone(cast, outsider):
    table = deal(cast[:4], LIARS_CLUE)
    chat(outsider, table)
    assert read(cast[4], table, ROOM) == ["He is lying"]
    leaver, out = table.players[:2]
    table.guess(1, right=False)
    substitution.replace_player(table.id, leaver, cast[4])
    shut_out = [VISITOR, leaver, out, cast[4], table.players[2]]
    for user in shut_out:
        with refused(NotFound, "not_found"):
            read(user, table, ROOM)
    with refused(NotFound, "not_found"):
        chat(leaver, table)
    table.guess(2)
    assert [read(user, table, ROOM) for user in shut_out] == [["He is lying"]] * 5
    with refused(Conflict, "not_in_play"):
        chat(outsider, table)


def test_nobody_who_has_seen_the_secrets_writes_there(cast, outsider, dealer):
    table = host_table(cast[4], cast[:3])
    hosting.add_cohost(cast[4], table.id, cast[3])
    hosting.remove_host(cast[4], table.id, cast[3])
    assert [ROOM in rooms_of(user, table) for user in (*cast[3:], outsider)] == [False, False, True]
    chat(dealer, table)
    inspection.inspect_hands(dealer, table.id)
    with refused(Forbidden, "has_looked"):
        chat(dealer, table)


def test_a_post_changes_the_token_of_spectators_alone(cast, outsider):
    table = deal(cast[:3])
    viewers = [cast[0], VISITOR, cast[3], outsider]
    tokens = [revisions.make_token(access.get_visible_table(user, table.id)) for user in viewers]
    chat(outsider, table)
    assert [revisions.is_current(table.id, token) for token in tokens] == [True, True, False, False]
    fresh = revisions.make_token(access.get_visible_table(cast[3], table.id))
    assert revisions.is_current(table.id, fresh)


def test_only_spectators_are_told_of_a_post(cast, outsider):
    table = deal(cast[:3])
    chat(cast[3], table)
    chat(cast[4], table)
    substitution.replace_player(table.id, cast[0], cast[4])
    chat(outsider, table, "@Ben @Dev @Eve Lyn @Ada look")
    assert [each.user for each in Notice.objects.filter(kind="mention")] == [cast[3]]
    assert [count_unread(user, table) for user in cast] == [0, 0, 0, 2, 0]


def test_a_dealer_hides_a_post_without_a_look_and_unknown_to_the_players(cast, outsider, dealer):
    table = deal(cast[:3])
    chat(outsider, table)
    revision, client = table.table.revision, browser(dealer)
    address = f"/desk/tables/{table.id}/posts/"
    form = page(client.get(address, {"room": ROOM})).one("form", id="hide")
    send(client, form, {"hide": "", "post": f"{ROOM}.1", "reason": "Abuse"}, address)
    assert (read(outsider, table, ROOM), table.table.revision) == ([""], revision)


def test_a_suspended_member_only_reads(cast):
    table, user = deal(cast[:3]), member("Sam", is_suspended=True)
    assert read(user, table, ROOM) == []
    with refused(Forbidden, "suspended"):
        chat(user, table)
