from accounts import subscription
from accounts.models import User
from tests.accounts.common import link_in, sign_up
from tests.league.pages.browsing import browser, page


def test_a_new_address_is_used_only_once_it_is_verified(client, db, mailoutbox):
    sign_up(client)
    client.post(link_in(mailoutbox[0]))
    client.post("/accounts/email/", {"action_add": "", "email": "new@example.org"})
    [letter] = [letter for letter in mailoutbox if letter.to == ["new@example.org"]]
    assert User.objects.get().email == "nia@example.org"
    client.post(link_in(letter))
    assert User.objects.get().email == "new@example.org"


def test_a_mistyped_address_can_be_mended(client, db, mailoutbox):
    sign_up(client, address="nai@example.org")
    client.post("/accounts/email/", {"action_add": "", "email": "nia@example.org"})
    client.post(link_in(mailoutbox[-1]))
    assert User.objects.get().email == "nia@example.org"


def test_a_wrong_link_verifies_nothing(client, db):
    assert "expired or is invalid" in page(client.get("/accounts/confirm-email/wrong/")).text


def test_a_mails_link_stops_the_mail_with_no_sign_in_but_not_by_being_opened(cast):
    client, link = browser(enforce_csrf_checks=True), subscription.link_for(cast[0])
    client.get(link)
    assert not User.objects.filter(wants_mail=False).exists()
    assert "The mail is stopped" in page(client.post(link)).text
    assert [*User.objects.filter(wants_mail=False)] == [cast[0]]


def test_that_link_cannot_be_bent_to_another_member(cast, client):
    bent = subscription.link_for(cast[0]).replace(f"/{cast[0].pk}.", f"/{cast[1].pk}.")
    assert client.post(bent).status_code == 404
