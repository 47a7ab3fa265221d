import re
from datetime import date, timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from games.tables import plugins
from games.tables.actions import resignation
from league.nights import absences
from league.nights.models import Absence, Night
from league.standings import seasons
from tests.conftest import member
from tests.dealing import DOUBLE_BLUFF, Dealt
from tests.league.nights.common import (
    FRIDAY,
    call_roll,
    coming,
    crowd,
    drawn,
    enter,
    fresh,
    hold,
    hours,
    journal,
    schedule,
    tick,
    told,
)

pytestmark = pytest.mark.slow

FORM = {
    "day": "2030-03-08",
    "hour": "20:00",
    "roll_call": "1440",
    "table_size": "4",
    "pace": "brisk",
    "days_of_play": "7",
}
NEW = "/desk/nights/new/?game=liars-clue"


def as_(user):
    client = Client()
    client.force_login(user)
    return client


def read(user, path):
    response = as_(user).get(path)
    assert response.status_code == 200
    return response.text


def desk(night):
    return f"/desk/nights/{night.pk}/"


@pytest.fixture
def night(dealer):
    return schedule(dealer)


def test_a_member_is_led_from_the_home_page_to_their_table(night, cast, clock):
    ada, page = cast[0], night.get_absolute_url()
    assert 'value="sign-up"' in read(ada, "/")
    as_(ada).post(page, {"do": "sign-up"})
    assert "You are signed up" in read(ada, "/")
    assert "Signed up" in read(ada, "/nights/")

    tick(clock, night.calls_at)
    home = read(ada, "/")
    assert ('value="confirm"' in home, 'class="empty"' in home) == (True, False)
    as_(ada).post(page, {"do": "confirm"})
    assert "You have confirmed" in read(ada, page)

    hold(night, cast, clock)
    assert "Go to your table" in read(ada, page)
    assert "You wait as a substitute" in read(cast[4], page)
    assert "next-night" not in read(ada, "/")
    assert page in read(ada, "/nights/?show=past")


class TestASeatOnOffer:
    @pytest.fixture
    def offer(self, dealer, clock):
        """At one of a night's two tables, with a player of the other, and the substitute."""
        night, members = schedule(dealer, DOUBLE_BLUFF, table_size=3), crowd(7)
        absences.add_absence(members[-1], FRIDAY + timedelta(days=2), FRIDAY + timedelta(days=2))
        hold(night, members, clock)
        here, there = (table.occupancies.first() for table in night.tables.all())
        resignation.resign_seat(here.user, here.table_id)
        return night, here, there.user, members[-1]

    def test_whoever_has_a_seat_that_night_is_told_why_there_is_no_button(self, offer):
        _night, here, elsewhere, _substitute = offer
        shown = read(elsewhere, here.table.get_absolute_url())
        assert "Take this seat" not in shown
        assert "has had a seat at this league night" in shown
        assert 'id="offer-link"' in read(here.user, here.table.get_absolute_url())

    def test_the_substitute_has_the_button_unless_suspended(self, offer):
        _night, here, _elsewhere, substitute = offer
        assert "Take this seat" in read(substitute, here.table.get_absolute_url())
        User.objects.filter(pk=substitute.pk).update(is_suspended=True)
        assert "Take this seat" not in read(substitute, here.table.get_absolute_url())

    def test_the_nights_page_leads_to_the_table_whoever_sits_there_now(self, offer):
        night, here, _elsewhere, substitute = offer
        resignation.take_seat(substitute, here.table_id, here.seat)
        shown = read(substitute, night.get_absolute_url())
        assert f'href="{here.table.get_absolute_url()}">Go to your table' in shown
        assert "You wait as a substitute" not in shown
        assert "Go to your table" not in read(here.user, night.get_absolute_url())


class TestAfterAnAnonymousNight:
    @pytest.fixture
    def later(self, dealer):
        return schedule(dealer, day=FRIDAY + timedelta(days=7))

    def test_the_next_draw_shows_who_sat_there_only_after_the_result(
        self, night, later, cast, dealer, clock
    ):
        hold(night, cast, clock)
        enter(later, cast)
        before = drawn(later)
        masked = schedule(dealer, day=FRIDAY + timedelta(days=2), anonymous=True)
        hold(masked, cast[1:], clock)
        assert drawn(later) == before == [{*cast} - {cast[3]}]
        assert "Goes first" in read(dealer, desk(later))
        Dealt(masked.tables.get().pk).guess(0)
        assert "Goes first" not in read(dealer, desk(later))

    def test_whoever_had_no_seat_goes_first_unmarked(self, later, cast, dealer, clock):
        hold(schedule(dealer, anonymous=True), cast, clock)
        enter(later, cast)
        assert cast[4] in drawn(later)[0]
        assert "Goes first" not in read(dealer, desk(later))
        assert "you go first" in read(cast[4], later.get_absolute_url())


