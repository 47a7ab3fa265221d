import pytest
from django.core import checks
from django.db import OperationalError

from games.clock.sweep import sweep
from games.engine.registry import get_registry
from games.exceptions import Conflict, Illegal
from games.notices.models import Kind, Notice
from games.tables import history, notes, plugins
from games.tables.actions import seating
from games.tables.faults import RETRIES, Broken
from games.tables.models import Table
from games.tables.timing import pauses
from tests.conftest import START
from tests.dealing import DOUBLE_BLUFF, LIARS_CLUE, deal, open_table, won_by
from tests.games.tables.common import (
    HAND_IN_AN_ERROR,
    HOUR,
    SECOND,
    closings,
    log,
    moves_made,
    raising,
    time_left,
    uninstalled,
)
from tests.refusals import refused

pytestmark = pytest.mark.breaks_a_plugin


def warnings():
    return [found.msg for found in checks.run_checks() if found.id == "tables.W001"]


def test_a_move_that_raises_pauses_its_table_alone_and_costs_no_time(cast, clock):
    table, other = deal(cast[:3]), deal(cast[:3])
    clock.shift(HOUR)
    with raising("act"), pytest.raises(Broken, match="nothing was changed"):
        table.claim(0)
    assert (table.table.status, other.table.status) == ("paused", "running")
    assert (table.table.fault, moves_made(table)) == ("RuntimeError", 0)
    assert Notice.objects.filter(kind=Kind.INTERRUPTION).count() == 3
    clock.shift(100 * HOUR)
    pauses.resume_table(table.id)
    table.claim(0)
    assert (time_left(table), table.table.fault) == (47 * HOUR, "")


def test_a_fault_is_logged_with_its_place_and_without_its_message(cast, caplog):
    table = deal(cast[:3])
    with raising("act"), pytest.raises(Broken) as refusal:
        table.claim(0)
    assert f"Table {table.id} raised RuntimeError" in caplog.text
    assert "in fail" in caplog.text
    assert HAND_IN_AN_ERROR not in f"{caplog.text} {refusal.value} {log(table)} {vars(table.table)}"


def test_a_view_that_raises_pauses_the_table_and_leaves_its_log_readable(cast):
    table = deal(cast[:3])
    with raising("view"):
        assert table.view(0) is None
        assert "met a fault" in log(table, "paused")[0]


def test_a_closing_that_raises_backs_off_then_pauses_while_other_tables_go_on(cast, clock, caplog):
    table = deal(cast[:3])
    clock.shift(25 * HOUR)
    other = deal(cast[:4], LIARS_CLUE)
    clock.shift(24 * HOUR)
    with raising("expire"):
        for attempts, wait in enumerate(RETRIES, start=1):
            sweep()
            clock.shift(wait - SECOND)
            sweep()
            assert (caplog.text.count("raised"), table.table.status) == (attempts, "running")
            assert closings(other) == ["turn-1"]
            clock.shift(SECOND)
        sweep()
    assert (table.table.status, closings(table)) == ("paused", [])
    assert HAND_IN_AN_ERROR not in caplog.text
    pauses.resume_table(table.id)
    sweep()
    assert closings(table) == ["1-claim"]


def test_a_fault_that_passes_is_forgotten(cast, clock):
    table = deal(cast[:3])
    with raising("expire"):
        table.expire(clock)
    clock.shift(RETRIES[0])
    sweep()
    assert (closings(table), table.table.failures, table.table.fault) == (["1-claim"], 0, "")


def test_a_database_that_is_down_is_no_tables_fault(cast, clock, monkeypatch):
    def down(*_args, **_kwargs):
        raise OperationalError

    table = deal(cast[:3])
    monkeypatch.setattr("games.tables.actions.play.store_step", down)
    with pytest.raises(OperationalError):
        table.claim(0)
    with pytest.raises(OperationalError):
        table.expire(clock)
    assert (table.table.status, table.table.failures) == ("running", 0)


def test_a_deal_that_raises_leaves_the_last_seat_free(cast):
    table = open_table(cast[0])
    seating.join_table(cast[1], table.id)
    with raising("setup"), pytest.raises(Broken):
        seating.join_table(cast[2], table.id)
    assert (table.table.status, table.players) == ("open", cast[:2])


def test_a_scheduled_deal_that_raises_is_tried_until_it_works(cast, clock):
    table = deal(cast[:3], starts_at=START + HOUR)
    with raising("setup"):
        for _attempt in range(len(RETRIES) + 2):
            clock.shift(HOUR)
            sweep()
    assert (table.table.status, table.table.fault) == ("open", "RuntimeError")
    clock.shift(RETRIES[-1])
    sweep()
    assert (table.table.status, table.table.fault) == ("running", "")


def test_a_plugin_that_is_gone_pauses_its_own_tables_until_it_is_back(cast, clock):
    table, other = deal(cast[:4], LIARS_CLUE), deal(cast[:3])
    with uninstalled(LIARS_CLUE):
        sweep()
        assert (table.table.status, other.table.status) == ("paused", "running")
        assert (table.view(0), notes.read_notes(table.sight(0))) == (None, None)
        with refused(Conflict, "not_installed"):
            pauses.resume_table(table.id)
        with refused(Illegal, "unknown_game"):
            open_table(cast[0], LIARS_CLUE, 4)
    clock.shift(100 * HOUR)
    pauses.resume_table(table.id)
    assert time_left(table) == 24 * HOUR


def test_a_table_whose_version_is_gone_is_paused(cast):
    table, other = deal(cast[:3]), deal(cast[:3])
    Table.objects.filter(pk=table.id).update(version=99)
    sweep()
    assert table.table.fault == "double-bluff version 99 is not installed"
    assert other.table.status == "running"


def test_a_finished_tables_result_log_and_record_read_without_its_plugin(cast):
    table = won_by(cast[0], cast[:4])
    before = (table.table.result, log(table), history.build_record(table.sight(0)))
    with uninstalled(LIARS_CLUE):
        sweep()
        sight = table.sight(0)
        assert (sight.table.result, log(table), history.build_record(sight)) == before
        assert (str(sight.table.title), sight.table.status) == ("Liar's Clue", "finished")
        assert (sight.view, notes.read_notes(sight)) == (None, None)


def test_the_system_check_warns_of_a_plugin_that_did_not_load(monkeypatch):
    assert warnings() == []
    monkeypatch.setattr(get_registry(), "broken", {"snap": "ImportError: no cards"})
    assert warnings() == ["The game plugin snap is broken: ImportError: no cards"]


def test_a_sound_version_does_not_hide_an_older_one_whose_pages_are_gone(monkeypatch):
    rules = type(get_registry().newest()[DOUBLE_BLUFF])
    old = type("Old", (rules,), {"version": 0, "web_half": "gone:Pages"})()
    monkeypatch.setattr(
        get_registry(), "rulesets", {(DOUBLE_BLUFF, 0): old} | get_registry().rulesets
    )
    [warning] = warnings()
    assert "double-bluff version 0 is broken" in warning
    assert (DOUBLE_BLUFF, 0) not in plugins.list_working()
    assert DOUBLE_BLUFF in plugins.list_playable()
