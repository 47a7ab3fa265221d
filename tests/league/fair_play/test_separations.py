from itertools import combinations
from random import Random

import pytest

from games.exceptions import Conflict, Forbidden
from games.moderation import tables
from games.tables.actions import resignation, seating
from league.fair_play import separations
from league.fair_play.separations import keep_apart, list_clashes, separate_pairs
from league.nights import adjustments
from league.nights.dealing import deal_tables
from league.nights.models import LeftOut, SignUp
from tests.dealing import deal, open_table
from tests.league.competitions import common as cups
from tests.league.nights import common as nights
from tests.league.views.browsing import browser, page
from tests.refusals import refused


def test_a_dealer_keeps_two_apart_in_the_open_and_lifts_it(cast, dealer):
    ada, ben, cleo = cast[:3]
    desk, form = browser(dealer), {"apart-member": "ben", "apart-reason": "A feud"}
    desk.post("/desk/members/1/apart/", form)
    said = "Keeps Ada and Ben apart. Reason: A feud"
    for each in (ada, ben):
        assert said in page(browser(each).get("/desk/log/")).text
        assert len(nights.told(each)) == 1
    assert said not in page(browser(cleo).get("/desk/log/")).text
    assert "Ada" in page(desk.get("/desk/members/2/")).one(id="lift").text
    for name, why in [("Ben", "apart already"), ("Dot", "another dealer"), ("Bob", "No member")]:
        again = page(desk.post("/desk/members/1/apart/", form | {"apart-member": name}), 422)
        assert why in again.text
        assert again.one("input", name="apart-reason")["value"] == "A feud"
    desk.post("/desk/members/2/apart/", {"lift": 1})
    assert (separations.list_kept_from(ada), len(nights.told(ada))) == ([], 2)


def test_it_can_be_lifted_after_the_other_account_is_closed(cast, dealer):
    ada, ben = cast[:2]
    keep_apart(dealer, ada, ben, "A feud")
    ben.is_active = False
    ben.save()
    assert browser(dealer).post("/desk/members/1/apart/", {"lift": 2}).status_code == 302
    assert separations.list_kept_from(ada) == []


def test_neither_can_join_the_others_ranked_table_by_any_way(cast, dealer):
    ada, ben, cleo, dev, _eve = cast
    keep_apart(dealer, ben, ada, "A feud")
    with refused(Forbidden, "kept_apart"):
        seating.join_table(ben, open_table(ada).id)
    with refused(Forbidden, "kept_apart"):
        seating.join_table(ada, open_table(ben).id)
    seating.join_table(ben, open_table(ada, ranked=False).id)
    table = deal([ada, cleo, dev])
    resignation.resign_seat(cleo, table.id)
    with refused(Forbidden, "kept_apart"):
        resignation.take_seat(ben, table.id, table.players.index(cleo))
    with refused(Forbidden, "kept_apart"):
        tables.replace_player(dealer, table.id, cleo, ben, "Gone")
    tables.replace_player(dealer, table.id, ada, ben, "Gone")
    assert ben in table.players


def test_an_anonymous_table_refuses_them_whoever_sits_there(cast, dealer):
    keep_apart(dealer, *cast[:2], "A feud")
    with refused(Forbidden, "kept_apart"):
        seating.join_table(cast[1], open_table(cast[2], anonymous=True).id)


@pytest.mark.parametrize("seating_rule", ["mixed", "standing"])
def test_a_night_draws_them_to_different_tables(dealer, clock, seating_rule):
    night, players = nights.schedule(dealer, seating=seating_rule), nights.crowd(12)
    nights.enter(night, players)
    together = sorted(nights.drawn(night)[0], key=lambda each: each.pk)[:3]
    for pair in combinations(together, 2):
        keep_apart(dealer, *pair, "A ring")
    neighbour = next(iter(next(t for t in nights.drawn(night) if together[0] in t) - {together[0]}))
    with refused(Conflict, "kept_apart"):
        adjustments.swap_players(dealer, night.pk, neighbour, together[1])
    nights.hold(night, players, clock)
    assert [len(table & {*together}) for table in nights.seated(night)] == [1, 1, 1]


def test_with_one_table_the_later_of_the_two_sits_out_and_is_told_why(dealer, clock):
    night, players = nights.schedule(dealer), nights.crowd(5)
    keep_apart(dealer, *players[:2], "A feud")
    nights.hold(night, players, clock)
    assert nights.everyone_seated(night) == {*players} - {players[1]}
    assert SignUp.objects.get(member=players[1]).left_out == LeftOut.APART
    assert "kept apart from another player" in nights.told(players[1])[-1]


def test_a_pair_that_is_parted_after_the_draw_is_not_dealt_together(dealer, clock):
    night, players = nights.schedule(dealer), nights.crowd(5)
    nights.call_roll(night, players, clock)
    SignUp.objects.filter(member=players[4]).update(left_out=LeftOut.NO_ROOM)
    keep_apart(dealer, *players[:2], "A feud")
    deal_tables(None, [[each.pk for each in players[:4]]], night.pk)
    assert nights.everyone_seated(night) == {*players} - {players[1]}


def test_a_cups_draw_parts_them(dealer, clock):
    players = nights.crowd(8)
    for other in players[1:5]:
        keep_apart(dealer, players[0], other, "A feud")
    cup = cups.begin(dealer, players)
    [own] = [table.players for table in cups.tables(cup) if players[0] in table.players]
    assert {*own} == {players[0], *players[5:]}


def test_swaps_keep_every_player_and_size_and_leave_no_pair_unreported():
    random, solved = Random(1), 0
    for _draw in range(300):
        players = random.sample(range(100), 12)
        drawn = [players[:3], players[3:7], [], players[7:]]
        apart = {frozenset(random.sample(players, 2)) for _pair in range(random.randrange(30))}
        stuck = separate_pairs(drawn, apart, lambda one, other: abs(one - other))
        assert [*map(len, drawn)] == [3, 4, 0, 5]
        assert sorted(player for table in drawn for player in table) == sorted(players)
        assert stuck or not any(any(list_clashes(table, apart)) for table in drawn)
        solved += stuck is None
    assert 150 < solved < 300
