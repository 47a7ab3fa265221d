from datetime import datetime, timedelta

import pytest
from django.utils import timezone

from games.clock.sweep import sweep
from games.exceptions import Conflict, Forbidden, Illegal, NotFound
from games.tables import access
from games.tables.actions import seating
from games.tables.models import Table
from tests.conftest import START
from tests.dealing import LIARS_CLUE, VISITOR, deal, open_table, won_by
from tests.games.tables.common import HOUR, SECOND, log
from tests.refusals import refused


def names(table):
    return [player.name for player in table.sight(None).players]


def test_the_host_is_seated_and_players_are_listed_in_joining_order(cast):
    table = open_table(cast[2], seats=4)
    seating.join_table(cast[0], table.id)
    sight = access.get_visible_table(cast[2], table.id)
    assert names(table) == ["Cleo", "Ada"]
    assert (sight.table.status, sight.seat, sight.view) == ("open", None, None)


@pytest.mark.parametrize(
    ("terms", "said"),
    [
        ({"game": "snap"}, "no such game. Choose one of: .*double-bluff"),
        ({"game": LIARS_CLUE, "seats": 3}, "takes 4 players"),
        ({"seats": 17}, "3 to 16 players"),
        ({"pace": "glacial"}, "no such pace. Choose one of: official, brisk, live"),
        ({"options": {"sealed": True}}, "options are wrong: sealed"),
        ({"starts_at": START + timedelta(days=366)}, "within a year"),
        ({"starts_at": datetime.fromisoformat("2030-03-05T12:00")}, "offset"),
    ],
)
def test_wrong_terms_open_no_table(cast, terms, said):
    with pytest.raises(Illegal, match=said):
        open_table(cast[0], **terms)
    assert not Table.objects.exists()


def test_the_last_join_deals_and_gives_each_player_a_seat(cast):
    table = deal(cast[:3])
    assert (table.table.status, table.key, table.table.dealt_at) == ("running", "1-claim", START)
    assert sorted(access.get_visible_table(player, table.id).seat for player in cast[:3]) == [
        0,
        1,
        2,
    ]


def test_opening_a_table_does_not_win_the_first_seat(cast):
    assert len({deal(cast[:3]).players[0] for _table in range(6)}) > 1


def test_a_member_cannot_join_twice(cast):
    with refused(Conflict, "already_seated"):
        seating.join_table(cast[0], open_table(cast[0]).id)


def test_a_full_table_that_waits_for_its_time_takes_nobody_else(cast):
    table = deal(cast[:3], starts_at=START + HOUR)
    with refused(Conflict, "table_full"):
        seating.join_table(cast[3], table.id)


def test_seats_are_fixed_from_the_deal_on(cast):
    table = deal(cast[:3])
    for action, member in [
        (seating.join_table, cast[3]),
        (seating.leave_table, cast[1]),
        (seating.cancel_table, cast[0]),
        (seating.start_table, cast[0]),
    ]:
        with refused(Conflict, "already_dealt"):
            action(member, table.id)


def test_a_closed_account_cannot_sit(cast):
    table = open_table(cast[0])
    cast[1].is_active = False
    cast[1].save()
    with refused(Forbidden, "inactive_member"):
        seating.join_table(cast[1], table.id)


def test_someone_who_left_before_the_deal_may_join_again(cast):
    table = open_table(cast[0])
    seating.join_table(cast[1], table.id)
    seating.leave_table(cast[1], table.id)
    assert names(table) == ["Ada"]
    seating.join_table(cast[1], table.id)
    assert names(table) == ["Ada", "Ben"]


def test_only_someone_seated_can_leave(cast):
    with refused(Forbidden, "not_seated"):
        seating.leave_table(cast[1], open_table(cast[0]).id)


def test_when_the_host_leaves_the_next_to_have_joined_is_host(cast):
    table = open_table(cast[0], seats=5)
    seating.join_table(cast[2], table.id)
    seating.join_table(cast[1], table.id)
    seating.leave_table(cast[0], table.id)
    assert table.table.host == cast[2]
    with pytest.raises(Forbidden):
        seating.cancel_table(cast[0], table.id)


