"""A table's name, its reserved seats and its prizes, and the host's power to remove."""

import json

import pytest

from games.engine.phrases import phrase
from games.engine.results import Result, side_wins
from games.exceptions import Conflict, Forbidden, Illegal
from games.moderation.models import DeskEntry, HouseRules
from games.moderation.tables import replace_player
from games.notices.delivery import send_notices
from games.notices.models import Notice
from games.tables.actions import rematch, resignation, seating
from games.tables.models import Table
from games.tables.prizes import count_chips
from league.standings.models import LedgerRow
from league.transfer.personal_data import delete_member, stream_member_data
from tests.dealing import LIARS_CLUE, Dealt, deal, open_table, won_by
from tests.hosting import open_hosted
from tests.league.views.browsing import browser, page, refusal, send
from tests.refusals import refused

NAME = "The <b>Final</b> & {more}"


def inbox(member):
    return page(browser(member).get("/notices/")).text


def paid(table):
    return dict(LedgerRow.objects.filter(table=table.id).values_list("player__username", "chips"))


def test_a_name_is_text_wherever_the_table_is_named(cast, mailoutbox, clock):
    table = won_by(cast[0], cast[:4], name=f" {NAME}\n")
    client, number = browser(cast[0]), cast[0].gambler_number
    lists = ["/tables/?show=finished", "/standings/results/", f"/players/{number}/", "/notices/"]
    for path in [table.url, f"{table.url}replay/", f"/players/{number}/ledger/", *lists]:
        text = page(client.get(path)).text
        assert NAME in text, path
        assert table.table.nickname not in text, path
    clock.shift(3600)
    send_notices()
    assert mailoutbox
    assert all(NAME in letter.subject for letter in mailoutbox)


@pytest.mark.parametrize("name", ["x" * 61, "\u200b", "a\x07b", "\u202eFinal"])
def test_a_name_must_be_short_and_visible(cast, name):
    with refused(Illegal, "name_length"):
        open_table(cast[0], name=name)


def test_kept_seats_are_their_members_and_the_rest_are_anyones(cast, outsider):
    ada, ben, cleo, dev, _eve = cast
    table = open_table(ada, seats=4, reserved_for=[ben, cleo], name="Old friends")
    assert "Ada is keeping a seat for you at Old friends." in inbox(ben)
    seating.join_table(dev, table.id)
    with refused(Forbidden, "reserved"):
        seating.join_table(outsider, table.id)
    watching = page(browser(outsider).get(table.url))
    assert watching.one(id="awaited").text == "Seats are kept for Ben, Cleo."
    assert not watching.all(id="take-a-seat")

    client = browser(cleo)
    send(client, page(client.get(table.url)).one("form", id="give-up"))
    assert "Cleo has given up the seat" in inbox(ada)
    seating.join_table(outsider, table.id)
    seating.join_table(ben, table.id)
    assert table.table.status == "running"


def test_only_so_many_seats_can_be_kept_and_only_for_those_who_can_sit(cast):
    with refused(Illegal, "too_many_reserved"):
        open_table(cast[0], seats=3, reserved_for=cast[1:4])
    with refused(Illegal, "too_many_bots"):
        open_table(cast[0], seats=3, ranked=False, reserved_for=cast[1:2], bots=2)
    with refused(Illegal, "is_host"):
        open_hosted(cast[0], reserved_for=cast[:1])
    assert not Table.objects.exists()
    assert not Notice.objects.exists()


def test_bots_leave_a_kept_seat_free_and_a_cancelled_table_says_so(cast):
    table = open_table(cast[0], seats=4, ranked=False, reserved_for=cast[1:2])
    seating.fill_with_bots(cast[0], table.id)
    assert (len(table.players), table.table.status) == (3, "open")
    seating.cancel_table(cast[0], table.id)
    assert "A seat is no longer kept for you" in inbox(cast[1])


