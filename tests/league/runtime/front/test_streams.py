"""The bytes that a stream sends, from the real view, the real lookout and the real writer."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from accounts.models import ApiToken, User
from games.tables import access, revisions
from games.tables.actions import seating
from games.tables.models import Snapshot
from games.talk import posts
from league.common.streams import FOLLOW
from league.runtime.front import streams
from league.runtime.front.exchange import Exchange
from league.runtime.front.streams import Lookout, Streams
from tests.dealing import VISITOR, deal, open_table
from tests.league.runtime.front.driving import Line, settle
from tests.promises import unknowns
from tests.promises.league import SCENES, VIEWERS, League
from tests.promises.twins import undone

pytestmark = pytest.mark.django_db


class Front:
    """The test does the watcher's looking, since only its thread can see its transaction."""

    def __init__(self, loop, thread):
        self.streams, self.loop, self.thread = Streams(), loop, thread

    def ask(self, client, path, **headers):
        def follow(follower):
            self.streams.require_room(follower, "an address")
            self.follower = follower

        return client.get(path, headers=headers, **{FOLLOW: follow})

    def follow(self, user, table, query="", client=None, **headers):
        client = client or Client()
        if user.is_authenticated and not headers:
            client.force_login(user)
        path = f"/api/v1/tables/{table.id}/stream" if headers else f"/tables/{table.id}/stream/"
        assert self.ask(client, path + query, **headers)["Content-Type"] == "text/event-stream"
        line = Line()
        exchange = Exchange(line.scope, line.incoming.get, line.send)
        line.task = self.loop.create_task(self.streams.keep(exchange, self.follower, "an address"))
        self.tick()
        return line

    def tick(self):
        self.settle()
        self.streams.tell(Lookout().find_changes([*self.streams.open]))
        self.settle()

    def settle(self):
        self.thread.submit(self.loop.run_until_complete, settle()).result()


@contextmanager
def running_front():
    loop = asyncio.new_event_loop()
    with ThreadPoolExecutor(1) as thread:
        yield (front := Front(loop, thread))
        front.streams.end_all()
        front.settle()
    loop.close()


@pytest.fixture
def front():
    with running_front() as front:
        yield front


def write_events(*tokens):
    return streams.OPENING + "".join(f"data: {token}\n\n" for token in tokens).encode()


def make_token(user, table):
    return revisions.make_token(access.get_visible_table(user, table.id))


def record_twins(league, viewer):
    """What the stream sends without, and with, a change to all that the viewer may not know."""
    twins = []
    for is_changed in (False, True):
        with undone(), running_front() as front:
            line = front.follow(viewer, league.table)
            if is_changed:
                unknowns.change_the_table(league.table, viewer)
            front.tick()
            posts.post_talk(league.people["host"], league.table.id, "Anyone there?")
            front.tick()
            twins.append(line.body)
    return twins


@pytest.mark.parametrize("scene", SCENES)
@pytest.mark.slow
def test_no_stream_tells_any_viewer_a_secret(scene):
    league = League(scene)
    for kind in VIEWERS:
        plain, changed = record_twins(league, league.people[kind])
        assert changed == plain, kind
        assert plain.count(b"data: ") == 2


@pytest.mark.slow
def test_a_stream_that_woke_at_anothers_secret_would_be_seen(monkeypatch):
    def count_everyones(table, user_id):
        return revisions.Counts(user_id, table.public, sum(table.own.values()))

    monkeypatch.setattr(revisions.Revisions, "get_counts", count_everyones)
    league = League("claims")
    plain, changed = record_twins(league, league.people["player"])
    assert changed != plain


def test_each_event_is_the_token_of_the_viewers_page(front, cast):
    table = deal(cast[:3])
    viewers = [*table.players[:2], VISITOR]
    lines = [front.follow(viewer, table) for viewer in viewers]
    first = [make_token(viewer, table) for viewer in viewers]
    table.claim(0)
    front.tick()
    assert [line.body for line in lines] == [
        write_events(first[0], make_token(viewers[0], table)),
        write_events(first[1]),
        write_events(first[2]),
    ]


def test_a_reader_who_falls_behind_is_not_kept_a_backlog(front, cast):
    table = deal(cast[:3])
    line = front.follow(VISITOR, table)
    line.reading.clear()
    for _post in range(5):
        posts.post_talk(cast[0], table.id, "Hello")
        front.tick()
    line.reading.set()
    front.tick()
    assert line.body.count(b"data: ") == 3
    assert line.body.endswith(f"{make_token(VISITOR, table)}\n\n".encode())


ENDINGS = {
    "signing out": lambda: Session.objects.all().delete(),
    "a new password": lambda: User.objects.update(password="another"),
    "a closed account": lambda: User.objects.update(is_active=False),
    "a revoked token": lambda: ApiToken.objects.all().delete(),
}


@pytest.mark.parametrize(
    ("ending", "ended"),
    [*zip(ENDINGS, [[True, False], [True, False], [True, True], [False, True]], strict=True)],
)
def test_a_stream_ends_with_what_let_it_in(front, cast, ending, ended, monkeypatch):
    table, token = deal(cast[:3]), ApiToken.issue(cast[0], "Mine")
    lines = [
        front.follow(cast[0], table),
        front.follow(cast[0], table, Authorization=f"Bearer {token}"),
    ]
    ENDINGS[ending]()
    monkeypatch.setattr(streams, "SECONDS_BETWEEN_CHECKS", 0)
    front.tick()
    assert [line.is_whole for line in lines] == ended


def test_a_guest_of_a_private_table_hears_nothing_from_the_deal_on(front, cast, client):
    table = open_table(cast[0], private=True)
    assert front.ask(client, f"/tables/{table.id}/stream/").status_code == 404
    query = f"?invitation={(code := Snapshot.objects.get().invitation)}"
    guest, host = front.follow(VISITOR, table, query), front.follow(cast[0], table)
    for user in cast[1:3]:
        seating.join_table(user, table.id, code)
        front.tick()
    assert (guest.body.count(b"data: "), guest.is_whole) == (2, True)
    assert (host.body.count(b"data: "), host.is_whole) == (3, False)


def test_a_visitor_follows_their_practice_game_as_its_player(front, client):
    table = client.post("/try/liars-clue/", follow=True).context["table"]
    line = front.follow(VISITOR, table, client=client)
    assert line.body == write_events(client.get(table.get_absolute_url()).context["token"])


def test_streams_are_bounded_and_a_closed_one_makes_room(front, cast, client, monkeypatch):
    monkeypatch.setattr(streams, "MAX_FOR_A_MEMBER", 1)
    table = deal(cast[:3])
    line = front.follow(cast[0], table)
    client.force_login(cast[0])
    refusal = front.ask(client, f"/api/v1/tables/{table.id}/stream")
    assert (refusal.status_code, refusal.json()["code"]) == (429, "too_many_streams")
    front.follow(cast[1], table)
    line.hang_up()
    front.settle()
    front.follow(cast[0], table)


def test_without_the_front_a_client_is_told_to_poll(cast, client):
    table = deal(cast[:3])
    for path in (f"/tables/{table.id}/stream/", f"/api/v1/tables/{table.id}/stream"):
        assert client.get(path).status_code == 204
