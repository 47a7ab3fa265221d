"""Each "once" holds in the database itself, whatever the code above it does."""

import pytest
from django.db import IntegrityError

from accounts.models import User
from games.notices.models import Notice
from games.tables.models import Input, Occupancy
from league.standings.models import LedgerRow
from tests.dealing import deal, won_by


def refuses_a_copy(row, **changes):
    vars(row).update(id=None, **changes)
    with pytest.raises(IntegrityError, match=r"(?i)unique"):
        row.save(force_insert=True)


def test_a_seat_holds_one_member(cast):
    deal(cast[:3])
    refuses_a_copy(Occupancy.objects.get(seat=0), user_id=cast[3].pk)


def test_a_member_has_one_seat_at_a_table_ever(cast):
    table = deal(cast[:3])
    Occupancy.objects.filter(seat=0).update(left_at=table.table.dealt_at)
    refuses_a_copy(Occupancy.objects.get(seat=0), seat=3, left_at=None)


def test_a_phase_closes_once(cast, clock):
    deal(cast[:3]).expire(clock)
    refuses_a_copy(Input.objects.get())


def test_a_keyed_move_acts_once(cast):
    table = deal(cast[:3])
    claim = {"type": "claim", "card": table.view(0).hand[0], "kind": "lowest", "position": 1}
    table.move(0, claim, idempotency_key="once")
    refuses_a_copy(Input.objects.get())


def test_a_game_pays_a_player_once(cast):
    won_by(cast[0], cast[:4])
    refuses_a_copy(LedgerRow.objects.get(player=cast[0]), chips=1)


def test_a_notice_is_given_once(cast):
    deal(cast[:3])
    refuses_a_copy(Notice.objects.get(user=cast[0]))


def test_a_name_in_another_letter_case_never_makes_a_second_account(cast):
    refuses_a_copy(User.objects.get(username="Ada"), username="aDA", gambler_number=99)
