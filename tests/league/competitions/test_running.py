"""A cup from its entries to its title, and each thing that can go wrong on the way."""

import json

import pytest
from django.db import IntegrityError, transaction

from accounts.models import User
from games.engine.registry import get_registry
from games.exceptions import Conflict, Forbidden
from games.moderation.tables import replace_player, seat_bot, void_table
from games.tables.actions import opening, resignation
from games.tables.models import Table
from league.competitions import entries, jobs, mending, planning, rounds
from league.competitions.jobs import hold_cups
from league.competitions.models import Deal
from league.standings.models import LedgerRow, Rating
from league.transfer.personal_data import delete_member, stream_member_data
from tests.conftest import member
from tests.dealing import DOUBLE_BLUFF, LIARS_CLUE
from tests.hosting import Hosted
from tests.league.competitions.common import (
    all_guess_wrong,
    begin,
    field,
    fresh,
    seating,
    seeds,
    set_up,
    stage,
    tables,
    wait,
    win,
)
from tests.league.nights.common import journal, told
from tests.refusals import refused

pytestmark = pytest.mark.slow


@pytest.fixture
def dealer(db):
    return member("Dot", is_staff=True)


@pytest.fixture
def ten(dealer):
    """Two have byes. The tables are seeds 2, 5, 6, 9 and 3, 4, 7, 8, counted from 0."""
    players = seeds(10)
    return begin(dealer, players, prizes=[20, 3]), players


@pytest.fixture
def final(dealer):
    """The top four of six play it at once."""
    players = seeds(6)
    return begin(dealer, players, limit=4), players


def test_a_field_that_does_not_fill_its_tables_has_byes_and_still_ends(ten, clock):
    cup, p = ten
    assert seating(cup) == [{p[2], p[5], p[6], p[9]}, {p[3], p[4], p[7], p[8]}]
    assert "You have a bye in round 1 of Spring Cup" in told(p[0])[-1]
    win(cup, p[9])
    assert told(p[9])[-1] == "You go through from round 1 of Spring Cup."
    assert told(p[2])[-1].startswith("You are out in round 1 of Spring Cup.")
    win(cup, p[3])
    assert (field(cup), tables(cup)) == ([p[0], p[1], p[3], p[9]], [])
    assert "the final of Spring Cup, which is dealt on 2030-03-05 12:00" in told(p[0])[-1]
    wait(clock)
    [table] = tables(cup)
    assert table.table.name == "Spring Cup: final"
    win(cup, p[9])
    assert (fresh(cup).status, [*cup.champions.all()]) == ("finished", [p[9]])
    paid = LedgerRow.objects.filter(table=table.id).values_list("chips", flat=True)
    assert sorted(paid) == [3, 3, 3, 20]
    assert "has won Spring Cup" in told(p[2])[-1]


def test_the_seed_settles_a_tie_for_the_last_place(dealer):
    p = seeds(8)
    cup = begin(dealer, p, early=[stage(advancing=2)])
    win(cup, p[7], p[1])
    assert field(cup) == [p[0], p[1], p[2], p[7]]
    assert "a higher seed had the same place" in told(p[3])[-1]


def test_the_best_of_the_rest_make_up_a_final_that_is_short(dealer):
    p = seeds(8)
    cup = begin(dealer, p)
    win(cup, p[7], p[6])
    assert field(cup) == [p[0], p[1], p[6], p[7]]
    assert any("A seat has come free" in news for news in told(p[0]))


def test_a_table_that_nobody_wins_is_dealt_once_more_and_then_the_seed_decides(final, clock):
    cup, p = final
    all_guess_wrong(*tables(cup))
    wait(clock)
    assert told(p[1])[-1].startswith("Nobody won. Your table in the final")
    [again] = tables(cup)
    assert ({*again.players}, again.table.name) == ({*p[:4]}, "Spring Cup: final again")
    all_guess_wrong(again)
    wait(clock)
    assert [*cup.champions.all()] == [p[0]]


