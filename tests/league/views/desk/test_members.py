from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import ApiToken
from games.exceptions import ActionError, Forbidden
from games.notices import feed
from games.notices.models import Device, Notice
from games.tables.actions import substitution
from games.talk import posts
from tests.conftest import member
from tests.dealing import deal, open_table
from tests.hosting import host_game
from tests.refusals import refused

NEW_PASSWORD = {"new_password1": "nine of clubs", "new_password2": "nine of clubs"}


@pytest.fixture
def act(client, dealer):
    client.force_login(dealer)

    def act(on, action, **fields):
        response = client.post(f"/desk/members/{on.gambler_number}/", {"action": action, **fields})
        on.refresh_from_db()
        return response

    return act


def log_of(user):
    client = Client()
    client.force_login(user)
    return client.get("/desk/log/").text


def has_new_password(user):
    user.refresh_from_db()
    return user.check_password("nine of clubs")


def test_a_suspended_member_plays_on_but_neither_sits_nor_talks(act, cast):
    table, ada = deal(cast[:3]), cast[0]
    act(ada, "suspend", reason="Abuse")
    table.claim(table.players.index(ada))
    with refused(Forbidden, "suspended"):
        open_table(ada)
    with refused(Forbidden, "suspended"):
        posts.post_talk(ada, table.id, "Hello")
    act(ada, "reinstate")
    assert open_table(ada).players == [ada]


def test_a_suspension_is_logged_for_its_member_and_not_for_others(act, cast):
    act(cast[0], "suspend", reason="<b>Abuse</b> {member}")
    assert "Ada</bdi>: &lt;b&gt;Abuse&lt;/b&gt; {member}" in log_of(cast[0])
    assert "Abuse" not in log_of(cast[1])
    assert Notice.objects.get().user == cast[0]


def test_a_suspension_needs_a_reason(act, cast):
    assert "This field is required" in act(cast[0], "suspend", reason=" ").text
    assert not cast[0].is_suspended


def test_a_dealer_suspends_neither_themselves_nor_a_colleague(act, dealer):
    for other in (dealer, member("Flo", is_staff=True)):
        assert act(other, "suspend", reason="Spite").status_code == 403
        assert not other.is_suspended


def test_a_suspended_dealer_has_no_desk(act, client, dealer):
    dealer.is_suspended = True
    dealer.save()
    assert client.get("/desk/").status_code == 403


def test_members_are_found_by_part_of_a_name_in_any_case(act, client):
    found = client.get("/desk/members/", {"name": "E LY"}).context["page"]
    assert [each.username for each in found] == ["Eve Lyn"]


def test_a_recovery_link_sets_a_password_once_and_ends_old_tokens(act, cast):
    token = ApiToken.issue(cast[0], "Old")
    link = act(cast[0], "recover").context["link"]
    assert Client().post(link, NEW_PASSWORD).status_code == 302
    assert has_new_password(cast[0])
    assert ApiToken.owner_of(token) is None
    assert Client().get(link).status_code == 404
    assert "was used" in log_of(cast[0])


def test_a_recovery_ends_the_calendar_link_and_pushes_that_someone_else_may_hold(act, cast):
    for each in cast[:2]:
        feed.renew_feed(each)
        Device.objects.create(user=each, digest=each.username, created_at=timezone.now())
    calendars = [feed.get_feed_link(each) for each in cast[:2]]
    Client().post(act(cast[0], "recover").context["link"], NEW_PASSWORD)
    assert [Client().get(link).status_code for link in calendars] == [404, 200]
    assert Device.objects.get().user == cast[1]


def test_a_recovery_link_lasts_two_days_or_until_the_next_is_made(act, cast, clock):
    first, second = (act(cast[0], "recover").context["link"] for _link in range(2))
    assert [Client().get(link).status_code for link in (first, second)] == [404, 200]
    clock.shift(timedelta(days=2))
    assert Client().get(second).status_code == 404


