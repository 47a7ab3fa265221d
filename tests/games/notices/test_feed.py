import pytest
from django.test import Client
from icalendar import Calendar

from games.clock.sweep import sweep
from games.notices import feed
from games.tables.actions import substitution
from games.tables.timing import pauses
from tests.dealing import LIARS_CLUE, deal
from tests.games.tables.common import HOUR


@pytest.fixture
def table(cast):
    return deal(cast[:3])


def fetched(user):
    """As a calendar program gets it, with no cookie."""
    if not feed.get_feed_link(user):
        feed.renew_feed(user)
    answer = Client().get(feed.get_feed_link(user))
    assert answer["Content-Type"] == "text/calendar; charset=utf-8"
    return answer.content


def events(user):
    return Calendar.from_ical(fetched(user)).events


def test_a_deadline_is_an_event_with_its_task_and_link_and_no_card(cast, table):
    [event] = events(cast[0])
    link = f"http://127.0.0.1:8000{table.url}"
    assert event.start == table.table.deadline
    assert event["summary"] == f"Double Bluff {table.table.nickname}: Make your claim"
    assert (event["description"], event["url"]) == (f"Round 1: claims\n{link}", link)


def test_an_event_is_not_marked_private_which_would_show_only_as_busy(cast, table):
    [event] = events(cast[0])
    assert "class" not in event


def test_a_calendar_with_no_deadline_still_has_a_component(cast):
    calendar = Calendar.from_ical(fetched(cast[0]))
    assert [each.name for each in calendar.subcomponents] == ["VTIMEZONE"]


def test_an_event_keeps_its_uid_until_the_phase_closes(table, clock):
    player = table.players[0]
    [first] = events(player)
    table.claim(0)
    pauses.pause_table(table.id)
    assert events(player) == []
    clock.shift(HOUR)
    pauses.resume_table(table.id)
    feed.renew_feed(player)
    [later] = events(player)
    assert (later["uid"], later.start) == (first["uid"], first.start + HOUR)
    assert later["sequence"] > first["sequence"]
    assert later["summary"].endswith("nothing waits for you")
    table.expire(clock)
    assert events(player)[0]["uid"] != first["uid"]


def test_an_outage_is_added_before_the_sweep_has_paid_it(cast, table, clock, settings):
    settings.OUTAGE_SECONDS = 30
    sweep()
    clock.shift(3 * HOUR)
    assert events(cast[0])[0].start == table.table.deadline + 3 * HOUR


def test_another_players_move_changes_no_byte(table):
    before = fetched(table.players[0])
    table.claim(1, 2)
    assert fetched(table.players[0]) == before


def test_it_holds_only_tables_where_the_member_still_plays(cast, table, outsider):
    substitution.replace_player(table.id, cast[0], outsider)
    deal(cast[1:4])
    deal(cast[:3], pace="live")
    lost = deal(cast[:4], LIARS_CLUE)
    lost.guess(lost.players.index(cast[0]), right=False)
    assert (len(events(cast[0])), len(events(outsider))) == (0, 1)


@pytest.mark.parametrize("sent", [{}, {"stop": ""}])
def test_a_link_that_is_renewed_or_turned_off_stops_working(cast, client, sent):
    client.force_login(cast[0])
    page = client.post("/accounts/notices/calendar/", follow=True).text
    link = feed.get_feed_link(cast[0])
    assert (f'value="{link}"' in page, client.get(link).status_code) == (True, 200)
    client.post("/accounts/notices/calendar/", sent)
    assert client.get(link).status_code == 404
    assert bool(feed.get_feed_link(cast[0])) == (not sent)


def test_a_table_that_waits_for_a_ready_says_so(cast):
    table = deal(cast[:3], pace="brisk")
    table.claim(0)
    [event] = events(table.players[0])
    assert "Ready" in event["summary"]


def test_a_closed_account_has_no_feed(cast, client):
    feed.renew_feed(cast[0])
    cast[0].is_active = False
    cast[0].save()
    assert client.get(feed.get_feed_link(cast[0])).status_code == 404