def test_the_notice_of_a_private_table_leads_to_its_seat(cast):
    table = open_table(cast[0], private=True, reserved_for=cast[1:2])
    assert page(browser(cast[1]).get(Notice.objects.get().path)).one(id="take-a-seat")
    assert browser(cast[1]).get(table.url).status_code == 404


def test_a_host_cannot_flood_a_member_with_reservations(cast):
    for _table in range(7):
        seating.cancel_table(cast[0], open_table(cast[0], reserved_for=cast[1:2]).id)
    assert Notice.objects.filter(user=cast[1]).count() == 10


def test_one_who_is_removed_is_told_and_stays_out_until_a_seat_is_kept(cast):
    ada, ben, cleo, *_others = cast
    table = open_table(ada, seats=4, name="Quiet please")
    seating.join_table(ben, table.id)
    with refused(Forbidden, "not_host"):
        seating.remove_player(ben, table.id, ada)
    with refused(Conflict, "not_seated"):
        seating.remove_player(ada, table.id, cleo)
    client = browser(ada)
    send(client, page(client.get(table.url)).one("form", id="remove"), {"name": "Ben"})
    assert table.players == [ada]
    assert "The host has removed you from Quiet please." in inbox(ben)
    with refused(Forbidden, "removed"):
        seating.join_table(ben, table.id)

    form = page(client.get(table.url)).one("form", id="reserve")
    assert "No member has that name" in refusal(send(client, form, {"keep_for": "Bem"}), 422)
    send(client, form, {"keep_for": "ben"})
    seating.join_table(ben, table.id)
    assert table.players == [ada, ben]


def test_removal_ends_with_the_deal_but_bars_a_seat_on_offer(cast):
    table = open_table(cast[0])
    seating.join_table(cast[4], table.id)
    seating.remove_player(cast[0], table.id, cast[4])
    for member in cast[1:3]:
        seating.join_table(member, table.id)
    with refused(Conflict, "already_dealt"):
        seating.remove_player(cast[0], table.id, cast[1])
    resignation.resign_seat(table.players[0], table.id)
    with refused(Forbidden, "removed"):
        resignation.take_seat(cast[4], table.id, 0)
    shown = page(browser(cast[4]).get(table.url)).text
    assert ("Take this seat" in shown, "has removed you" in shown) == (False, True)


def test_a_dealer_names_the_substitute_at_a_reserved_table_of_theirs(cast, dealer):
    terms = {"by_dealer": True, "players": cast[:3], "reserved_for": cast[:3]}
    table = open_table(dealer, **terms)
    leaver = table.players[0]
    resignation.resign_seat(leaver, table.id)
    with refused(Forbidden, "reserved"):
        resignation.take_seat(cast[3], table.id, 0)
    assert "A dealer can name a substitute" in inbox(dealer)
    replace_player(dealer, table.id, leaver, cast[3])
    assert table.players[0] == cast[3]


def test_a_dealers_prizes_go_by_place_and_same_again_drops_them(cast, dealer):
    players = [dealer, *cast[:3]]
    terms = {"by_dealer": True, "name": "Final", "reserved_for": players}
    table = won_by(cast[0], players, prizes=[10, 3, 1], **terms)
    assert paid(table) == {"Ada": 10, "Ben": 3, "Cleo": 3, "Dot": 3}
    assert "prizes of 10, 3 and 1" in str(DeskEntry.objects.get().sentence)
    shown = browser().get(f"/api/v1/tables/{table.id}").json()
    assert sorted(shown["result"]["chips"]) == [3, 3, 3, 10]
    assert "10" in page(browser().get(table.url)).one(id="result").text

    again = Dealt(rematch.play_again(cast[0], table.id).pk)
    assert (again.table.name, again.table.prizes) == ("", None)
    assert {*again.sight(None).awaited} == {"Ben", "Cleo", "Dot"}
    rematch.decline_rematch(cast[1], table.id)
    assert {*again.sight(None).awaited} == {"Cleo", "Dot"}


