from tests.accounts.common import link_in, sign_in, signed_in_as
from tests.conftest import PASSWORD
from tests.league.pages.browsing import browser, page

NEW = {"password1": "queen of clubs", "password2": "queen of clubs"}


def test_a_mailed_link_resets_a_password_once_and_signs_other_browsers_out(cast, mailoutbox):
    client, elsewhere = browser(), browser(cast[0])
    client.post("/accounts/password/reset/", {"email": "ADA@example.org"})
    link = link_in(mailoutbox[0])
    client.post(client.get(link).url, NEW)
    assert signed_in_as(elsewhere) is None
    assert "link was invalid" in page(browser().get(link, follow=True)).text
    assert "not correct" in page(sign_in(client, "Ada")).text
    sign_in(client, "Ada", NEW["password1"])
    assert signed_in_as(client) == "Ada"


def test_a_reset_does_not_tell_who_has_an_account(client, cast):
    known, unknown = (
        client.post("/accounts/password/reset/", {"email": f"{name}@example.org"}).url
        for name in ("ada", "nobody")
    )
    assert known == unknown


def test_a_reset_ends_a_lock_out(client, cast, mailoutbox):
    for _guess in range(5):
        sign_in(client, "ada@example.org", "a guess")
    client.post("/accounts/password/reset/", {"email": "ada@example.org"})
    client.post(client.get(link_in(mailoutbox[0])).url, NEW)
    sign_in(client, "ada@example.org", NEW["password1"])
    assert signed_in_as(client) == "Ada"


def test_changing_a_password_takes_the_old_one(cast):
    client = browser(cast[0])
    for old, changes in (("a guess", False), (PASSWORD, True)):
        client.post("/accounts/password/change/", NEW | {"oldpassword": old})
        cast[0].refresh_from_db()
        assert cast[0].check_password(NEW["password1"]) == changes


def test_a_site_that_sends_no_mail_promises_none(client, settings):
    shown = page(client.get("/accounts/password/reset/"))
    assert "dealers for a recovery link" in shown.text
    assert not shown.all("input", name="email")
    settings.SENDS_MAIL = True
    assert page(client.get("/accounts/password/reset/")).all("input", name="email")
