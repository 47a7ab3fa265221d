"""Two hosted games that differ only in what a viewer may not know look the same to that viewer."""

from functools import partial

import pytest

from games.rulesets.hosted import polls
from games.tables.actions import substitution
from tests.hosting import POLL, host_game
from tests.promises.league import SCENES, League
from tests.promises.routes import AT_A_TABLE, LISTS
from tests.promises.twins import Leak, Watcher

pytestmark = [pytest.mark.django_db, pytest.mark.slow]

VOTE = {**POLL, "key": "vote", "reveal": "counts"}
VICTIM = {"key": "victim", "question": "Whom?", "asks": "player", "sealed": False}


def deal_hosted(league):
    people = league.people
    players = [people[kind] for kind in ("player", "sitting dealer", "replaced player")]
    options = {"counters": [{"name": "Coins"}], "decks": [{"name": "Cards"}]}
    table = host_game(people["host"], players, options=options)
    substitution.replace_player(table.id, people["replaced player"], people["substitute"])
    return table


@pytest.fixture
def league(monkeypatch):
    monkeypatch.setitem(SCENES, "hosted", deal_hosted)
    return League("hosted")


def play_openly(table, _others, clock=None):
    table.host("open", title="Night", polls=[VOTE])
    if clock:
        table.expire(clock)


def play_secretly(table, others, clock=None):
    """The same in public, with every kind of secret among the other two."""
    one, other = others
    table.host("deal", secrets=["Wolf", "Wolf"], seats=others, teams={"Wolf": "Pack"})
    table.host("deal_cards", deck="Cards", seats=others)
    table.host("move", giver=one, receiver=other, counter="Coins")
    table.host("roll", public=False)
    table.host("say", text="Psst", seats=[one])
    silence = {"means": "counter", "counter": "Coins"}
    victim = {**VICTIM, "to": {"team": "Pack"}, "silence": silence, "then": "learn"}
    table.host("open", title="Night", polls=[victim, VOTE])
    table.answer(one, other, "victim")
    if clock:
        table.expire(clock)
    else:
        table.host("queue", title="Day")
        table.answer(other, "Yes", "vote")
        table.ready(other)


def compare(league, kind, caplog, client, clock=None, routes=AT_A_TABLE | LISTS):
    table, watcher = league.table, Watcher(league, kind, caplog, client)
    others = [seat for seat, each in enumerate(table.players) if each != league.people["player"]]
    start = table.table.running_since

    def play(how):
        if clock:
            clock.move_to(start)
        how(table, others, clock)

    requests = watcher.requests(routes, by=["cookie"], phase="phase-1")
    if kind != "player" or clock:
        requests = [request for request in requests if request[1] == "GET"]
    else:
        path = f"/api/v1/tables/{table.id}/moves"
        for poll in ("vote", "victim"):
            move = {"type": "answer", "poll": poll, "value": "No"}
            requests.append(("token", "POST", path, {"phase": "phase-1", "move": move}))
    return watcher.compare(requests, partial(play, play_secretly), partial(play, play_openly))


@pytest.mark.parametrize("kind", ["visitor", "player", "replaced player", "watching dealer"])
def test_no_route_tells_of_a_secret_a_team_or_a_poll_for_others(league, kind, caplog, client):
    got = compare(league, kind, caplog, client)
    assert any("Cats?" in answer for answer in got.values())


def test_nor_does_the_close_of_a_phase_with_such_a_poll(league, caplog, client, clock):
    got = compare(league, "player", caplog, client, clock)
    assert any("Nobody answered" in answer for answer in got.values())


def test_a_poll_that_shows_to_others_is_caught(league, caplog, client, monkeypatch):
    monkeypatch.setattr(polls.Poll, "is_for_all", True)
    with pytest.raises(Leak):
        compare(league, "player", caplog, client, routes={"table": AT_A_TABLE["table"]})
