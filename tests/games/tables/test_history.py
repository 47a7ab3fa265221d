import hashlib

import pytest

from games.engine.phrases import phrase
from games.engine.record import Record, Substitution, Unverified
from games.engine.verification import verify_record
from games.exceptions import Conflict
from games.tables.actions import seating, substitution, voiding
from games.tables.history import build_record
from games.tables.locks import lock_table
from games.tables.models import Snapshot, Table
from games.tables.timing import pauses
from tests.dealing import DOUBLE_BLUFF, LIARS_CLUE, deal, open_table, won_by


@pytest.mark.parametrize(
    ("game", "options"), [(DOUBLE_BLUFF, {}), (LIARS_CLUE, {}), (LIARS_CLUE, {"sealed": True})]
)
@pytest.mark.slow
def test_a_finished_games_record_verifies_against_the_deals_fingerprint(cast, clock, game, options):
    table = deal(cast[:4], game, options=options)
    noted = table.table.fingerprint
    table.expire(clock)
    pauses.pause_table(table.id)
    pauses.resume_table(table.id)
    table.play_out(clock)
    record = Record.model_validate_json(build_record(table.sight(None)).model_dump_json())
    verify_record(record, noted)
    assert noted == hashlib.sha256(record.secret.encode()).hexdigest()
    assert record.state == table.game.state.as_json()
    assert record.result["chips"] == [*table.game.result.chips]
    assert record.players == tuple(player.username for player in table.players)


def test_the_seating_is_traced_through_leavers_and_substitutes(cast, outsider):
    ada, ben, cleo, dev, eve = cast
    table = open_table(ada, LIARS_CLUE, 4)
    seating.join_table(ben, table.id)
    seating.join_table(cleo, table.id)
    seating.leave_table(ben, table.id)
    seating.join_table(dev, table.id)
    seating.join_table(ben, table.id)
    seat = table.players.index(cleo)
    substitution.replace_player(table.id, cleo, eve)
    substitution.replace_player(table.id, eve, outsider)
    table.guess(0)
    record = build_record(table.sight(None))
    verify_record(record)
    assert record.joined == ("Ada", "Cleo", "Dev", "Ben")
    assert record.substitutions == (
        Substitution(seat=seat, leaver="Cleo", substitute="Eve Lyn"),
        Substitution(seat=seat, leaver="Eve Lyn", substitute="Olga"),
    )


def test_hands_that_were_swapped_in_the_database_are_caught(cast):
    table = deal(cast[:4], LIARS_CLUE)
    state = table.game.state.as_json()
    state["deal"]["hands"].reverse()
    Snapshot.objects.update(state=state)
    table.guess(0)
    with pytest.raises(Unverified, match=r"shown differs: events\[2\]\.cards\[0\]"):
        verify_record(build_record(table.sight(None)))


def test_a_game_voided_after_its_end_can_still_be_checked(cast):
    table = won_by(cast[0], cast[:4])
    before = build_record(table.sight(None))
    with lock_table(table.id) as locked:
        voiding.void_game(locked, phrase("Void."))
    assert build_record(table.sight(None)) == before


def test_an_open_paused_or_void_table_has_no_record_and_shows_no_secret(cast):
    waiting, paused, void = open_table(cast[0]), deal(cast[:3]), deal(cast[:3])
    cancelled = open_table(cast[0])
    pauses.pause_table(paused.id)
    seating.cancel_table(cast[0], cancelled.id)
    with lock_table(void.id) as locked:
        voiding.void_game(locked, phrase("Void."))
    for table in (waiting, paused, void, cancelled):
        assert table.sight(0).secret == ""
        with pytest.raises(Conflict):
            build_record(table.sight(0))


@pytest.mark.parametrize("version", [1, 2])
def test_a_sealed_win_by_a_guess_on_ones_own_turn_is_no_miss_and_verifies(cast, clock, version):
    table = open_table(cast[0], LIARS_CLUE, 4, options={"sealed": True})
    Table.objects.update(version=version)
    for guest in cast[1:4]:
        seating.join_table(guest, table.id)
    table.guess(0)
    table.expire(clock)
    winner = table.sight(0)
    assert (winner.mine.met, winner.mine.missed) == (1, 0)
    assert not any("missed" in event.text for event in winner.events())
    verify_record(build_record(winner))
