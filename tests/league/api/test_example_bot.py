import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack

import httpx
import pytest

from accounts.models import ApiToken
from examples import api_bot
from games.engine.random_play import play_at_random
from games.engine.registry import get_registry
from games.tables.actions import seating
from games.tables.models import Occupancy
from tests.dealing import DOUBLE_BLUFF, LIARS_CLUE, open_table
from tests.services import TIMEOUT


@pytest.mark.parametrize(("game", "seats"), [(DOUBLE_BLUFF, 3), (LIARS_CLUE, 4)])
def test_bots_in_processes_of_their_own_play_a_game_to_its_end(live_url, cast, game, seats):
    table = open_table(cast[0], game, seats, "brisk", private=True)
    invitation = table.sight(0).invitation
    seating.join_table(cast[1], table.id, invitation)
    with ExitStack() as running:
        bots = []
        for member in cast[:seats]:
            command = [sys.executable, api_bot.__file__, live_url, ApiToken.issue(member, "Bot")]
            command += [table.id, "--invitation", invitation, "--every", "0.1"]
            bot = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env={})
            bots.append(running.enter_context(bot))
            running.callback(bot.kill)
        with ThreadPoolExecutor(seats) as waiters:
            for ended in as_completed(waiters.submit(bot.wait, 3 * TIMEOUT) for bot in bots):
                if ended.result():  # The others would wait for it for ever.
                    for bot in bots:
                        bot.kill()
        said = [(bot.stdout.read(), bot.returncode) for bot in bots]
    winners = [table.players[seat].username for seat in table.table.result.winners]
    assert winners
    assert said == [(f"Won by {', '.join(winners)}.\n", 0)] * seats
    assert not Occupancy.objects.filter(missed__gt=0).exists()


def test_it_follows_any_question_that_others_ask():
    *_, game = (g for g in play_at_random(get_registry().get(LIARS_CLUE, 1), 4, seed=3) if g.phase)
    view, deal = game.view(0).as_json(), game.state.deal
    assert len({word for ask in view["questions"] for word in ask["question"]}) > 1
    deals = [*api_bot.possible_deals(view)]
    assert [*deal.hands, deal.hidden] in deals
    assert len(deals) < 576


def test_it_guesses_right_and_says_ready_at_a_sealed_table():
    game = next(play_at_random(get_registry().get(LIARS_CLUE, 1), 4, {"sealed": True}))
    while game.phase:
        for seat in game.phase.playing:
            while move := api_bot.liars_clue(game.view(seat).as_json()):
                game = game.act(seat, game.ruleset.read_move(move))
        waiting, game = game, game.expire()
    assert {guess.right for guess in game.state.guesses} == {True}
    table = {"status": "running", "game": LIARS_CLUE, "you": 0, "ready": False}
    table |= {"view": waiting.view(0).as_json(), "phase": {"key": waiting.phase.key}}
    site, sent = answering(httpx.Response(200, json={}))
    api_bot.take_turn(site, "/table", table)
    assert [request.url.path for request in sent] == ["/table/ready"]


def test_it_does_all_that_double_bluff_asks_among_liars():
    steps = [*play_at_random(get_registry().get(DOUBLE_BLUFF, 1), 5)]
    kinds = set()
    for game in steps:
        for seat in game.todo:
            move = game.ruleset.read_move(api_bot.double_bluff(game.view(seat).as_json()))
            assert game.act(seat, move).state != game.state
            kinds.add(move.type)
    assert kinds == {"claim", "vote", "give"}


def answering(*replies):
    sent = []

    def reply(request):
        sent.append(request)
        if isinstance(next_reply := replies[len(sent) - 1], Exception):
            raise next_reply
        return next_reply

    return httpx.Client(base_url="http://site.test", transport=httpx.MockTransport(reply)), sent


@pytest.fixture
def rests(monkeypatch):
    rests = []
    monkeypatch.setattr(api_bot, "time", type("Clock", (), {"sleep": rests.append}))
    return rests


def test_it_waits_as_asked_and_repeats_a_move_under_one_key(rests):
    too_fast = httpx.Response(429, headers={"Retry-After": "17"})
    done = httpx.Response(200, json={"id": "x"})
    site, sent = answering(too_fast, httpx.ReadTimeout("lost"), done, done)
    assert api_bot.call(site, "/moves", {}) == api_bot.call(site, "/moves", {}) == {"id": "x"}
    keys = [request.headers["Idempotency-Key"] for request in sent]
    assert keys[0] == keys[1] == keys[2] != keys[3]
    assert rests == [17, 5]


def test_it_looks_again_when_it_was_too_late(rests):
    dealt = next(play_at_random(get_registry().get(DOUBLE_BLUFF, 1), 3))
    table = {"game": DOUBLE_BLUFF, "status": "running", "you": 0, "ready": False}
    table |= {"view": dealt.view(0).as_json(), "phase": {"key": "1-claim"}}
    over = httpx.Response(200, json={"status": "void"})
    site, sent = answering(httpx.Response(200, json=table), httpx.Response(409), over)
    assert api_bot.play(site, "/table", every=3) == {"status": "void"}
    assert ([request.method for request in sent], rests) == (["GET", "POST", "GET"], [3])


def test_it_stops_with_the_sites_reason():
    site, _sent = answering(httpx.Response(401, json={"detail": "That token is wrong."}))
    with pytest.raises(SystemExit, match=r"401.*That token is wrong"):
        api_bot.call(site, "/table")
