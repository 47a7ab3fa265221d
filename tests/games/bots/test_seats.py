import pytest

from games.bots.turns import play_bots
from games.exceptions import Conflict, Forbidden, Illegal
from games.moderation import tables
from games.notices.models import Notice
from games.tables.actions import resignation, seating
from games.tables.rendering.results import list_placings
from games.tables.timing import proposals
from league.standings.models import LedgerRow, Rating
from league.standings.ratings import update_ratings
from tests.dealing import LIARS_CLUE, deal, open_table
from tests.games.bots.common import bots_that, with_bots
from tests.games.tables.common import HOUR, log, time_left
from tests.league.api.calling import Caller, answer, refusal
from tests.league.views.browsing import browser, page
from tests.league.views.desk.test_table_pages import use
from tests.refusals import refused


@pytest.fixture(autouse=True)
def quick_bots():
    with bots_that():
        yield


def test_the_api_opens_a_table_with_bots_and_fills_the_rest(cast):
    ada, terms = Caller(cast[0]), {"game": LIARS_CLUE, "seats": 4, "bots": 1}
    opened = answer(ada.post("/tables", terms), 201)
    assert (opened["players"], opened["bots"]) == (["Ada", "Ash #bot"], [None, "weak"])
    path = f"/tables/{opened['id']}"
    assert "bot_level" in refusal(ada.post(f"{path}/fill?bot_level=wise"), 422)
    dealt = answer(ada.post(f"{path}/fill?bot_level=strong"))
    assert dict(zip(dealt["players"], dealt["bots"], strict=True)) == {
        "Ada": None,
        "Ash #bot": "weak",
        "Birch #bot": "strong",
        "Cedar #bot": "strong",
    }
    assert (dealt["status"], dealt["practice"], dealt["phase"]["deadline"]) == (
        "running",
        True,
        None,
    )
    assert answer(ada.post(f"{path}/abandon"))["status"] == "void"


def test_only_the_host_fills_only_an_unranked_table_before_the_deal(cast):
    with refused(Illegal, "ranked"):
        seating.fill_with_bots(cast[0], open_table(cast[0]).id)
    table = open_table(cast[0], ranked=False)
    seating.join_table(cast[1], table.id)
    with pytest.raises(Forbidden):
        seating.fill_with_bots(cast[1], table.id)
    with refused(Illegal, "unknown_level"):
        seating.fill_with_bots(cast[0], table.id, "wise")
    seating.fill_with_bots(cast[0], table.id)
    with refused(Conflict, "already_dealt"):
        seating.fill_with_bots(cast[0], table.id)


def test_bots_are_never_dealt_a_game_by_themselves(dealer):
    table = open_table(dealer, seats=4, ranked=False, by_dealer=True, players=[], bots=3)
    with refused(Illegal, "too_many_bots"):
        seating.fill_with_bots(dealer, table.id)
    with refused(Conflict, "too_few_players"):
        seating.start_table(dealer, table.id)


def test_a_host_who_leaves_hands_the_table_to_a_person_or_to_nobody(cast):
    table = open_table(cast[0], seats=5, ranked=False, bots=2)
    seating.join_table(cast[1], table.id)
    seating.leave_table(cast[0], table.id)
    assert table.table.host == cast[1]
    seating.leave_table(cast[1], table.id)
    assert table.table.status == "void"


def test_the_last_person_to_leave_a_private_table_is_told_that_it_is_void(cast):
    table = open_table(cast[0], ranked=False, private=True, bots=1)
    left = answer(Caller(cast[0]).post(f"/tables/{table.id}/leave"))
    assert (left["status"], left["players"], left["bots"]) == ("void", ["Ash #bot"], ["weak"])


@pytest.mark.parametrize(("pace", "key"), [("official", "1-claim"), ("brisk", "1-bluff")])
def test_with_two_people_the_pace_holds_and_only_they_get_notices(cast, pace, key):
    table = with_bots(cast[:2], 1, pace=pace)
    assert time_left(table) == 48 * HOUR
    play_bots()
    table.ready(*(table.players.index(person) for person in cast[:2]))
    assert table.key == key
    assert {notice.user for notice in Notice.objects.all()} == {*cast[:2]}


def test_a_bots_ready_does_not_play_out_a_game_that_its_people_have_deserted(cast):
    table = with_bots(cast[:2], 1, pace="brisk")
    for person in cast[:2]:
        resignation.resign_seat(person, table.id)
    play_bots()
    assert table.key == "1-claim"


def test_a_pause_needs_no_bots_agreement(cast):
    table = with_bots(cast[:2], 1)
    for person in cast[:2]:
        proposals.agree_to_pause(person, table.id, 1)
    assert table.table.status == "paused"


def test_a_dealer_gives_a_seat_to_a_bot_and_then_to_a_member(cast, dealer, outsider):
    table = deal(cast[:3])
    seat = table.players.index(cast[0])
    assert use(dealer, table, "bot", "Gone", leaver="Ada", level="strong").status_code == 302
    said = "Gave the seat of Ada to Ash #bot. Reason: Gone"
    assert log(table, "replaced") == [f"Dealer Dot: {said}"]
    assert said in page(browser(dealer).get("/desk/log/")).text
    play_bots()
    assert (seat in table.game.todo, table.table.is_practice) == (False, False)
    assert use(dealer, table, "replace", leaver="Ben", substitute="Ash #bot").status_code == 422
    assert use(dealer, table, "replace", leaver="Ash #bot", substitute="Olga").status_code == 302
    tables.seat_bot(dealer, table.id, outsider, "weak")
    assert table.players[seat].username == "Birch #bot"


def test_a_bot_that_wins_a_ranked_game_is_neither_paid_nor_rated(cast, dealer):
    table = deal(cast[:4], LIARS_CLUE)
    seat = table.players.index(cast[0])
    tables.seat_bot(dealer, table.id, cast[0], "weak")
    table.guess(seat)
    update_ratings()
    assert {(row.player, row.chips) for row in LedgerRow.objects.all()} == {
        (person, 0) for person in cast[1:4]
    }
    assert {rating.player for rating in Rating.objects.all()} == {*cast[1:4]}
    first = list_placings(table.sight(None))[0]
    assert (first.sitter.name, first.won, first.chips) == ("Ash #bot", True, 0)
