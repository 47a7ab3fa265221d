import pytest

from games.bots.turns import play_bots
from games.clock.sweep import sweep
from games.engine.verification import verify_record
from games.exceptions import Conflict, Forbidden
from games.moderation import all_tables, tables
from games.notices import outbox
from games.notices.models import Notice
from games.tables import access
from games.tables.actions import practice, resignation, seating
from games.tables.history import build_record
from games.tables.models import Occupancy
from games.tables.timing import extensions, proposals
from league.standings.careers import list_careers, list_seats
from league.standings.models import LedgerRow
from league.transfer import personal_data
from tests.dealing import deal
from tests.games.bots.common import bots_that, is_bot, play_through, practise, with_bots
from tests.games.tables.common import HOUR, log
from tests.refusals import refused


@pytest.fixture(autouse=True)
def quick_bots():
    with bots_that():
        yield


def test_a_practice_game_is_played_out_and_leaves_no_mark(cast):
    ada = cast[0]
    table = with_bots([ada], 2, pace="official")
    outbox.prompt_players()
    play_through(table, ada)
    verify_record(build_record(table.sight(0)))
    assert (table.table.status, table.table.is_practice) == ("finished", True)
    assert not Notice.objects.exists()
    assert not LedgerRow.objects.exists()
    assert {*Occupancy.objects.values_list("met", "missed")} == {(0, 0)}
    assert list_careers(list_seats(ada, ada), []) == []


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
    for action in (
        lambda: extensions.use_extension(ada, table.id, table.key),
        lambda: proposals.agree_to_pause(ada, table.id, 1),
        lambda: resignation.resign_seat(ada, table.id),
        lambda: tables.extend_table(dealer, table.id, HOUR),
        lambda: tables.replace_player(dealer, table.id, bot, cast[1]),
        lambda: tables.seat_bot(dealer, table.id, ada, "weak"),
    ):
        with refused(Conflict, "practice"):
            action()


def test_practice_goes_on_through_a_league_pause_and_is_never_urgent(cast, dealer):
    table = practise(cast[0])
    assert not access.list_waiting_for(cast[0])
    assert (
        all_tables.pause_all_tables(dealer).changed
        == all_tables.extend_all_tables(dealer, HOUR).changed
        == 0
    )
    assert table.table.status == "running"


def test_abandoning_frees_a_place_among_ones_tables_and_bots_have_no_such_limit(cast, monkeypatch):
    monkeypatch.setattr(seating, "MAX_TABLES", 1)
    first, _bens = practise(cast[0]), practise(cast[1])
    with refused(Conflict, "too_many_tables"):
        practise(cast[0])
    practice.abandon_practice(cast[0], first.id)
    assert log(first, "voided", first.players.index(cast[0])) == [
        "Ada abandoned this practice game."
    ]
    assert practise(cast[0]).table.status == "running"


def test_only_its_player_abandons_only_a_practice_game_in_play(cast):
    public, shared = with_bots(cast[:1], 2), with_bots(cast[:2], 1)
    with pytest.raises(Forbidden):
        practice.abandon_practice(cast[1], public.id)
    for table in (shared, deal(cast[:3])):
        with refused(Conflict, "not_practice"):
            practice.abandon_practice(cast[0], table.id)
    practice.abandon_practice(cast[0], public.id)
    with refused(Conflict, "game_over"):
        practice.abandon_practice(cast[0], public.id)


def test_deleting_an_account_abandons_its_practice(cast):
    table = practise(cast[0])
    personal_data.delete_member(cast[0])
    assert table.table.status == "void"
