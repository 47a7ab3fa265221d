"""A hosted table on the site: who runs it, its clock, its notices and its chips."""

import json
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command

from games.engine.events import YOU_ARE_OUT
from games.exceptions import Conflict, Forbidden, Illegal, NotFound
from games.moderation import dealers, tables
from games.notices import inbox
from games.tables import access, revisions
from games.tables.actions import hosting, resignation, seating
from games.tables.history import build_record
from games.tables.models import LogEntry
from league.standings import careers, ratings, titles
from league.standings.models import LedgerRow, Rating
from league.transfer import personal_data
from tests.conftest import member
from tests.games.notices.common import each, headlines
from tests.hosting import POLL, Hosted, host_game, open_hosted
from tests.league.nights import common as nights
from tests.league.views.browsing import browser
from tests.refusals import refused


@pytest.fixture
def table(outsider, cast):
    return host_game(outsider, cast[:3])


def test_a_ranked_table_needs_a_dealer_or_a_named_host(outsider, dealer, cast):
    with refused(Forbidden, "not_named_host"):
        open_hosted(outsider, ranked=True)
    dealers.name_host(dealer, outsider, True)
    outsider.refresh_from_db()
    table = open_hosted(outsider, ranked=True)
    with refused(Forbidden, "not_named_host"):
        hosting.add_cohost(outsider, table.id, cast[0])
    assert nights.journal() == [f"Named {outsider.gambler} as a host of ranked tables."]


def test_a_host_never_sits_and_the_table_says_what_they_see(outsider, cast, client):
    table = open_hosted(outsider, options={"rules": "Be <b>kind</b>"})
    with refused(Forbidden, "is_host"):
        seating.join_table(outsider, table.id)
    page = client.get(table.url).text
    assert "sees everything" in page
    assert "Be &lt;b&gt;kind" in page


def test_no_bot_sits_and_nobody_is_told_how_many_are_ready(table, outsider, dealer):
    for terms in ({"bots": 1}, {"shows_ready": True}):
        with refused(Illegal, "hosted"):
            open_hosted(outsider, **terms)
    with refused(Illegal, "hosted"):
        tables.seat_bot(dealer, table.id, table.players[0], "weak")


def test_a_format_limits_the_seats_at_the_opening_and_at_an_early_deal(outsider, cast):
    options = {"title": "Trio", "min_seats": 3, "max_seats": 9}
    with refused(Illegal, "seat_count") as refusal:
        open_hosted(outsider, 2, options=options)
    assert str(refusal.value) == "Trio takes 3 to 9 players."
    table = open_hosted(outsider, 9, options=options)
    for player in cast[:2]:
        seating.join_table(player, table.id)
    with refused(Conflict, "too_few_players"):
        seating.start_table(outsider, table.id)


def test_a_cohost_runs_a_private_table_until_dismissed_and_then_can_never_sit(outsider, cast):
    table, cohost = host_game(outsider, cast[:3], private=True), cast[4]
    with refused(Illegal, "has_sat"):
        hosting.add_cohost(outsider, table.id, cast[0])
    with refused(Forbidden, "not_host"):
        hosting.add_cohost(cast[0], table.id, cohost)
    hosting.add_cohost(outsider, table.id, cohost)
    table.host("deal", by=cohost, secrets=[*"ABC"])
    assert access.get_visible_table(cohost, table.id).view.holdings
    with refused(Forbidden, "not_host"):
        hosting.remove_host(cohost, table.id, outsider)
    hosting.remove_host(outsider, table.id, cohost)
    with refused(NotFound, "not_found"):
        access.get_visible_table(cohost, table.id)
    resignation.resign_seat(table.players[0], table.id)
    with refused(Forbidden, "is_host"):
        resignation.take_seat(cohost, table.id, 0, table.sight(0).invitation)


def test_the_last_host_cannot_step_down_but_a_cohost_can_succeed_them(table, outsider, cast):
    with refused(Conflict, "last_host"):
        hosting.remove_host(outsider, table.id, outsider)
    hosting.add_cohost(outsider, table.id, cast[4])
    hosting.remove_host(outsider, table.id, outsider)
    assert table.table.host == cast[4]


