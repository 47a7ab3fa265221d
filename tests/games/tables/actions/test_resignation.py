import pytest

from games.clock.sweep import sweep
from games.exceptions import Conflict, Forbidden, NotFound
from games.moderation import all_tables, tables
from games.tables import access
from games.tables.actions import resignation
from games.tables.models import Occupancy
from games.tables.timing import proposals
from league import hooks
from tests.dealing import LIARS_CLUE, VISITOR, deal
from tests.games.tables.common import HOUR, closings, time_left
from tests.refusals import refused


@pytest.fixture
def table(cast):
    table = deal(cast[:3], pace="brisk")
    resignation.resign_seat(table.players[0], table.id)
    return table


def test_an_offered_seat_is_listed_and_goes_to_the_first_who_takes_it(table, cast, outsider):
    assert [
        occupancy.user for occupancy in Occupancy.objects.filter(is_on_offer=True)
    ] == table.players[:1]
    assert [*access.list_joinable(VISITOR)] == [table.table]
    resignation.take_seat(outsider, table.id, 0)
    with refused(Conflict, "not_on_offer"):
        resignation.take_seat(cast[4], table.id, 0)
    assert table.players[0] == outsider
    assert not Occupancy.objects.filter(is_on_offer=True)
    assert not access.list_joinable(VISITOR)


def test_the_league_hears_of_an_offer(cast, monkeypatch):
    heard, table = [], deal(cast[:3])
    monkeypatch.setattr(
        hooks, "seat_offered", lambda at, occupancy, now: heard.append(occupancy.seat)
    )
    resignation.resign_seat(table.players[1], table.id)
    assert heard == [1]


def test_a_refused_taker_leaves_the_offer_standing(table, outsider):
    with refused(Conflict, "has_sat"):
        resignation.take_seat(table.players[1], table.id, 0)
    with refused(Conflict, "not_on_offer"):
        resignation.take_seat(outsider, table.id, 1)
    outsider.is_suspended = True
    outsider.save()
    with refused(Forbidden, "suspended"):
        resignation.take_seat(outsider, table.id, 0)
    assert len(table.sight(None).on_offer) == 1


def test_an_offered_seat_is_ready_in_each_phase_until_the_offer_is_taken_back(table):
    table.claim(1, 2)
    table.ready(1, 2)
    resignation.withdraw_resignation(table.players[0], table.id)
    table.ready(1, 2)
    assert closings(table) == ["1-claim"]
    resignation.resign_seat(table.players[0], table.id)
    assert closings(table) == ["1-claim", "1-bluff"]


@pytest.mark.parametrize("whose", ["players", "dealer", "league"])
def test_a_resignation_in_a_pause_closes_the_phase_on_resuming(cast, dealer, clock, whose):
    table = deal(cast[:3], pace="brisk")
    table.claim(0, 1, 2)
    table.ready(1, 2)
    if whose == "players":
        for player in table.players:
            proposals.agree_to_pause(player, table.id, 1)
    else:
        all_tables.pause_all_tables(dealer)
    resignation.resign_seat(table.players[0], table.id)
    assert closings(table) == []
    clock.shift(24 * HOUR)
    if whose == "dealer":
        tables.resume_table(dealer, table.id)
    elif whose == "league":
        all_tables.resume_all_tables(dealer)
    sweep()
    assert (closings(table), table.table.status) == (["1-claim"], "running")


@pytest.mark.parametrize(("pace", "ready"), [("official", (1, 2)), ("brisk", (1,))])
def test_a_phase_that_ready_cannot_close_resumes_with_its_time(cast, pace, ready):
    table = deal(cast[:3], pace=pace)
    table.ready(*ready)
    tables.pause_table(None, table.id)
    resignation.resign_seat(table.players[0], table.id)
    tables.resume_table(None, table.id)
    assert time_left(table) == 48 * HOUR


def test_a_table_where_all_resign_waits_for_its_deadline(table):
    for player in table.players[1:]:
        resignation.resign_seat(player, table.id)
    assert closings(table) == []


def test_an_offer_ends_when_its_seat_is_out_or_the_game_is_over(cast):
    table = deal(cast[:4], LIARS_CLUE)
    for seat in (1, 2):
        resignation.resign_seat(table.players[seat], table.id)
    table.guess(1, right=False)
    assert [occupancy.seat for occupancy in Occupancy.objects.filter(is_on_offer=True)] == [2]
    table.guess(0)
    assert not Occupancy.objects.filter(is_on_offer=True)


def test_a_private_seat_is_taken_by_a_link_that_lasts_as_long_as_the_offer(cast, outsider):
    table = deal(cast[:3], private=True)
    resignation.resign_seat(table.players[0], table.id)
    old = table.sight(1).invitation
    resignation.withdraw_resignation(table.players[0], table.id)
    with pytest.raises(NotFound):
        access.get_visible_table(outsider, table.id, old)
    resignation.resign_seat(table.players[0], table.id)
    assert not access.list_joinable(outsider)
    for wrong in ("", old):
        with pytest.raises(NotFound):
            resignation.take_seat(outsider, table.id, 0, wrong)
    code = table.sight(0).invitation
    guest = access.get_visible_table(outsider, table.id, code)
    assert (guest.view.hand, guest.invitation) == (None, "")
    resignation.take_seat(outsider, table.id, 0, code)
    with pytest.raises(NotFound):
        access.get_visible_table(cast[4], table.id, code)
