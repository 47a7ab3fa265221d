"""One bad stored value hurts only its own table, and a rebuild mends it."""

from copy import deepcopy

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from games.engine.registry import get_registry
from games.engine.ruleset import Step
from games.engine.verification import verify_record
from games.moderation import tables
from games.moderation.models import DeskEntry
from games.notices import feed
from games.notices.delivery import send_notices
from games.notices.models import Notice
from games.tables.actions import practice
from games.tables.faults import RETRIES, Broken
from games.tables.history import build_record
from games.tables.models import Input, LogEntry, Occupancy, Snapshot, Table
from games.tables.timing import pauses
from league.nights.models import Night
from league.runtime.jobs import JOBS
from league.standings.models import Rating
from tests.dealing import DOUBLE_BLUFF, LIARS_CLUE, deal, open_table, won_by
from tests.games.bots.common import practise, with_bots
from tests.games.tables.common import (
    HAND_IN_AN_ERROR,
    HOUR,
    closings,
    log,
    moves_made,
    raising,
    uninstalled,
)
from tests.league.api.calling import Caller, answer
from tests.league.nights.common import call_roll, fresh, schedule, tick
from tests.league.views.browsing import browser, page

pytestmark = pytest.mark.breaks_a_plugin

JUNK = {"unknown": HAND_IN_AN_ERROR}


def spoil(table, *values):
    row = Table.objects.filter(pk=table.id)
    for value in {"phase", "result", "title"} & {*values}:
        if stored := getattr(table.table, f"stored_{value}"):
            row.update(**{f"stored_{value}": stored | JUNK})
    if "seats of a result" in values and (stored := table.table.stored_result):
        row.update(stored_result=stored | {"places": [1], "statistics": [{}]})
    if "state" in values:
        Snapshot.objects.filter(table=table.id).update(state=JUNK)
    for value, stored in (("sentence", JUNK), ("wording", {"text": "{missing}"})):
        if value in values:
            LogEntry.objects.filter(table=table.id).update(sentence=stored)
            Notice.objects.filter(table=table.id).update(sentence=stored)
            DeskEntry.objects.filter(table=table.id).update(stored_sentence=stored)


def run_jobs():
    for job in JOBS.values():
        job()


@pytest.mark.parametrize("cards", [("not a card",), (HAND_IN_AN_ERROR, 7), None])
def test_an_invalid_state_is_never_stored(cast, monkeypatch, caplog, recwarn, cards):
    def act(_rules, state, *_move):
        return Step(state.but(deal=state.deal.but(hidden=cards)))

    table = deal(cast[:4], LIARS_CLUE)
    before = table.game.state
    with monkeypatch.context() as patch:
        patch.setattr(type(table.table.ruleset), "act", act)
        with pytest.raises(Broken):
            table.ask(0)
    assert (table.game.state, moves_made(table)) == (before, 0)
    assert HAND_IN_AN_ERROR not in f"{caplog.text} {[str(each.message) for each in recwarn]}"
    pauses.resume_table(table.id)
    table.ask(0)
    assert (table.table.status, moves_made(table)) == ("running", 1)


def test_an_invalid_first_phase_is_never_stored(cast, monkeypatch):
    rules = type(get_registry().newest()[DOUBLE_BLUFF])
    phase = rules.phase
    monkeypatch.setattr(rules, "phase", lambda *args: phase(*args).but(name=None))
    with pytest.raises(Broken):
        deal(cast[:3])
    assert (Table.objects.get().status, Snapshot.objects.get().state) == ("open", None)


@pytest.mark.parametrize(
    "values",
    [("phase", "result"), ("title", "state", "sentence"), ("seats of a result", "wording")],
    ids=" and ".join,
)
@pytest.mark.slow
def test_bad_values_stop_no_job_and_no_page(cast, dealer, clock, caplog, mailoutbox, values):
    ada, playing, finished = cast[0], deal(cast[:3]), won_by(cast[0], cast[:4])
    sound = deal(cast[:3])
    tables.extend_table(dealer, playing.id, HOUR)
    feed.renew_feed(ada)
    for table in (playing, finished):
        spoil(table, *values)

    public = ["/tables/?show=running", "/tables/?show=finished", "/standings/"]
    public += [ada.get_absolute_url(), f"{ada.get_absolute_url()}ledger/", feed.get_feed_link(ada)]
    for path in (*public, playing.url, finished.url, "/api/v1/tables"):
        assert Client().get(path).status_code == 200, path
    assert playing.table.status == "running"
    own = browser(ada)
    for path in ("/", "/notices/", sound.url):
        assert sound.table.nickname in page(own.get(path)).text, path

    run_jobs()
    assert any(sound.table.nickname in letter.body for letter in mailoutbox)
    assert Rating.objects.count() == 4
    assert answer(Caller(ada).get("/tables"))["count"] == 3
    desk = browser(dealer)
    for path in ("/desk/", "/desk/tables/", "/status/", f"/desk{playing.url}"):
        assert desk.get(path).status_code == 200, path
    sound.expire(clock)
    assert closings(sound) == ["1-claim"]
    assert "cannot be" in caplog.text
    assert HAND_IN_AN_ERROR not in caplog.text


