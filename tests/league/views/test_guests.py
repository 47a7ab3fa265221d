from datetime import timedelta

import pytest

from accounts import guests
from accounts.models import User
from games.exceptions import Forbidden
from games.tables import access
from games.tables.actions import seating
from games.tables.actions.practice import delete_expired_guests
from games.tables.models import Table
from games.talk.models import Post
from league.transfer import placeholders
from tests.accounts.common import sign_in, sign_up, signed_in_as
from tests.conftest import PASSWORD
from tests.dealing import open_table
from tests.league.transfer.importing.files import enrol
from tests.league.views.browsing import browser, page, send, tables_linked
from tests.refusals import refused

pytestmark = pytest.mark.django_db
GAME = "/try/double-bluff/"


def begin(client=None, game=GAME):
    client = client or browser()
    answer = send(client, page(client.get("/")).one("form", id="try"), action=game)
    return client, Table.objects.get(pk=answer.url.split("/")[2])


def test_a_visitor_is_dealt_in_by_one_tap_and_can_play():
    client, table = begin()
    assert table.is_practice
    assert page(client.get(table.get_absolute_url())).one(id="guidance").text
    ready = {"phase": table.phase.key, "ready": "yes"}
    client.post(f"{table.get_absolute_url()}ready/", ready)
    assert table.occupancies.get(bot_level="").ready


def test_trying_again_goes_on_with_the_same_game():
    client, table = begin()
    assert "Go on with Double Bluff" in page(client.get("/")).one(id="try").text
    assert begin(client)[1] == table
    assert begin(client, "/try/liars-clue/")[1] != table
    assert guests.list_guests().count() == 1


def test_a_guest_is_signed_out_everywhere_else(cast):
    client, own = begin()
    _other, foreign = begin()
    public = open_table(cast[0], seats=5)
    assert signed_in_as(client) is None
    assert client.get(foreign.get_absolute_url()).status_code == 404
    assert client.get(f"/api/v1/tables/{own.pk}").status_code == 404
    assert client.post(f"{public.url}join/").url.startswith("/accounts/login/")
    with refused(Forbidden, "guest"):
        seating.join_table(own.host, public.id)


def test_a_guest_is_in_no_list(dealer):
    _client, table = begin()
    assert table.host not in User.objects.all()
    desk = browser(dealer)
    for path in ("/desk/members/", "/desk/tables/", "/standings/"):
        shown = desk.get(path)
        assert shown.status_code == 200
        assert "Guest" not in shown.text
        assert table.pk not in shown.text
    assert desk.get(table.host.get_absolute_url()).status_code == 404


def test_signing_up_keeps_the_game_and_takes_the_next_number(cast, clock):
    client, table = begin()
    sign_up(client)
    nia = User.objects.get(username="Nia")
    assert (nia.gambler_number, nia.wants_mail) == (len(cast) + 1, True)
    assert table.pk in tables_linked(page(client.get("/")))
    assert "Nia" in [each.name for each in access.get_visible_table(nia, table.pk).players]
    clock.shift(guests.LIFE)
    delete_expired_guests()
    assert client.get(table.get_absolute_url()).status_code == 200


def test_signing_in_says_before_and_after_that_the_game_is_left_behind(cast):
    client, _table = begin()
    assert "leaves it behind" in page(client.get("/accounts/login/")).one(id="guest-game").text
    assert "was left behind" in page(sign_in(client, "Ada", follow=True)).text


def test_so_does_claiming_an_imported_account(dealer):
    enrol("Dana")
    placeholders.make_links(dealer)
    link, (client, _table) = placeholders.list_valid_links().get().get_absolute_url(), begin()
    assert "leaves it behind" in page(client.get(link)).one(id="guest-game").text
    form = {"email": "dana@example.org", "again": "dana@example.org", "password": PASSWORD}
    assert "was left behind" in page(client.post(link, form, follow=True)).text


def test_one_who_keeps_their_game_or_has_none_hears_nothing_of_it():
    assert not page(browser().get("/accounts/login/")).all(id="guest-game")
    client, _table = begin()
    assert "left behind" not in page(client.get(sign_up(client).url)).text


def test_a_refused_sign_up_leaves_the_guest_playing(cast):
    client, table = begin()
    sign_up(client, name="Ada")
    assert client.get(table.get_absolute_url()).status_code == 200


def test_a_guest_expires_with_all_that_they_did(clock):
    client, table = begin()
    url = table.get_absolute_url()
    client.post(f"{url}diary/", {"diary": "Dear diary"})
    client.post(f"{url}talk/", {"talk": "Hello"})
    clock.shift(guests.LIFE - timedelta(seconds=1))
    delete_expired_guests()
    assert client.get(url).status_code == 200
    clock.shift(1)
    delete_expired_guests()
    assert [*guests.list_guests(), *Table.objects.all(), *Post.objects.all()] == []
    assert client.get(url).status_code == 404
    assert begin(client)[1].is_running


def test_guests_are_limited_in_number(settings):
    settings.MAX_GUESTS = 1
    client, _table = begin()
    assert "no room" in page(browser().post(GAME), 429).text
    assert begin(client, "/try/liars-clue/")[1].is_running
    settings.MAX_GUESTS = 0
    assert not page(browser().get("/")).all(id="try")


def test_guests_are_limited_in_rate_by_address(clock, monkeypatch):
    monkeypatch.setattr("league.views.guests.MAX_GAMES_AN_HOUR", 2)
    assert [browser().post(GAME).status_code for _try in range(3)] == [302, 302, 429]
    assert browser(REMOTE_ADDR="192.0.2.7").post(GAME).status_code == 302
    clock.shift(timedelta(hours=1))
    assert browser().post(GAME).status_code == 302


def test_an_invitation_says_what_the_game_is(cast):
    table = open_table(cast[0], seats=5)
    about = page(browser().get(table.url)).one(id="about-game")
    assert str(table.table.ruleset.summary) in about.text
    assert about.one("a")["href"] == "/rules/double-bluff/"
