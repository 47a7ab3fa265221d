import inspect

import pytest
from django.db import IntegrityError

from accounts.models import User
from games.exceptions import Conflict, Forbidden, NotFound
from games.moderation.models import HouseRules
from games.notices.models import Kind, Notice
from games.tables.actions import hosting, opening, rematch, seating, substitution
from games.tables.locks import lock_table
from games.tables.models import Table
from tests.dealing import LIARS_CLUE, Dealt, deal, open_table, won_by
from tests.hosting import host_game
from tests.refusals import refused

TERMS = inspect.signature(opening.open_table).parameters.keys() - {
    *("host", "players", "bots", "bot_level", "follows", "reserved_for")
}


def again(user, table):
    return Dealt(rematch.play_again(user, table.id).pk)


def told():
    return sorted(Notice.objects.filter(kind=Kind.LEAGUE).values_list("user__username", "path"))


def test_one_tap_opens_a_table_on_the_same_terms_and_invites_the_others(cast):
    terms = {"private": True, "least_reliability": 10, "allows_extensions": False}
    terms |= {"shows_ready": True, "allows_private_talks": True, "name": "Fridays"}
    old = won_by(cast[0], cast[:4], pace="brisk", **terms)
    new = again(cast[1], old)
    assert new.players == [cast[1]]
    for term in TERMS:
        assert getattr(new.table, term) == getattr(old.table, term)
    assert told() == [(name, old.url) for name in ("Ada", "Cleo", "Dev")]


def test_everyones_taps_lead_to_one_table_which_then_deals(cast):
    old = won_by(cast[0], cast[:4], private=True)
    tables = [again(user, old) for user in (cast[0], *cast[:4], cast[3])]
    assert len({each.id for each in tables}) == 1
    assert (tables[0].table.status, len(told())) == ("running", 3)


def test_the_database_allows_one_rematch(cast):
    old = won_by(cast[0], cast[:4])
    again(cast[0], old)
    with pytest.raises(IntegrityError):
        opening.open_table(cast[1], LIARS_CLUE, 4, follows=old.table)


def test_a_cancelled_rematch_makes_way_for_another_and_nobody_is_invited_twice(cast):
    old = won_by(cast[0], cast[:4])
    first = again(cast[0], old)
    seating.cancel_table(cast[0], first.id)
    assert again(cast[0], old).id != first.id
    assert len(told()) == 3


def test_the_host_is_told_once_of_a_no_and_it_can_be_taken_back(cast):
    old = won_by(cast[0], cast[:4])
    new = again(cast[0], old)
    for _tap in range(2):
        rematch.decline_rematch(cast[1], old.id)
    assert told().count(("Ada", new.url)) == 1
    assert [each.user for each in rematch.list_guests(new.table) if each.has_declined] == [cast[1]]
    assert again(cast[1], old).players == cast[:2]
    with refused(Conflict, "already_seated"):
        rematch.decline_rematch(cast[1], old.id)


def test_only_those_who_held_a_seat_at_the_end_and_can_still_sit_are_invited(cast):
    old = deal(cast[:4], LIARS_CLUE)
    with lock_table(old.id) as locked:
        substitution.hand_over_seat(locked, cast[1], cast[4])
    old.guess(0)
    User.objects.filter(pk=cast[2].pk).update(is_suspended=True)
    User.objects.filter(pk=cast[3].pk).update(is_active=False)
    with refused(Forbidden, "not_seated"):
        again(cast[1], old)
    with refused(Forbidden, "suspended"):
        again(cast[2], old)
    again(cast[0], old)
    assert told() == [("Eve Lyn", old.url)]


def test_practice_is_dealt_again_at_once_against_the_same_bots(cast):
    old = open_table(cast[0], LIARS_CLUE, 4, ranked=False, bots=3, bot_level="strong")
    old.guess(old.players.index(cast[0]))
    new = again(cast[0], old)
    assert (new.table.is_practice, again(cast[0], old).id, told()) == (True, new.id, [])
    assert sorted(each.bot_level for each in new.sight(0).players) == ["", *["strong"] * 3]


def test_a_dealers_table_comes_again_as_a_members_own_within_the_house_rules(cast):
    old = won_by(cast[0], cast[:4])
    Table.objects.update(by_dealer=True)
    rules = HouseRules.current()
    rules.ranked_by_dealers_only = True
    rules.save()
    new = again(cast[1], old).table
    assert (new.by_dealer, new.ranked) == (False, False)


def test_it_is_refused_before_the_end_to_a_stranger_and_once_the_next_game_has_begun(cast):
    with refused(Conflict, "not_finished"):
        again(cast[0], deal(cast[:3]))
    with refused(NotFound, "not_found"):
        again(cast[4], won_by(cast[0], cast[:4], private=True))
    old = won_by(cast[0], cast[:4])
    with refused(Conflict, "not_invited"):
        rematch.decline_rematch(cast[1], old.id)
    new = again(cast[0], old)
    for user in (cast[1], cast[2], cast[4]):
        seating.join_table(user, new.id)
    with refused(Conflict, "already_dealt"):
        again(cast[3], old)


def test_a_hosted_game_is_opened_again_by_a_host_and_no_cohost_is_seated(cast):
    old = host_game(cast[0], cast[1:4])
    hosting.add_cohost(cast[0], old.id, cast[4])
    old.host("finish", side="Cats", winners=[0])
    with refused(Forbidden, "not_host"):
        again(cast[1], old)
    new = again(cast[0], old)
    assert (new.table.host, new.players, len(told())) == (cast[0], [], 3)
    with refused(Conflict, "opened"):
        again(cast[4], old)
    assert again(cast[1], old).players == [cast[1]]