def test_a_dealer_hands_the_table_to_another_host(table, outsider, dealer, cast):
    headlines()
    form = {"action": "hand-over", "hand-over-member": "Dev", "hand-over-reason": "Gone"}
    assert browser(dealer).post(f"/desk/tables/{table.id}/", form).status_code == 302
    hosts = {cast[3].email: "your move", outsider.email: "[Bluffhouse] News from the league"}
    assert headlines() == hosts | each(cast[:3], "a new host")
    assert access.get_visible_table(outsider, table.id).view.holdings is None
    with refused(Forbidden, "not_seated"):
        table.host("roll", by=outsider)
    table.host("roll", by=cast[3])


def test_the_host_is_told_and_reminded_and_after_a_week_the_dealers_are(
    table, outsider, dealer, clock
):
    assert table.table.deadline is None
    assert access.list_waiting_for(outsider) == [table.table]
    assert "Take the next step as the host" in browser(outsider).get("/").text
    assert outsider.email in headlines()
    told = []
    for _day in range(9):
        clock.shift(timedelta(days=1))
        told.append([*headlines()])
    host = [outsider.email]
    assert told == [host, [], host, [], host, [], [dealer.email], [], []]
    table.host("open", title="At last")
    assert access.list_waiting_for(outsider) == []


def test_the_dealers_are_told_when_a_second_host_goes_too(table, dealer, cast, clock):
    tables.hand_over_table(dealer, table.id, cast[3])
    clock.shift(timedelta(days=7))
    assert dealer.email in headlines()


def test_a_sealed_answer_wakes_the_host_and_no_other_player(table, outsider):
    def read_tokens():
        sights = access.get_visible_table(outsider, table.id), table.sight(1)
        return [revisions.make_token(sight) for sight in sights]

    table.host("open", title="Round", polls=[POLL])
    tokens = read_tokens()
    table.answer(0, "Yes")
    assert [revisions.is_current(table.id, token) for token in tokens] == [False, True]


def test_a_public_vote_clears_the_others_ready(table):
    table.host("open", title="Round", polls=[{**POLL, "sealed": False}])
    table.ready(1)
    table.answer(0, "Yes")
    assert table.sight(1).owes_ready


def test_a_poll_for_one_seat_neither_hastens_the_close_nor_counts_as_missed(table):
    table.host("open", title="Night", polls=[{**POLL, "to": [0]}])
    table.ready(0, 1)
    assert table.table.phase.name == "play"
    table.ready(2)
    assert (table.table.phase.name, table.sight(0).mine.missed) == ("host", 0)


def test_a_juror_who_is_out_is_told_that_it_is_their_move(table):
    table.host("out", seat=0)
    table.host("open", title="Jury", polls=[{**POLL, "to": "out"}])
    assert access.list_waiting_for(table.players[0]) == [table.table]


def test_a_juror_hears_only_once_that_they_are_out(table):
    table.host("out", seat=0)
    table.host("open", title="Jury", polls=[{**POLL, "to": "out"}])
    table.host("close")
    assert [each.seat for each in LogEntry.objects.filter(kind=YOU_ARE_OUT)] == [0]


def test_a_co_host_hears_of_the_result(table, outsider, cast):
    hosting.add_cohost(outsider, table.id, cast[4])
    headlines()
    table.host("finish", places=[1, 2, 3])
    assert headlines()[cast[4].email] == "the result"


def test_a_notice_has_the_rulesets_own_topic(table):
    headlines()
    table.host("say", text="Psst", seats=[0])
    player = table.players[0]
    assert headlines() == {player.email: "word from the host"}
    [item] = inbox.read_items(player, [*inbox.list_moments(player)])
    assert "The host, to you: Psst" in item.sentences


def test_a_pause_keeps_a_phase_with_no_deadline_as_it_was(table, dealer):
    with refused(Conflict, "no_deadline"):
        tables.extend_table(dealer, table.id, timedelta(hours=1))
    tables.pause_table(dealer, table.id)
    with refused(Conflict, "paused"):
        table.host("roll")
    tables.resume_table(dealer, table.id)
    assert table.table.waits_for_host


def test_a_substitute_gets_the_seats_secret_room_and_answer(table, dealer, cast):
    table.host("deal", secrets=[*"AAB"], chosen=True, teams={"A": "Pair"})
    table.host("open", title="Round", polls=[POLL])
    table.answer(0, "No")
    tables.replace_player(dealer, table.id, table.players[0], cast[4])
    sight = table.sight(0)
    assert (sight.view.secrets, sight.view.polls[0].answer) == (("A",), "No")
    assert [room.seats for room in sight.rooms] == [(0, 1)]