def test_prizes_are_for_dealers_and_ranked_tables_and_never_rise(cast, dealer):
    with refused(Forbidden, "not_dealer"):
        open_table(cast[0], prizes=[9])
    with refused(Illegal, "prizes"):
        open_table(dealer, prizes=[9], ranked=False)
    for prizes in ([], [1, 2], [-1], [1001], [4, 3, 2, 1]):
        with refused(Illegal, "prizes"):
            open_table(dealer, prizes=prizes)


def test_a_table_keeps_the_usual_prizes_that_it_was_opened_with(cast, dealer):
    earlier, client = deal(cast[:4], LIARS_CLUE), browser(dealer)
    form = page(client.get("/desk/house-rules/")).one("main").one("form")
    assert form.fields["prizes"] == "5, 2, 1"
    assert "whole numbers" in send(client, form, {"prizes": "8.5"}, "/desk/house-rules/").text
    send(client, form, {"prizes": "8 4"}, "/desk/house-rules/")
    later = deal(cast[:4], LIARS_CLUE)
    HouseRules.objects.update(prizes=[20])
    for table in (earlier, later):
        table.guess(0)
    assert (sum(paid(earlier).values()), sum(paid(later).values())) == (5, 8)


def result(places, chips, **more):
    winners = tuple(seat for seat, place in enumerate(places) if place == 1)
    return Result(winners=winners, places=places, scores=(0,) * len(places), chips=chips, **more)


@pytest.mark.parametrize(
    ("outcome", "by_place", "usual"),
    [
        (result((1, 1, 3), (2, 2, 0)), (9, 9, 3), (4, 4, 0)),
        (result((2, 2, 2), (0, 0, 0)), (0, 0, 0), (0, 0, 0)),
        (result((1, 1, 3), (2, 0, 0)), (9, 0, 3), (4, 0, 0)),
        (result((1, 2, 3), (7, 7, 7), is_entered=True), (7, 7, 7), (7, 7, 7)),
        (side_wins(phrase("Wolves"), [0, 1, 2], 4), (9, 9, 9, 6), (1, 1, 1, 0)),
    ],
    ids=["shared win", "no winner", "idle winner", "entered by a host", "a side"],
)
def test_what_each_kind_of_result_pays(outcome, by_place, usual):
    assert count_chips(Table(prizes=[9, 6, 3]), outcome) == by_place
    assert count_chips(Table(usual_prizes=[8, 4]), outcome) == usual


def test_the_form_and_the_api_take_the_terms(cast, dealer):
    client, path = browser(dealer), "/tables/new/liars-clue/"
    form = page(client.get(path)).one("main").one("form")
    typed = {"name": "Final", "reserved_for": "ada, Nobody", "prizes": "10, 4"}
    assert "No member is called Nobody." in page(send(client, form, typed, path), 422).text
    on_site = send(client, form, typed | {"reserved_for": "ada, Ben\nEve Lyn"}, path).url
    terms = {"name": "Final", "reserved_for": ["Ada", "Ben", "Eve Lyn"], "prizes": [10, 4]}
    body = {"game": LIARS_CLUE, "seats": 4, "ranked": True, **terms}
    opened = client.post("/api/v1/tables", body, "application/json").json()
    for shown in (opened, browser().get(f"/api/v1{on_site[:-1]}").json()):
        assert shown.items() >= terms.items()
    for action, name in (("remove", "Ben"), ("reserve", "Cleo")):
        path = f"/api/v1/tables/{opened['id']}/{action}"
        shown = client.post(path, {"name": name}, "application/json").json()
    assert shown["reserved_for"] == ["Ada", "Eve Lyn", "Cleo"]


def test_a_member_downloads_their_reservations_and_deletion_frees_them(cast, dealer):
    waiting, seated = (open_table(cast[0], reserved_for=cast[1:2]) for _table in range(2))
    seating.join_table(cast[1], seated.id)
    data = json.loads("".join(stream_member_data(cast[1])))
    assert data["seats_kept"] == [{"table": waiting.id}, {"table": seated.id}]
    delete_member(cast[1])
    assert waiting.sight(None).reserved_for == seated.sight(None).reserved_for == []
