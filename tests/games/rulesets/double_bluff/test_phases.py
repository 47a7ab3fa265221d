from games.engine.events import SPECTATOR
from games.engine.game import Game
from tests.games.rulesets.double_bluff.table import (
    RULES,
    bluffing,
    claim,
    exchanging,
    give,
    refusal,
    settled,
    table,
    vote,
)


def test_five_rounds_run_with_their_hours():
    game, phases = Game.deal(RULES, b"secret", 5, {}), []
    while phase := game.phase:
        phases.append((phase.key, phase.name, phase.hours))
        game = bluffing(game) if phase.name == "claim" else game.expire()
    later = [
        (f"{number}-{name}", name, hours)
        for number in (2, 3, 4, 5)
        for name, hours in (("exchange", 24), ("claim", 24), ("bluff", 72))
    ]
    assert phases == [("1-claim", "claim", 48), ("1-bluff", "bluff", 72), *later]


def test_a_phase_has_a_title_and_a_task_and_closes_on_ready():
    phase = table(round=2).phase
    assert (str(phase.title), str(phase.task)) == ("Round 2: claims", "Make your claim")
    assert phase.uses_ready


def test_if_nobody_is_active_only_bluff_is_skipped():
    game = table().expire()
    assert (game.phase.key, game.phase.hours) == ("2-exchange", 24)
    assert game.view(SPECTATOR).counts == (5, 5, 5)


def test_one_active_player_is_enough_for_bluff():
    assert bluffing(table(), absent=(1, 2)).phase.key == "1-bluff"


def test_the_exchange_runs_even_when_nobody_owes_anything():
    game = settled(table())
    assert (game.phase.key, game.todo) == ("2-exchange", ())


def test_what_is_entered_stays_secret_until_the_phase_closes():
    claiming, calling, picking = table(), bluffing(table()), exchanging(chosen=[(0, 1)])
    for before, after in (
        (claiming, claim(claiming, 0, "2S")),
        (calling, vote(calling, 0, 1, "lie")),
        (picking, give(picking, 0, 1, "2S")),
    ):
        assert after.step.events == ()
        assert after.view(0) != before.view(0)
        assert all(after.view(viewer) == before.view(viewer) for viewer in (1, 2, SPECTATOR))


def test_each_move_is_refused_outside_its_phase():
    assert "can no longer change" in refusal(claim, bluffing(table()), 0, "2S")
    assert "once this round’s claims are published" in refusal(vote, table(), 0, 1, "lie")
    assert "once this round’s claims are published" in refusal(vote, exchanging(), 0, 1, "lie")
    assert "only during the exchange" in refusal(give, table(), 0, 1, "2S")
    assert "only during the exchange" in refusal(give, bluffing(table()), 0, 1, "2S")