def test_no_recovery_link_for_a_player_whose_table_the_dealer_shares(act, cast, dealer):
    deal([dealer, *cast[:2]])
    assert act(cast[0], "recover").status_code == 403
    assert act(cast[2], "recover").context["link"]


def test_a_recovery_link_stops_working_when_the_two_sit_down_together(act, cast, dealer):
    link = act(cast[0], "recover").context["link"]
    deal([dealer, *cast[:2]])
    assert Client().post(link, NEW_PASSWORD).status_code == 403
    assert not has_new_password(cast[0])


def test_a_link_that_stops_working_does_not_tell_where_its_dealer_sits(act, cast, dealer):
    link = act(cast[0], "recover").context["link"]
    open_table(dealer, anonymous=True)
    answer = Client().post(link, NEW_PASSWORD)
    assert (answer.status_code, "anonymous" in answer.text) == (403, False)
    assert "This link no longer works." in answer.text


@pytest.mark.parametrize("action", ["recover", "suspend"])
def test_a_dealer_has_no_power_over_the_host_of_their_own_game(act, cast, dealer, action):
    host_game(cast[0], [dealer, *cast[1:3]])
    assert act(cast[0], action, reason="Strict").status_code == 403


def test_a_used_recovery_link_bars_its_dealer_from_the_games_that_the_member_hosts(
    act, cast, dealer
):
    table = host_game(cast[0], cast[1:4])
    Client().post(act(cast[0], "recover").context["link"], NEW_PASSWORD)
    with refused(ActionError, "has_looked"):
        substitution.replace_player(table.id, cast[1], dealer)


def test_no_recovery_link_where_the_site_sends_mail(act, cast, settings):
    settings.SENDS_MAIL = True
    assert act(cast[0], "recover").status_code == 409


def test_no_recovery_link_for_another_dealer(act):
    assert act(member("Flo", is_staff=True), "recover").status_code == 403


def test_a_used_recovery_link_bars_its_dealer_from_the_members_tables(act, cast, dealer):
    table = deal(cast[:3])
    Client().post(act(cast[0], "recover").context["link"], NEW_PASSWORD)
    with refused(ActionError, "has_looked"):
        substitution.replace_player(table.id, cast[1], dealer)


def test_the_first_dealer_makes_and_relieves_dealers_before_the_whole_league(act, dealer, cast):
    dealer.is_superuser = True
    dealer.save()
    act(cast[0], "appoint")
    assert cast[0].is_staff
    assert "Ada</bdi> one of the league’s dealers" in log_of(cast[1])
    assert act(cast[0], "appoint").status_code == 409
    assert act(dealer, "relieve").status_code == 403
    act(cast[0], "relieve")
    assert not cast[0].is_staff


def test_no_other_dealer_makes_or_relieves_one(act, cast):
    flo = member("Flo", is_staff=True)
    assert act(cast[0], "appoint").status_code == act(flo, "relieve").status_code == 403
    assert (cast[0].is_staff, flo.is_staff) == (False, True)


def test_what_is_changed_in_the_admin_is_logged_too(client, cast):
    client.force_login(member("Flo", is_staff=True, is_superuser=True))
    form = {"username": "Adah", "is_active": "on", "is_staff": "on"}
    client.post(f"/admin/accounts/user/{cast[0].pk}/change/", form)
    assert "Renamed" in log_of(cast[0])
    assert "Renamed" not in log_of(cast[1])
    assert "Adah</bdi> a dealer." in log_of(cast[1])


def test_a_suspended_dealers_recovery_link_stops_working(act, cast, dealer):
    link = act(cast[0], "recover").context["link"]
    dealer.is_suspended = True
    dealer.save()
    assert Client().post(link, NEW_PASSWORD).status_code == 403
    assert not has_new_password(cast[0])


def test_a_dealer_cannot_silence_an_opponent(act, cast, dealer):
    deal([dealer, *cast[:2]])
    assert act(cast[0], "suspend", reason="Winning").status_code == 403
    assert not cast[0].is_suspended
