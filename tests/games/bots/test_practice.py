import pytest

from games.bots.turns import play_bots
from games.clock.sweep import sweep
from games.desk import all_tables, one_table
from games.engine.verification import verify
from games.notices import outbox
from games.notices.models import Notice
from games.tables import access, agreed_pauses, extensions, practice, resignation, seating
from games.tables.models import Occupancy
from games.tables.record import record_of
from games.tables.refusals import Conflict, Forbidden
from league.standings.careers import careers_of
from league.standings.models import LedgerRow
from league.transfer import deletion
from tests.dealing import deal
from tests.games.bots.common import bots_that, is_bot, play_through, practise, with_bots
from tests.games.tables.common import HOUR, log


@pytest.fixture(autouse=True)
def quick_bots():
    with bots_that():
        yield


def test_a_practice_game_is_played_out_and_leaves_no_mark(cast):
    ada = cast[0]
    table = with_bots([ada], 2, pace="official")
    outbox.prompt()
    play_through(table, ada)
    verify(record_of(table.sight(0)))
    assert (table.table.status, table.table.is_practice) == ("finished", True)
    assert not Notice.objects.exists()
    assert not LedgerRow.objects.exists()
    assert {*Occupancy.objects.values_list("met", "missed")} == {(0, 0)}
    assert careers_of(ada, ada) == []


@pytest.mark.parametrize("pace", ["official", "brisk", "live"])
def test_no_time_or_outage_closes_a_phase_but_ready_does(cast, clock, settings, pace):
    settings.OUTAGE_SECONDS = 30
    table = with_bots(cast[:1], 2, pace=pace)
    sweep()
    clock.shift(1000 * HOUR)
    sweep()
    assert (table.key, table.table.deadline, log(table, "outage")) == ("1-claim", None, [])
    table.ready(table.players.index(cast[0]))
    assert table.key == "1-claim"
    play_bots()
    assert (table.key, table.table.deadline) == ("1-bluff", None)


def test_practice_has_no_extension_pause_or_substitute(cast, dealer):
    ada, table = cast[0], practise(cast[0])
    bot = next(player for player in table.players if is_bot(player))
    for refused in (
        lambda: extensions.use(ada, table.id, table.key),
        lambda: agreed_pauses.agree_to_pause(ada, table.id, 1),
        lambda: resignation.resign(ada, table.id),
        lambda: one_table.extend(dealer, table.id, HOUR),
        lambda: one_table.replace(dealer, table.id, bot, cast[1]),
        lambda: one_table.seat_bot(dealer, table.id, ada, "weak"),
    ):
        with pytest.raises(Conflict, match="A practice table"):
            refused()


def test_practice_goes_on_through_a_league_pause_and_is_never_urgent(cast, dealer):
    table = practise(cast[0])
    assert not access.waiting_for(cast[0])
    assert all_tables.pause(dealer).changed == all_tables.extend(dealer, HOUR).changed == 0
    assert table.table.status == "running"


def test_abandoning_frees_a_place_among_ones_tables_and_bots_have_no_such_limit(cast, monkeypatch):
    monkeypatch.setattr(seating, "MOST_TABLES", 1)
    first, _bens = practise(cast[0]), practise(cast[1])
    with pytest.raises(Conflict, match="unfinished"):
        practise(cast[0])
    practice.abandon(cast[0], first.id)
    assert log(first, "voided", first.players.index(cast[0])) == [
        "Ada abandoned this practice game."
    ]
    assert practise(cast[0]).table.status == "running"


def test_only_its_player_abandons_only_a_practice_game_in_play(cast):
    public, shared = with_bots(cast[:1], 2), with_bots(cast[:2], 1)
    with pytest.raises(Forbidden):
        practice.abandon(cast[1], public.id)
    for table in (shared, deal(cast[:3])):
        with pytest.raises(Conflict, match="Only a practice"):
            practice.abandon(cast[0], table.id)
    practice.abandon(cast[0], public.id)
    with pytest.raises(Conflict, match="over"):
        practice.abandon(cast[0], public.id)


def test_deleting_an_account_abandons_its_practice(cast):
    table = practise(cast[0])
    deletion.delete(cast[0])
    assert table.table.status == "void"