def test_chips_count_under_the_formats_title_and_entered_ones_are_logged(dealer, cast):
    first = host_game(dealer, cast[:2], ranked=True, options={"title": "Minority Rule"})
    first.host("finish", places=[1, 2])
    assert nights.journal() == []
    second = host_game(dealer, cast[:2], ranked=True, options={"title": "minority rule"})
    second.host("finish", places=[1, 2], chips=[7, 0])
    assert nights.journal() == [
        f"As the host, entered the chips: 7 to {second.players[0].gambler}."
    ]
    paid = LedgerRow.objects.filter(chips__gt=0).order_by("pk").values_list("game", "chips")
    assert [*paid] == [("Minority Rule", 5), ("Minority Rule", 7)]
    assert [*titles.list_known_games()][-1] == "Minority Rule"
    [career] = careers.list_careers(careers.list_seats(cast[0], cast[0]), [])
    assert (career.title, career.finished) == ("Minority Rule", 2)
    tables.void_table(dealer, second.id, "Unfair")
    assert sum(LedgerRow.objects.values_list("chips", flat=True)) == 5


def test_a_side_that_wins_is_rated_up_as_one(dealer, cast):
    table = host_game(dealer, cast, ranked=True)
    table.host("finish", side="The village", winners=[0, 1, 2, 3])
    ratings.update_ratings()
    *village, wolf = (Rating.objects.get(player=player).mu for player in table.players)
    assert village == pytest.approx([village[0]] * 4)
    assert village[0] > 25 > wolf
    assert "The village" in browser().get(table.url).text


def test_the_record_shows_every_draw_and_a_rebuild_changes_nothing(table, clock, tmp_path):
    table.host("deal", secrets=[*"ABC"], chosen=True)
    table.host("roll", public=False, label="Ignored")
    table.host("open", title="Round", polls=[{**POLL, "silence": {"means": "random"}}])
    table.expire(clock)
    state, title = table.game.state, table.table.title
    tables.rebuild_table(table.id)
    assert (table.game.state, table.table.title) == (state, title)
    table.host("finish", side="Us", winners=[0, 1])
    file, out = tmp_path / "record.json", StringIO()
    file.write_text(build_record(table.sight(None)).model_dump_json())
    call_command("verify", file, stdout=out)
    _heading, chosen, ignored, silent, verdict = out.getvalue().splitlines()
    assert f"host’s choice. {table.players[0].username}: A;" in chosen
    assert f"Ignored: A die of 6 sides shows {state.draws[1].results[0]}." in ignored
    assert "Drawn for the silent" in silent
    assert verdict.startswith("Verified")


def test_a_night_deals_its_format_and_its_dealer_hosts(dealer, cast, clock):
    form = {"day": "2030-03-08", "hour": "20:00", "roll_call": 60, "pace": "brisk"}
    form |= {"format": "vote-out", "table_size": 5, "days_of_play": 7}
    assert browser(dealer).post("/desk/nights/new/?game=hosted", form).status_code == 302
    [night] = nights.coming()
    nights.hold(night, [dealer, *cast], clock)
    [dealt] = night.tables.all()
    assert (str(night.title), str(dealt.title), dealt.host) == ("Vote-out", "Vote-out", dealer)
    assert {*Hosted(dealt.pk).players} == {*cast}


def test_a_host_who_deletes_their_account_strands_nobody(table, outsider, dealer, cast):
    table.host("roll")
    shared, undealt = host_game(outsider, cast[:2]), open_hosted(outsider)
    hosting.add_cohost(outsider, shared.id, cohost := member("Co"))
    data = json.loads("".join(personal_data.stream_member_data(outsider)))
    assert (len(data["hosted"]), data["moves_as_host"][0]["move"]["type"]) == (3, "roll")
    personal_data.delete_member(outsider)
    assert (shared.table.host, undealt.table.status) == (cohost, "void")
    assert dealer.email in headlines()


def test_the_other_hosts_hear_that_one_has_cancelled_the_table(outsider, cast):
    table = open_hosted(outsider)
    hosting.add_cohost(outsider, table.id, cast[0])
    seating.join_table(cast[1], table.id)
    headlines()
    seating.cancel_table(cast[0], table.id)
    assert headlines() == each([outsider, cast[1]], "the table is cancelled")
