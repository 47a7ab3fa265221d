from datetime import timedelta

import pytest
from django.apps import apps

from accounts.models import ApiToken, User
from games.notices.delivery import send_notices
from games.tables.actions import resignation, seating
from games.talk import posts
from league.standings import ledger
from league.transfer.personal_data import delete_member
from tests.accounts.common import sign_in, sign_up, signed_in_as
from tests.conftest import PASSWORD, member
from tests.dealing import deal, open_table, won_by
from tests.league.views.browsing import browser, page

DELETE = "/accounts/delete/"


def confirm_password(client):
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})


@pytest.fixture
def ada(cast):
    client = browser(cast[0])
    confirm_password(client)
    return client


def test_deleting_takes_a_tick_and_a_password_just_given(ada, clock):
    assert page(ada.post(DELETE)).all("input", name="sure")
    clock.shift(timedelta(hours=1))
    assert ada.post(DELETE, {"sure": "on"}).url.startswith("/accounts/reauthenticate/")
    assert signed_in_as(ada) == "Ada"


def test_every_way_in_is_closed_and_the_name_and_address_are_free(ada, cast):
    elsewhere, token = browser(cast[0]), ApiToken.issue(cast[0], "My bot")
    assert "is deleted" in page(ada.post(DELETE, {"sure": "on"}, follow=True)).text
    for login in ("Ada", "#01"):
        sign_in(ada, login)
    assert (signed_in_as(ada), signed_in_as(elsewhere), ApiToken.owner_of(token)) == (None,) * 3
    sign_up(ada, "Ada", "ada@example.org")
    assert "gambler #06" in page(ada.get("/")).text


def test_play_goes_on_under_the_gambler_number_and_all_chips_stand(ada, cast, clock, mailoutbox):
    for winner in cast[:2]:
        won_by(winner, cast[:4])
    table = deal(cast[:3])
    posts.post_talk(cast[0], table.id, "Farewell")
    ada.post(DELETE, {"sure": "on"})
    assert [(row.username, row.chips) for row in ledger.list_standings()][:2] == [
        ("#01", 5),
        ("Ben", 5),
    ]
    shown = page(browser(cast[1]).get(table.url))
    assert "#01" in shown.one(id="felt").text
    assert "Farewell" in shown.text
    assert "Ada" not in shown.text
    table.play_out(clock)
    send_notices()
    assert table.table.status == "finished"
    assert {letter.to[0] for letter in mailoutbox} == {user.email for user in cast[1:4]}


def test_seats_at_undealt_tables_are_given_up(cast):
    alone, shared = open_table(cast[0]), open_table(cast[0])
    seating.join_table(cast[1], shared.id)
    delete_member(cast[0])
    assert (alone.table.status, shared.players, shared.table.host) == ("void", [cast[1]], cast[1])


def test_nothing_stored_keeps_the_name_the_address_or_an_unpublished_diary(cast, client):
    sign_up(client, "Zebedee", "zebedee@example.org")
    leaver = client.get("/").wsgi_request.user
    root = browser(member("Root", is_staff=True, is_superuser=True))
    form = {"username": "Zebedee", "is_active": "on", "is_staff": "on"}
    root.post(f"/admin/accounts/user/{leaver.pk}/change/", form)
    over, running = won_by(cast[0], [*cast[:3], leaver]), deal([*cast[:2], leaver])
    posts.post_to_diary(leaver, over.id, "For posterity")
    posts.publish_diary(leaver, over.id)
    posts.post_to_diary(leaver, running.id, "For nobody")
    posts.post_to_diary(cast[0], running.id, "Another's diary")
    confirm_password(client)
    client.post(DELETE, {"sure": "on"})
    stored = str([[*model._default_manager.values()] for model in apps.get_models()]).lower()
    words = ("zebedee", "for nobody", "for posterity", "another's diary")
    assert [word in stored for word in words] == [False, False, True, True]


def test_a_deleted_members_seat_is_offered_to_a_substitute(cast):
    table = deal(cast[:3])
    seat = table.players.index(cast[0])
    delete_member(cast[0])
    resignation.take_seat(cast[3], table.id, seat)
    assert table.players[seat] == cast[3]


def test_a_deleted_dealers_undealt_table_is_cancelled(cast, dealer):
    table = open_table(dealer, by_dealer=True, players=cast[:1])
    member("Dee", is_staff=True)
    delete_member(dealer)
    assert table.table.status == "void"


@pytest.mark.parametrize(
    "other", [{"is_staff": False}, {"is_suspended": True}, {"is_active": False}]
)
def test_the_only_dealer_cannot_leave_until_there_is_another(dealer, other):
    dee, client = member("Dee", **{"is_staff": True} | other), browser(dealer)
    confirm_password(client)
    shown = page(client.get(DELETE))
    assert ("only dealer" in shown.text, shown.all("input", name="sure")) == (True, [])
    assert "would have no dealer" in page(client.post(DELETE, {"sure": "on"}), 409).text
    assert signed_in_as(client) == "Dot"
    User.objects.filter(pk=dee.pk).update(is_staff=True, is_suspended=False, is_active=True)
    client.post(DELETE, {"sure": "on"})
    assert [*User.objects.dealers()] == [dee]


@pytest.mark.parametrize("kept", ["is_active", "is_staff"])
def test_nor_can_they_close_their_account_or_step_down_in_the_admin(db, kept):
    root = member("Root", is_staff=True, is_superuser=True)
    form = {"username": "Root", kept: "on"}
    refused = browser(root).post(f"/admin/accounts/user/{root.pk}/change/", form)
    assert "would have no dealer" in refused.text
    assert [*User.objects.dealers()] == [root]