def test_a_qualifier_who_declines_gives_way_to_the_next_from_their_table(ten, clock):
    cup, p = ten
    with refused(Conflict, "in_play"):
        entries.withdraw_from_cup(p[8], cup.pk)
    win(cup, p[8])
    entries.withdraw_from_cup(p[8], cup.pk)  # Before the final is drawn.
    win(cup, p[9])
    assert field(cup) == [p[0], p[1], p[3], p[9]]
    entries.withdraw_from_cup(p[2], cup.pk)  # A reserve.
    entries.withdraw_from_cup(p[9], cup.pk)
    assert "it is yours" in told(p[5])[-1]
    User.objects.filter(pk=p[0].pk).update(is_suspended=True)
    wait(clock)
    assert seating(cup) == [{p[1], p[3], p[4], p[5]}]
    assert "You could not be seated" in told(p[0])[-1]


def test_a_substitute_is_a_reserve_and_plays_on_in_their_own_name(final):
    cup, p = final
    [table], passer_by = tables(cup), member("Olga")
    seat = table.players.index(p[0])
    resignation.resign_seat(p[0], table.id)
    assert "A seat has come free at Spring Cup: final" in told(p[5])[-1]
    with refused(Forbidden, "reserved"):
        resignation.take_seat(passer_by, table.id, seat)
    resignation.take_seat(p[5], table.id, seat)
    win(cup, p[5])
    assert [*cup.champions.all()] == [p[5]]


def test_nobody_has_two_seats_in_a_round_and_a_bot_does_not_go_through(ten, dealer):
    cup, p = ten
    (first, second), stranger = tables(cup), member("Olga")
    for taken in (p[0], p[3]):
        with refused(Forbidden, "second_seat"):
            replace_player(dealer, first.id, p[2], taken)
    replace_player(dealer, first.id, p[2], stranger)
    seat = second.players.index(p[3])
    seat_bot(dealer, second.id, p[3], "weak")
    second.guess(seat)
    win(cup, stranger)
    assert field(cup) == [p[0], p[1], p[4], stranger]


def test_a_void_before_the_next_deal_takes_back_the_draw_and_is_played_again(ten, dealer, clock):
    cup, p = ten
    first, _second = tables(cup)
    win(cup, p[9], p[3])
    void_table(dealer, first.id, "A hand was shown.")
    wait(clock)
    assert "must wait" in told(p[0])[-1]
    assert seating(cup) == [{*first.players}]
    win(cup, p[5])
    assert field(cup) == [p[0], p[1], p[3], p[5]]


def test_a_void_after_it_stands_unless_a_dealer_takes_the_round_back(ten, dealer, clock):
    cup, p = ten
    first, _second = tables(cup)
    win(cup, p[9], p[3])
    wait(clock)
    [last] = tables(cup)
    void_table(dealer, first.id, "A hand was shown.")
    wait(clock)
    assert tables(cup) == [last]
    assert "the bracket stands" in told(dealer)[-1]

    User.objects.filter(pk=p[0].pk).update(is_staff=True)
    with refused(Forbidden, "has_sat"):
        mending.take_back_round(User.objects.get(pk=p[0].pk), cup.pk, 2, "I am losing.")
    mending.take_back_round(dealer, cup.pk, 2, "It must be played again.")
    with refused(Conflict, "already_done"):
        mending.hold_cup(dealer, cup.pk)
    wait(clock)
    assert (last.table.status, tables(cup)) == ("void", [])
    with refused(Conflict, "not_latest"):
        mending.take_back_round(dealer, cup.pk, 2, "Twice.")
    mending.release_cup(dealer, cup.pk)
    hold_cups()
    assert seating(cup) == [{*first.players}]


def test_a_void_final_loses_its_title_and_is_played_again(final, dealer, clock):
    cup, p = final
    [table] = tables(cup)
    win(cup, p[1])
    void_table(dealer, table.id, "A hand was shown.")
    hold_cups()
    assert (fresh(cup).status, cup.champions.count()) == ("running", 0)
    entries.add_player(dealer, cup.pk, p[5], leaver=p[1], reason="Cheating.")
    wait(clock)
    assert seating(cup) == [{p[0], p[2], p[3], p[5]}]
    assert journal()[-1].endswith("out of Spring Cup. Reason: Cheating.")


