from accounts.models import User
from league.standings import ledger
from tests.accounts.common import save_profile, sign_up, signed_in_as
from tests.dealing import won_by
from tests.league.views.browsing import browser, page


def test_preferences_are_saved_and_dress_every_page(cast):
    client = browser(cast[0])
    save_profile(client, username="Ada", time_zone="Asia/Tokyo", theme="dark", four_colours="on")
    cast[0].refresh_from_db()
    assert (cast[0].time_zone, cast[0].wants_mail) == ("Asia/Tokyo", False)
    assert page(client.get("/")).one("html")["class"] == "theme-dark four-colours"


def test_a_member_may_change_the_case_of_their_own_name(cast):
    client = browser(cast[0])
    save_profile(client, username="ADA")
    assert signed_in_as(client) == "ADA"


def test_the_form_makes_nobody_a_dealer(cast):
    assert save_profile(browser(cast[0]), username="Ada", is_staff="on").status_code == 302
    assert not User.objects.filter(is_staff=True).exists()


def test_an_unknown_zone_is_refused(cast):
    response = save_profile(browser(cast[0]), username="Ada", time_zone="Mars/Olympus")
    assert "valid choice" in page(response).text


def test_chips_and_history_stay_with_a_winner_whose_old_name_is_taken(cast, client):
    table = won_by(cast[0], cast[:4])
    save_profile(browser(cast[0]), username="Lady Luck")
    sign_up(client, "Ada")
    assert signed_in_as(client) == "Ada"
    assert [(row.username, row.chips) for row in ledger.list_standings()][:1] == [("Lady Luck", 5)]
    assert table.url in client.get("/players/1/").text
    assert table.url not in client.get("/players/6/").text
    shown = page(client.get(table.url)).one("main").text
    assert ("Lady Luck" in shown, "Ada" in shown) == (True, False)