def test_the_notices_job_stops_the_clock_of_an_unreadable_phase_and_counts_no_player(cast, caplog):
    table = deal(cast[:3])
    spoil(table, "phase")
    for _tick in range(2):
        send_notices()
    assert (table.table.status, len(caplog.records)) == ("paused", 1)
    assert "damaged" in page(browser(cast[0]).get(table.url)).one(id="damaged").text


def test_a_player_who_finds_their_phase_unreadable_loses_no_time(cast):
    table = deal(cast[:3])
    spoil(table, "phase")
    assert "met a fault" in page(browser(cast[0]).get(table.url)).one(id="log").text
    assert table.table.time_left == 48 * HOUR


@pytest.mark.parametrize("value", ["phase", "state"])
def test_the_bots_and_the_sweep_give_up_on_a_damaged_table_alone(cast, clock, value):
    botted, due, sound = with_bots(cast[:2], 1), deal(cast[:3], pace="live"), with_bots(cast[:2], 1)
    spoil(botted, value)
    spoil(due, value)
    clock.move_to(due.table.deadline)
    for wait in (*RETRIES, HOUR):
        JOBS["sweep"]()
        JOBS["bots"]()
        clock.shift(wait)
    assert [each.table.status for each in (botted, due, sound)] == ["paused", "paused", "running"]
    assert moves_made(sound) > 0


def test_a_result_that_leaves_out_a_seat_is_the_games_fault(cast, monkeypatch):
    table = deal(cast[:4], LIARS_CLUE)
    rules = type(table.table.ruleset)
    result = rules.result
    monkeypatch.setattr(rules, "result", lambda *args: (r := result(*args)) and r.but(chips=(5,)))
    with pytest.raises(Broken):
        table.guess(1)
    assert (table.table.result, table.table.fault) == (None, "ValueError")


def test_a_night_with_an_unreadable_title_is_shown_and_dealt(cast, dealer, clock):
    night = schedule(dealer)
    Night.objects.update(stored_title=JUNK)
    for path in ("/", night.get_absolute_url()):
        assert LIARS_CLUE in page(browser(cast[0]).get(path)).text
    call_roll(night, cast[:4], clock)
    tick(clock, night.starts_at)
    assert fresh(night).status == "dealt"


def test_a_damaged_practice_game_can_be_abandoned(cast):
    table = practise(cast[0])
    spoil(table, "phase")
    practice.abandon_practice(cast[0], table.id)
    assert table.table.status == "void"


def all_that_is_stored(table):
    row = table.table
    seats = Occupancy.objects.filter(table=table.id).order_by("pk")
    rules = LogEntry.objects.filter(table=table.id, by_rules=True).order_by("pk")
    stored = (row.stored_title, row.stored_phase, row.stored_result, row.deadline, row.status)
    return deepcopy(
        (
            stored,
            table.game.state,
            [*seats.values("todo", "met", "missed")],
            [*rules.values("sentence")],
        )
    )


def test_a_rebuild_restores_a_running_game_and_says_so(cast, clock):
    table = deal(cast[:3])
    table.claim(0, 1)
    table.expire(clock)
    table.vote(0, 1)
    before = all_that_is_stored(table)
    spoil(table, "phase", "title", "state", "sentence")
    for _again in range(2):
        assert "rebuilt" in call_command("table", table.id, "rebuild", "--reason", "Mended")
        assert all_that_is_stored(table) == before
    assert log(table, "rebuilt")[0].endswith("from its moves. Reason: Mended")
    table.expire(clock)
    assert len(closings(table)) == 2


def test_a_rebuild_restores_a_finished_game_and_pays_nobody_again(cast):
    table = won_by(cast[0], cast[:4])
    before = all_that_is_stored(table)
    spoil(table, "result", "state", "wording")
    call_command("table", table.id, "rebuild")
    assert (all_that_is_stored(table), cast[0].ledger.count()) == (before, 1)
    verify_record(build_record(table.sight(0)))


def test_a_rebuild_that_cannot_be_trusted_changes_nothing(cast, dealer, clock):
    def refused(table, why):
        revision = table.table.revision
        with pytest.raises(CommandError, match=why) as refusal:
            call_command("table", table.id, "rebuild")
        assert table.table.revision == revision
        assert HAND_IN_AN_ERROR not in str(refusal.value)

    table, finished = deal(cast[:3]), won_by(cast[0], cast[:4])
    table.claim(0, 1, 2)
    table.expire(clock)
    refused(open_table(cast[0]), "in play or has a result")
    with raising("act"):
        refused(table, "met a fault")
    with uninstalled(DOUBLE_BLUFF):
        refused(table, "not installed")
    Input.objects.filter(table=table.id, seat=None).delete()
    refused(table, "another game")
    paid = finished.table.stored_result | {"chips": [1, 1, 1, 1]}
    Table.objects.filter(pk=finished.id).update(stored_result=paid)
    refused(finished, "another game")
    tables.void_table(dealer, table.id, "Beyond repair")
    refused(table, "in play or has a result")