def test_a_table_that_everyone_left_is_void(cast):
    table = open_table(cast[0])
    seating.leave_table(cast[0], table.id)
    assert table.table.status == "void"


@pytest.mark.parametrize("action", [seating.cancel_table, seating.start_table])
def test_only_the_host_may_cancel_or_start(cast, action):
    table = open_table(cast[0])
    seating.join_table(cast[1], table.id)
    with refused(Forbidden, "not_host"):
        action(cast[1], table.id)


def test_a_cancelled_table_says_so_and_never_deals(cast, clock):
    table = deal(cast[:3], starts_at=START + HOUR)
    seating.cancel_table(cast[0], table.id)
    clock.shift(HOUR)
    sweep()
    assert table.table.status == "void"
    assert log(table) == ["The table was cancelled before the deal."]
    with refused(Conflict, "cancelled"):
        seating.join_table(cast[3], table.id)


def test_the_host_may_start_with_fewer_players_if_the_game_allows(cast):
    table = open_table(cast[0], seats=5)
    seating.join_table(cast[1], table.id)
    with refused(Conflict, "too_few_players"):
        seating.start_table(cast[0], table.id)
    seating.join_table(cast[2], table.id)
    seating.start_table(cast[0], table.id)
    assert (table.table.status, table.table.seats) == ("running", 3)
    assert len(table.view(None).counts) == 3


def test_the_host_cannot_start_before_the_time_that_the_players_joined_for(cast, clock):
    table = open_table(cast[0], seats=5, starts_at=START + HOUR)
    for guest in cast[1:3]:
        seating.join_table(guest, table.id)
    with refused(Conflict, "too_early"):
        seating.start_table(cast[0], table.id)
    clock.shift(HOUR)
    seating.start_table(cast[0], table.id)
    assert table.table.status == "running"


def test_a_scheduled_table_is_dealt_by_the_sweep_at_its_time(cast, clock):
    table = deal(cast[:3], starts_at=START + HOUR)
    clock.shift(HOUR - SECOND)
    sweep()
    assert table.table.status == "open"
    clock.shift(SECOND)
    sweep()
    assert table.table.deadline == timezone.now() + 48 * HOUR


def test_a_scheduled_table_that_is_short_of_players_deals_when_it_fills(cast, clock):
    table = open_table(cast[0], starts_at=START + HOUR)
    seating.join_table(cast[1], table.id)
    clock.shift(2 * HOUR)
    sweep()
    assert table.table.status == "open"
    seating.join_table(cast[2], table.id)
    assert table.table.status == "running"


@pytest.mark.parametrize("code", ["", "wrong", "\0", "\ud800"])
def test_a_private_table_is_unknown_without_its_invitation(cast, code):
    for table in (open_table(cast[0], private=True), deal(cast[:3], private=True)):
        for action in (seating.join_table, access.get_visible_table):
            with pytest.raises(NotFound):
                action(cast[3], table.id, code)
        assert table.table.status != "paused"


@pytest.mark.parametrize("action", [seating.leave_table, seating.cancel_table, seating.start_table])
def test_no_refusal_tells_an_outsider_that_a_private_table_exists(cast, action):
    with pytest.raises(NotFound):
        action(cast[1], open_table(cast[0], private=True).id)


def test_an_invitation_shows_a_private_table_until_the_deal(cast):
    table = open_table(cast[0], private=True)
    invitation = access.get_visible_table(cast[0], table.id).invitation
    assert access.get_visible_table(VISITOR, table.id, invitation).table.status == "open"
    for guest in cast[1:3]:
        seating.join_table(guest, table.id, invitation)
    with pytest.raises(NotFound):
        access.get_visible_table(VISITOR, table.id, invitation)


def test_a_member_may_sit_at_twenty_unfinished_tables(cast):
    won_by(cast[0], cast[:4])
    deal(cast[:3])
    own = [open_table(cast[0]) for _table in range(19)]
    another = open_table(cast[1])
    with refused(Conflict, "too_many_tables"):
        seating.join_table(cast[0], another.id)
    with refused(Conflict, "too_many_tables"):
        open_table(cast[0])
    assert Table.objects.count() == 22
    seating.cancel_table(cast[0], own[0].id)
    seating.join_table(cast[0], another.id)
    assert names(another) == ["Ben", "Ada"]
