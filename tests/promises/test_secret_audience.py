"""Two leagues that differ only in what the spectators do look the same to everyone else."""

from functools import partial

import pytest

from games.audience import follows, predictions
from games.audience.coverage import serve_audiences
from games.tables import revisions
from games.tables.locks import lock_table
from games.talk import posts
from tests.conftest import member
from tests.league.runtime.front.test_streams import running_front
from tests.promises.league import League
from tests.promises.routes import AT_A_TABLE, LISTS, ROOMS, get
from tests.promises.twins import Leak, Watcher, undone

pytestmark = [pytest.mark.django_db, pytest.mark.slow]

ROUTES = {
    **{name: AT_A_TABLE[name] for name in ("poll", "api:read_table", "api:list_rooms", "moment")},
    **{name: LISTS[name] for name in ("home", "notices", "status")},
    "table": [get(), get({"room": "spectators"})],
    "api:list_posts": [get(path=f"{ROOMS}/spectators/posts")],
    "readers": [get()],
}


@pytest.fixture
def league():
    league = League("calls")
    league.fan = member("Fan")
    return league


def cheer(league):
    table, sight = league.table, league.table.sight(None)
    questions = predictions.find_play_along(sight).list_questions(sight)
    assert questions
    predictions.predict(league.fan, table.id, dict.fromkeys(questions, "lie"))
    follows.follow_table(league.fan, table.id)
    posts.post_talk(league.fan, table.id, "@Ada @Ben @Cleo @Dev all lie", room="spectators")
    serve_audiences()


def compare(league, kind, caplog, client):
    watcher = Watcher(league, kind, caplog, client)
    watcher.compare(watcher.requests(ROUTES, by=["token"]), partial(cheer, league))


def test_no_route_token_or_version_tells_of_the_audience(league, caplog, client):
    for kind in ("player", "replaced player", "visitor"):
        compare(league, kind, caplog, client)


def test_only_a_spectators_stream_wakes(league):
    with undone(), running_front() as front:
        kinds = ("player", "replaced player", "visitor", "member")
        lines = [front.follow(league.people[kind], league.table) for kind in kinds]
        cheer(league)
        front.tick()
        assert [line.body.count(b"data: ") for line in lines] == [1, 1, 1, 2]


def test_a_planted_leak_of_the_audience_is_seen(league, caplog, client, monkeypatch):
    def tell_everyone(table_id):
        with lock_table(table_id) as locked:
            locked.touch()

    monkeypatch.setattr(revisions, "bump_spectators_revision", tell_everyone)
    with pytest.raises(Leak):
        compare(league, "player", caplog, client)