def test_rounds_may_be_of_different_games_and_a_dealer_who_plays_does_not_host(dealer, clock):
    p = [*seeds(5), dealer]
    hosted = stage("hosted", 3, 2, {"title": "Auction"})
    cup = begin(dealer, p, early=[hosted], final=stage(DOUBLE_BLUFF, 4))
    assert "No dealer is free to host" in told(dealer)[-1]
    other = member("Eli", is_staff=True)
    wait(clock, jobs.RETRY_AFTER)
    assert fresh(cup).fault == ""
    for table in (Hosted(each.id) for each in tables(cup)):
        assert str(table.table.title) == "Auction"
        assert table.table.host == other or dealer not in table.players
        table.host(
            "finish",
            places=[1 if each in p[3:] else 2 if each in p[:2] else 3 for each in table.players],
        )
    wait(clock)
    [table] = tables(cup)
    assert (table.table.game, len(table.players)) == (DOUBLE_BLUFF, 4)
    assert {*table.players} > {*p[3:]}


def test_seeding_by_ratings_and_by_lot(dealer):
    p = seeds(8)
    for mu, player in enumerate(p[2:]):
        Rating.objects.create(player=player, game=LIARS_CLUE, mu=mu, sigma=1, games=1)
    assert field(begin(dealer, p, seeding="ratings"))[:6] == p[:1:-1]
    one, other = (field(begin(dealer, p, seeding="lot")) for _cup in range(2))
    assert p != one != other
    assert {*one} == {*p}


def test_too_few_entries_call_it_off_and_too_few_finalists_wait_for_a_dealer(dealer, clock):
    p = seeds(5)
    assert begin(dealer, p[:3]).status == "cancelled"
    assert "too few players" in told(p[0])[-1]
    cup = begin(dealer, p)
    win(cup, p[1])
    for player in p[3:]:
        entries.withdraw_from_cup(player, cup.pk)
    wait(clock)
    assert "Too few players are left" in told(dealer)[-1]
    planning.change_terms(dealer, cup.pk, None, planning.Rules(stage(DOUBLE_BLUFF, 4)))
    hold_cups()
    assert seating(cup) == [{*p[:3]}]


def test_a_cup_that_is_called_off_deals_no_more_and_its_games_go_on(ten, dealer, clock):
    cup, p = ten
    mending.cancel_cup(dealer, cup.pk, "No time.")
    assert told(p[0])[-1] == "Called off: Spring Cup. Reason: No time."
    win(cup, p[2], p[3])
    wait(clock)
    assert (Table.objects.count(), LedgerRow.objects.filter(won=True).count()) == (2, 2)
    assert not Deal.objects.filter(is_news=True).exists()
    with refused(Conflict, "cup_over"):
        entries.withdraw_from_cup(p[0], cup.pk)


class Crash(BaseException):
    pass


def test_a_crash_in_the_middle_of_a_round_deals_each_table_once(dealer, clock, monkeypatch):
    cup, real = set_up(dealer, seeds(12)), opening.open_table

    def dies_at_the_second(*arguments, **terms):
        table = real(*arguments, **terms)
        if Table.objects.count() == 2:
            raise Crash
        return table

    with monkeypatch.context() as patch, pytest.raises(Crash):  # noqa: PT012
        patch.setattr(rounds.opening, "open_table", dies_at_the_second)
        wait(clock)
    assert Table.objects.count() == 1
    wait(clock)
    assert (Table.objects.count(), len(set().union(*seating(cup)))) == (3, 12)

    heat = cup.latest_round.heats.first()
    with pytest.raises(IntegrityError), transaction.atomic():
        rounds.deal_heat(fresh(cup), heat)


def test_a_game_that_is_gone_holds_the_cup_up_and_the_dealers_hear_once(dealer, clock):
    cup, installed = set_up(dealer, seeds(4)), get_registry().rulesets
    get_registry().rulesets = {key: each for key, each in installed.items() if each.has_host}
    wait(clock)
    wait(clock)
    assert [news for news in told(dealer) if "not installed" in news] == told(dealer) != []
    assert len(told(dealer)) == 1
    get_registry().rulesets = installed
    wait(clock)
    assert len(tables(cup)) == 1


def test_entries_are_in_a_members_download_and_end_with_their_account(ten, dealer, clock):
    cup, p = ten
    later = set_up(dealer, p, name="Summer Cup")
    data = json.loads("".join(stream_member_data(p[0])))
    assert [each["name"] for each in data["cups"]] == ["Spring Cup", "Summer Cup"]
    assert data["cup_rounds"] == [
        {"cup": "Spring Cup", "number": 1, "place": None, "is_through": True}
    ]
    delete_member(p[0])
    assert later.entrants.count() == 9
    win(cup, p[2], p[3])
    assert field(cup) == p[1:5]
