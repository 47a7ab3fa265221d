import pytest
from allauth.mfa.models import Authenticator

from accounts import addresses
from accounts.models import User
from tests.accounts.common import (
    change_address,
    confirm,
    confirmed,
    delivered,
    link_in,
    sign_in,
    sign_up,
    signed_in_as,
    submit,
    tap,
)
from tests.conftest import PASSWORD
from tests.league.views.browsing import browser, page, send

CORRECT = "/accounts/correct-address/"
CORRECTION = {"login": "nia", "password": PASSWORD, "address": "Nia@example.org"}


def address_of(name):
    return User.objects.get(username=name).email


def test_a_new_address_is_used_once_it_is_confirmed_and_the_old_one_is_told(cast, mailbox):
    client = browser(confirmed(cast[0]))
    assert "waits to be confirmed" in page(change_address(client, "new@example.org")).text
    letter = delivered(mailbox)["new@example.org"]
    assert address_of("Ada") == "ada@example.org"
    confirm(client, letter)
    assert address_of("Ada") == "new@example.org"
    told = delivered(mailbox)["ada@example.org"]
    assert told["Subject"] == "[Bluffhouse] Your address was changed"
    assert "now goes to new@example.org" in told.get_content()


def test_changing_an_address_takes_the_password(cast, mailbox):
    client = browser(confirmed(cast[0]))
    form = {"action_add": "", "email": "new@example.org"}
    asked = submit(client, client.post("/accounts/email/", form, follow=True), {"password": "no"})
    assert delivered(mailbox) == {}
    submit(client, asked, {"password": PASSWORD})
    assert [*delivered(mailbox)] == ["new@example.org"]


def test_a_change_can_be_called_off(cast, mailbox):
    client = browser(confirmed(cast[0]))
    pending = page(change_address(client, "new@example.org")).one("main").all("form")[0]
    link = link_in(delivered(mailbox)["new@example.org"])
    send(client, pending, {pending.all("button")[-1]["name"]: ""})
    assert "used or too old" in page(client.get(link)).text
    assert address_of("Ada") == "ada@example.org"


def test_an_unconfirmed_address_is_replaced_at_once_and_does_not_learn_the_new_one(cast, mailbox):
    change_address(browser(cast[0]), "new@example.org")
    assert address_of("Ada") == "new@example.org"
    letters = delivered(mailbox)
    assert "new@" not in letters["ada@example.org"].get_content()
    assert "confirm-email" in link_in(letters["new@example.org"])


def test_without_a_mail_server_a_new_address_signs_in_at_once(client, db):
    sign_up(client, address="nai@example.org")
    shown = page(change_address(client, "nia@example.org")).text
    assert "Your address is nia@example.org. This site sends no mail" in shown
    for address, name in (("nai@example.org", None), ("nia@example.org", "Nia")):
        sign_in(elsewhere := browser(), address)
        assert signed_in_as(elsewhere) == name


@pytest.mark.parametrize("login", ["nia", "nai@example.org"])
def test_a_newcomer_corrects_a_mistyped_address_and_its_link_dies(client, mailbox, login):
    waiting = client.get(sign_up(client, address="nai@example.org").url)
    assert "on its way to nai@example.org" in page(waiting).text
    astray = link_in(delivered(mailbox)["nai@example.org"])
    form = tap(client, waiting, "Correct a mistyped address")
    corrected = submit(client, form, CORRECTION | {"login": login})
    assert "on its way to nia@example.org" in page(corrected).text
    assert signed_in_as(client) is None
    assert "used or too old" in page(browser().get(astray)).text
    confirm(client, delivered(mailbox)["nia@example.org"])
    assert (signed_in_as(client), address_of("Nia")) == ("Nia", "nia@example.org")


def test_one_who_signs_up_again_is_shown_the_way_to_correct_it(mailbox):
    sign_up(browser(), address="nai@example.org")
    later = browser()
    submit(later, tap(later, sign_up(later), "Correct your address"), CORRECTION)
    assert address_of("Nia") == "nia@example.org"


def test_a_correction_takes_the_password_and_counts_as_a_sign_in(client, mailbox):
    sign_up(browser(), address="nai@example.org")
    for _guess in range(5):
        assert "not correct" in page(client.post(CORRECT, CORRECTION | {"password": "no"})).text
    assert "Too many" in page(client.post(CORRECT, CORRECTION)).text
    assert address_of("Nia") == "nai@example.org"


def test_a_confirmed_address_cannot_be_corrected(client, cast, mailbox):
    confirmed(cast[0])
    assert "confirmed already" in page(client.post(CORRECT, CORRECTION | {"login": "Ada"})).text
    assert address_of("Ada") == "ada@example.org"


def test_a_password_alone_corrects_no_address_that_a_second_step_guards(client, cast):
    Authenticator.objects.create(user=cast[0], type="totp", data={"secret": ""})
    refused = client.post(CORRECT, CORRECTION | {"login": "Ada"})
    assert address_of("Ada") == "ada@example.org"
    assert "has a second step" in page(refused).text


def test_a_closed_accounts_address_cannot_be_corrected(client, cast):
    User.objects.filter(pk=cast[0].pk).update(is_active=False)
    assert client.post(CORRECT, CORRECTION | {"login": "Ada"}).url == "/accounts/inactive/"
    assert address_of("Ada") == "ada@example.org"


def test_a_correction_cannot_take_another_members_address(client, cast, mailbox):
    confirmed(cast[0])
    sign_up(client, address="nai@example.org")
    client.post(CORRECT, CORRECTION | {"address": "ada@example.org"})
    link = link_in(delivered(mailbox)["ada@example.org"])
    assert "Another account has" in page(client.get(link)).text
    client.post(link)
    assert signed_in_as(client) is None


def test_a_wrong_link_verifies_nothing(client, db):
    assert "used or too old" in page(client.get("/accounts/confirm-email/wrong/")).text


def test_a_mails_link_stops_the_mail_with_no_sign_in_but_not_by_being_opened(cast):
    client, link = browser(enforce_csrf_checks=True), addresses.make_unsubscribe_link(cast[0])
    client.get(link)
    assert not User.objects.filter(wants_mail=False).exists()
    assert "The mail is stopped" in page(client.post(link)).text
    assert [*User.objects.filter(wants_mail=False)] == [cast[0]]


def test_that_link_cannot_be_bent_to_another_member(cast, client):
    bent = addresses.make_unsubscribe_link(cast[0]).replace(f"/{cast[0].pk}.", f"/{cast[1].pk}.")
    assert client.post(bent).status_code == 404