def test_a_hosted_nights_host_is_neither_in_its_draw_nor_offered_a_seat(cast, dealer, clock):
    night = schedule(dealer, "hosted", options={"title": "Auction"})
    call_roll(night, [dealer, *cast[:4]], clock)
    assert drawn(night) == [{*cast[:4]}]
    tick(clock, night.starts_at)
    table = night.tables.get()
    resignation.resign_seat(cast[0], table.pk)
    assert told(dealer)[-1].endswith("and a host takes no seat.")
    assert "Take this seat" not in read(dealer, table.get_absolute_url())


def test_the_home_page_puts_an_unanswered_roll_call_first(night, cast, dealer, clock):
    later = schedule(dealer, day=FRIDAY + timedelta(days=1), roll_call=timedelta(days=3))
    enter(later, cast[:1])
    clock.move_to(later.calls_at)
    assert later.get_absolute_url() in read(cast[0], "/")
    assert night.get_absolute_url() in read(cast[1], "/")


@pytest.mark.parametrize(("deed", "status"), [("confirm", 409), ("dance", 422), ("withdraw", 302)])
def test_an_answer_that_does_not_fit_signs_nobody_up(night, cast, deed, status):
    assert as_(cast[0]).post(night.get_absolute_url(), {"do": deed}).status_code == status
    assert not night.sign_ups.exists()


def test_the_desk_is_for_dealers_and_the_rest_for_members(night, cast, client):
    paths = ["/desk/nights/", NEW, "/desk/nights/away/", desk(night), f"{desk(night)}change/"]
    assert {as_(cast[0]).get(path).status_code for path in paths} == {403}
    assert as_(cast[0]).post(desk(night), {"do": "cancel"}).status_code == 403
    for path in ("/nights/", "/accounts/away/"):
        assert client.get(path).url.startswith("/accounts/login/")


def test_a_dealer_schedules_changes_and_stops_a_series(dealer):
    client, weekly = as_(dealer), FORM | {"every_weeks": "1", "option_sealed": "on"}
    page = client.post(NEW, weekly).url
    assert [each.options["sealed"] for each in Night.objects.all()] == [True] * 4
    assert 'value="2030-03-08"' in read(dealer, f"{page}change/")

    client.post(f"{page}change/", weekly | {"hour": "18:00", "do": "later"})
    client.post(f"{page}change/", weekly | {"hour": "19:00", "do": "only"})
    assert [each.starts_at.hour for each in Night.objects.order_by("pk")] == [19, 18, 18, 18]
    client.post(page, {"do": "stop"})
    assert "No night is scheduled" in read(dealer, "/desk/nights/")
    assert "its series ended" in read(dealer, page)


def test_a_dealer_sees_what_a_change_does_to_each_night_before_saving(cast, dealer):
    first = schedule(dealer, every_weeks=1)
    enter(coming()[1], cast[:2])
    enter(coming()[2], cast[:3])
    client, page = as_(dealer), f"{desk(first)}change/"
    typed = FORM | {"day": "2030-03-09", "every_weeks": "2"}
    assert 'name="preview"' in read(dealer, page)

    preview = client.post(page, typed | {"preview": ""}).text
    verdicts = re.findall(r'class="verdict[^>]*>([^<]+)', preview)
    assert verdicts == ["Moved", "Called off", "Moved", "Called off", "New", "New"]
    assert "2 members lose their sign-ups" in preview
    assert "3 members stay signed up" in preview
    kept = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', preview))
    assert (
        'type="date" name="day" value="2030-03-09"' in client.post(page, kept | {"edit": ""}).text
    )
    assert hours()[:2] == ["08 Mar 20:00", "15 Mar 20:00"]

    assert client.post(page, kept | {"do": "later"}).url == desk(first)
    assert hours()[:2] == ["09 Mar 20:00", "23 Mar 20:00"]


@pytest.mark.parametrize(("action", "nights"), [("cancel", 1), ("stop", 4), ("redraw", 1)])
def test_what_cannot_be_undone_asks_first(cast, dealer, action, nights):
    night = schedule(dealer, every_weeks=1)
    enter(night, cast)
    question, button = f"{desk(night)}{action}/", f'name="do" value="{action}"'
    page = read(dealer, desk(night))
    assert (f'href="{question}"' in page, button in page) == (True, False)
    assert as_(cast[0]).get(question).status_code == 403

    page = read(dealer, question)
    assert (page.count("sign-ups</small>"), "5 sign-ups" in page) == (nights, True)
    assert (f'action="{desk(night)}"' in page, button in page) == (True, True)
    assert len(journal()) == 1
    as_(dealer).post(desk(night), {"do": action})
    assert len(journal()) == 2
    assert as_(dealer).get(question).status_code == (200 if action == "redraw" else 302)


