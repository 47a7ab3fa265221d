from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress

from accounts.models import User
from games.identity.current import get_identity
from games.moderation.models import HouseRules
from league.home import founding, looks
from tests.conftest import PASSWORD, member
from tests.league.nights.common import schedule
from tests.league.standings.common import march
from tests.league.views.browsing import browser, page, send

DOT = {"username": "Dot", "email": "Dot@example.org", "password": PASSWORD, "time_zone": "UTC"}


@pytest.fixture
def link(db, settings):
    return founding.make_welcome_link().removeprefix(settings.SITE_URL)


def test_the_link_makes_one_dealer_however_often_it_is_sent(link, settings):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    client, rival = browser(enforce_csrf_checks=True), browser()
    form, rivals = (page(each.get(link)).one("form") for each in (client, rival))
    answers = [send(client, form, DOT, link)["Location"] for _tap in range(2)]
    assert answers == ["/desk/first-steps/"] * 2
    assert client.get(link, follow=True).status_code == 200
    assert send(rival, rivals, DOT | {"username": "Dee"}, link).status_code == 409
    dot = User.objects.get()
    assert (dot.is_superuser, dot.is_dealer, dot.check_password(PASSWORD)) == (True, True, True)
    assert EmailAddress.objects.get(verified=True).email == "dot@example.org"
    User.objects.update(is_staff=False, is_superuser=False)
    assert (rival.get(link).status_code, founding.make_welcome_link()) == (409, "")


def test_it_is_printed_with_the_sites_address_and_only_while_there_is_no_dealer(db, settings):
    settings.SITE_URL = "https://club.example.org"
    assert founding.make_welcome_link().startswith("https://club.example.org/accounts/welcome/")
    member("Dot", is_staff=True)
    assert founding.make_welcome_link() == ""


def test_a_wrong_or_old_link_makes_nobody(link, client, clock):
    assert client.post(f"{link[:-3]}/", DOT).status_code == 404
    clock.shift(founding.LINK_LASTS + timedelta(seconds=1))
    assert (client.post(link, DOT).status_code, User.objects.count()) == (404, 0)


@pytest.mark.parametrize("bad", [{"password": "password"}, {"username": "ADA"}, {"email": "dot"}])
def test_a_mistake_does_not_spend_it(link, client, bad):
    member("Ada")
    assert client.post(link, DOT | bad).status_code == 422
    assert client.post(link, DOT).status_code == 302


def test_someone_who_signed_up_first_can_use_it(link):
    client = browser(member("Ada"))
    form = page(client.get(link)).one("form")
    assert not User.objects.dealers()
    send(client, form, action=link)
    assert User.objects.get().is_dealer


def test_each_page_leads_to_the_next_step_until_the_dealer_says_stop(link, client):
    def follow():
        return page(client.get("/")).one(id="next-step").all("a")[-1]["href"]

    client.post(link, DOT)
    dot = User.objects.get()
    steps = {
        "/desk/league/": lambda: looks.set_identity(dot, "The Club", "", ""),
        "/desk/house-rules/": HouseRules.current().save,
        "/desk/roster/": lambda: member("Ada"),
        "/desk/seasons/": march,
        "/desk/nights/new/": lambda: schedule(dot),
    }
    for path, do in steps.items():
        assert (follow(), client.get(path).status_code) == (path, 200)
        do()
    assert not page(browser(User.objects.get(username="Ada")).get("/")).all(id="next-step")
    assert page(client.get(follow())).one(id="steps").text.count("Done") == 5
    client.post(follow())
    assert not get_identity().is_setting_up


def test_the_dealers_zone_is_offered_and_a_skipped_step_comes_last(link, client):
    client.post(link, DOT | {"time_zone": "Asia/Tokyo"})
    form = page(client.get("/desk/house-rules/")).one("form")
    send(client, form, action="/desk/house-rules/")
    assert HouseRules.current().time_zone == "Asia/Tokyo"
    assert founding.find_next_step().route == "desk-roster"
    schedule(User.objects.get())
    assert founding.find_next_step().route == "desk-identity"
