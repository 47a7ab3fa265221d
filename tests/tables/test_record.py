import pytest

from games.engine.game import Game
from games.tables import pausing, seating
from games.tables.record import Record, record_of
from games.tables.refusals import Conflict
from tests.dealing import DOUBLE_BLUFF, LIARS_CLUE, deal, open_table


@pytest.mark.parametrize(
    ("game", "options"), [(DOUBLE_BLUFF, {}), (LIARS_CLUE, {}), (LIARS_CLUE, {"sealed": True})]
)
def test_a_finished_games_record_replays_to_its_stored_state(cast, clock, game, options):
    table = deal(cast[:4], game, options=options)
    table.expire(clock)
    table.play_out(clock)
    record = Record.model_validate_json(record_of(table.sight(None)).model_dump_json())
    secret, seats = bytes.fromhex(record.secret), len(record.players)
    replayed = Game.deal(table.table.ruleset, secret, seats, record.options).replay(record.inputs)
    assert replayed.state == table.game.state
    assert record.result["chips"] == [*replayed.result.chips]
    assert record.players == tuple(player.username for player in table.players)


def test_an_open_paused_or_void_table_has_no_record(cast):
    waiting, paused, void = open_table(cast[0]), deal(cast[:3]), open_table(cast[0])
    pausing.pause(paused.id)
    seating.cancel(cast[0], void.id)
    for table in (waiting, paused, void):
        with pytest.raises(Conflict):
            record_of(table.sight(0))
