"""Both games from an empty lobby to the standings, knowing only what the API tells."""

from datetime import datetime
from random import Random

import pytest

from games.clock.sweep import sweep
from games.engine.game import Game
from games.engine.record import Record
from games.engine.registry import get_registry
from games.engine.verification import verify_record
from games.rulesets.double_bluff.view import View as BluffView
from games.rulesets.liars_clue.view import View as ClueView
from tests.dealing import DOUBLE_BLUFF, LIARS_CLUE
from tests.league.api.calling import Caller, answer

VIEWS = {DOUBLE_BLUFF: BluffView, LIARS_CLUE: ClueView}


@pytest.mark.parametrize(("game", "seats"), [(DOUBLE_BLUFF, 3), (LIARS_CLUE, 4)])
@pytest.mark.slow
def test_a_game_is_played_to_the_end_and_paid(cast, clock, game, seats):
    host, *guests = callers = [Caller(member) for member in cast[:seats]]
    terms = {"game": game, "seats": seats, "pace": "official", "ranked": True}
    path = f"/tables/{answer(host.post('/tables', terms), 201)['id']}"
    for guest in guests:
        answer(guest.post(f"{path}/join"))
    ruleset, random, sent = get_registry().newest()[game], Random(0), 0

    while (table := answer(Caller().get(path)))["status"] == "running":
        for caller in callers:
            mine = answer(caller.get(path))
            while mine["todo"] and mine["phase"] == table["phase"]:
                move = ruleset.random_move(VIEWS[game].model_validate(mine["view"]), random)
                body = {"phase": mine["phase"]["key"], "move": move.as_json()}
                mine, sent = answer(caller.post(f"{path}/moves", body)), sent + 1
        clock.move_to(datetime.fromisoformat(table["phase"]["deadline"]))
        sweep()

    assert (table["status"], table["phase"]) == ("finished", None)
    assert list(table["result"]) == ["winners", "places", "scores", "chips"]
    standings = answer(Caller().get("/standings"))["items"]
    paid = dict(zip(table["players"], table["result"]["chips"], strict=True))
    assert {row["player"]: row["chips"] for row in standings} == paid

    record = Record.model_validate(answer(Caller().get(f"{path}/record")))
    assert sum(played.move is not None for played in record.inputs) == sent > 0
    verify_record(record, table["fingerprint"])
    dealt = Game.deal(ruleset, bytes.fromhex(record.secret), seats, record.options)
    assert dealt.replay(record.inputs).view("spectator").as_json() == table["view"]
