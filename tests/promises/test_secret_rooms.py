"""Two leagues that differ only in what is said in rooms look the same to those outside them."""

from functools import partial

import pytest

from games.tables.actions import substitution
from games.talk import rooms, unread
from games.talk.models import Post
from tests.conftest import member
from tests.games.talk.common import host_table
from tests.league.views.browsing import SCRIPT, page
from tests.promises.league import SCENES, League
from tests.promises.routes import AT_A_TABLE, LISTS, ROOMS, get, post
from tests.promises.twins import Leak, Watcher, seeded_chance, undone

pytestmark = [pytest.mark.django_db, pytest.mark.slow]

OUTSIDERS = ("visitor", "member", "replaced player", "watching dealer", "player", "sitting dealer")
READ = ("table", "poll", "api:read_table", "api:list_events", "api:list_rooms", "api:list_posts")
WRITE = ("talk", "diary", "mark-read", "api:post_in_room", "api:mark_read")


def hosted(league):
    people = league.people
    players = [people[kind] for kind in ("player", "sitting dealer", "replaced player")]
    insiders = [member("Wolf"), member("Cub"), member("Ghost")]
    table = host_table(people["host"], [*players, *insiders], pace="brisk")
    substitution.replace_player(table.id, people["replaced player"], people["substitute"])
    table.wolf, table.cub, table.ghost = (table.players.index(each) for each in insiders)
    table.order("out", seat=table.ghost)
    return table


def plot(table):
    """Gives the keys of the rooms."""
    said = {
        table.form_team(table.wolf, table.cub): table.wolf,
        rooms.make_private_key([table.wolf, table.cub]): table.cub,
        "out": table.ghost,
        table.confessional(table.wolf): table.wolf,
    }
    for key, seat in said.items():
        table.say(seat, key, "@Ben @Cleo @Dev @Olga @Dot know nothing.")
        table.say("host", key)
        unread.mark_read(table.players[seat].pk, table.id, key, 2)
    return [*said]


@pytest.fixture
def compare(monkeypatch, caplog, client):
    monkeypatch.setitem(SCENES, "rooms", hosted)
    league = League("rooms")
    with undone():
        keys = plot(league.table)

    def compare(kind, names=(*READ, *WRITE, *LISTS), probes=True):
        watcher = Watcher(league, kind, caplog, client)
        routes = {name: (AT_A_TABLE | LISTS)[name] for name in names}
        requests = watcher.requests(routes, by=["token"])
        for key in keys if probes else ():
            requests += watcher.requests(
                {
                    "table": [get({"room": key})],
                    "talk": [post({"room": key, "talk": "Hello?"})],
                    "mark-read": [post({"room": key, "number": "1"})],
                    "desk-posts": [get({"room": key})],
                    "api:list_posts": [get(path=f"{ROOMS}/{key}/posts")],
                    "api:post_in_room": [post({"text": "Hello?"}, f"{ROOMS}/{key}/posts")],
                },
                by=["token"],
            )
        watcher.compare(requests, partial(plot, league.table))
        return watcher

    return compare


@pytest.mark.parametrize("kind", OUTSIDERS)
def test_no_route_tells_that_a_room_exists_or_is_used(compare, kind):
    compare(kind)


def test_an_update_of_an_open_page_tells_nothing_either(compare):
    watcher = compare("player", names=(), probes=False)
    table, client = watcher.table, watcher.client
    versions = page(client.get(table.url)).one(id="live")["data-versions"]

    def update(change):
        with undone(), seeded_chance():
            change()
            table.say("host", "table", "Morning")
            return client.get(table.url, headers=SCRIPT | {"X-Versions": versions}).text

    quiet = update(lambda: None)
    assert "Morning" in quiet
    assert update(partial(plot, table)) == quiet


def test_a_planted_leak_of_a_room_is_seen(compare, monkeypatch):
    monkeypatch.setattr(
        unread, "count_unread", lambda _user, ids: dict.fromkeys(ids, Post.objects.count())
    )
    with pytest.raises(Leak, match="GET / "):
        compare("player", names=["home"], probes=False)