@pytest.mark.parametrize("wrong", [{"day": "2030-03-01"}, {"hour": "late"}, {"table_size": "9"}])
def test_a_refused_plan_keeps_what_was_typed(dealer, wrong):
    response = as_(dealer).post(NEW, FORM | {"days_of_play": "23"} | wrong)
    assert (response.status_code, Night.objects.count()) == (422, 0)
    assert 'value="23"' in response.text


def test_a_dealer_answers_for_members_adjusts_and_sees_who_waits(night, cast, dealer, clock):
    client = as_(dealer)
    call_roll(night, cast[:4], clock)
    client.post(desk(night), {"do": "sign-up", "name": "eve lyn"})
    pair = {"one": cast[4].gambler_number, "other": cast[0].gambler_number}
    refused = client.post(desk(night), pair | {"do": "move"})
    assert (refused.status_code, "Swap them instead" in refused.text) == (422, True)
    client.post(desk(night), pair | {"do": "swap"})
    assert drawn(night) == [{*cast[1:]}]

    tick(clock, night.starts_at)
    assert "Ada" in read(dealer, desk(night)).partition('id="substitutes"')[2]


@pytest.mark.parametrize(
    "form", [{"do": "sign-up", "name": "Nobody"}, {"do": "swap", "one": "x"}, {"do": "dance"}]
)
def test_a_desk_form_that_names_nobody_is_refused(night, dealer, form):
    assert as_(dealer).post(desk(night), form).status_code == 422


def test_a_night_whose_game_is_gone_can_be_given_another(night, dealer, monkeypatch):
    left = {DOUBLE_BLUFF: plugins.list_playable()[DOUBLE_BLUFF]}
    monkeypatch.setattr(plugins, "list_playable", lambda: left)
    assert "not installed" in read(dealer, desk(night))
    as_(dealer).post(f"{desk(night)}change/", FORM)
    assert fresh(night).game == DOUBLE_BLUFF


def test_a_member_enters_and_removes_away_dates_and_is_warned_before_the_night(night, cast):
    client, days = as_(cast[0]), {"first": "2030-03-10", "last": "2030-03-12"}
    refused = client.post("/accounts/away/", days | {"last": "2030-03-09"})
    assert (refused.status_code, 'value="2030-03-10"' in refused.text) == (422, True)
    client.post("/accounts/away/", days)
    assert "the draw will leave you out" in read(cast[0], night.get_absolute_url())
    client.post("/accounts/away/", days | {"do": "remove"})
    assert not Absence.objects.exists()


def test_away_dates_show_to_dealers_and_change_nothing_for_other_members(night, cast, dealer):
    def seen_by_ben():
        pages = (read(cast[1], path) for path in ("/nights/", night.get_absolute_url()))
        return [line for page in pages for line in page.splitlines() if "csrf" not in line]

    enter(night, cast)
    before = seen_by_ben()
    absences.add_absence(cast[0], date(2030, 3, 10), date(2030, 3, 12))
    assert seen_by_ben() == before
    assert "10 Mar" not in read(cast[1], "/accounts/away/")
    assert "Sun 10 Mar to Tue 12 Mar" in read(dealer, desk(night))
    assert "Sun 10 Mar to Tue 12 Mar" in read(dealer, "/desk/nights/away/")


def test_more_members_and_nights_take_no_more_queries(dealer, clock):
    def queries():
        client = as_(dealer)
        with CaptureQueriesContext(connection) as made:
            for path in ("/", "/nights/", night.get_absolute_url(), desk(night)):
                client.get(path)
        return len(made)

    night = schedule(dealer)
    call_roll(night, crowd(5), clock)
    few = queries()
    enter(night, [member(f"Latecomer {number}") for number in range(9)])
    schedule(dealer, day=FRIDAY + timedelta(days=1), every_weeks=1)
    assert queries() == few


def test_a_dealer_is_warned_of_a_night_that_counts_for_no_season(night, dealer):
    season = seasons.create_season(dealer, "Spring", date(2030, 3, 1), FRIDAY - timedelta(days=1))
    assert "No open season" in read(dealer, desk(night))
    seasons.edit_season(dealer, season, "Spring", season.starts_on, FRIDAY)
    assert "No open season" not in read(dealer, desk(night))
