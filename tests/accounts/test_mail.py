"""Account mail goes through the outbox, to a real SMTP server."""

from datetime import timedelta

import pytest

from games.notices.delivery import send_notices
from games.notices.models import AccountMail
from games.notices.retention import MAX_ACCOUNT_MAIL_AGE, prune_notices
from games.notices.retries import FIRST_WAIT, MAX_ATTEMPTS
from league.transfer.personal_data import delete_member
from tests.accounts.common import (
    change_address,
    confirm,
    confirmed,
    delivered,
    link_in,
    sign_up,
    signed_in_as,
)
from tests.league.views.browsing import browser, page
from tests.smtp import HANG


def by_sign_up(_ada):
    client = browser()
    return client.get(sign_up(client).url)


def by_reset(ada):
    return browser().post("/accounts/password/reset/", {"email": ada.email}, follow=True)


def by_new_address(ada):
    return change_address(browser(ada), "new@example.org")


def by_signing_up_twice(ada):
    client = browser()
    return client.get(sign_up(client, address=ada.email).url)


def by_reset_for_nobody(_ada):
    return browser().post("/accounts/password/reset/", {"email": "no@example.org"}, follow=True)


@pytest.fixture
def ada(cast):
    return confirmed(cast[0])


@pytest.mark.parametrize("ask", [by_sign_up, by_reset, by_new_address])
@pytest.mark.parametrize(
    ("answer", "is_retried"), [("421 Busy", True), (HANG, True), ("550 No such user", False)]
)
@pytest.mark.slow
def test_a_failing_mail_server_breaks_no_page_and_only_a_passing_fault_is_retried(
    ada, mailbox, settings, clock, caplog, ask, answer, is_retried
):
    timeout, mailbox.answers = settings.EMAIL_TIMEOUT, {"RCPT": answer}
    assert "on its way" in page(ask(ada)).text
    assert mailbox.tries == 0
    settings.EMAIL_TIMEOUT = 0.1 if answer == HANG else timeout
    assert delivered(mailbox) == {}
    assert "could not be sent" in caplog.text
    assert "example.org" not in caplog.text

    settings.EMAIL_TIMEOUT, mailbox.answers = timeout, {}
    clock.shift(FIRST_WAIT)
    assert len(delivered(mailbox)) == is_retried
    assert not AccountMail.objects.exists()


def test_a_link_that_comes_late_still_finishes_the_sign_up(client, mailbox, clock):
    mailbox.answers = {"MAIL": "421 Busy"}
    sign_up(client)
    send_notices()
    mailbox.answers = {}
    clock.shift(FIRST_WAIT)
    confirm(client, delivered(mailbox)["nia@example.org"])
    assert signed_in_as(client) == "Nia"


@pytest.mark.parametrize(
    ("ask", "subject", "greeting"),
    [
        (by_sign_up, "Confirm your address", "Hello Nia,"),
        (by_new_address, "Confirm your address", "Hello Ada,"),
        (by_reset, "Set a new password", "Hello Ada,"),
        (by_signing_up_twice, "You have an account already", "Hello,"),
        (by_reset_for_nobody, "No account has this address", "Hello,"),
    ],
)
def test_each_mail_is_in_the_sites_words_with_a_link_to_its_own_address(
    ada, mailbox, settings, ask, subject, greeting
):
    settings.SITE_URL = "https://cards.example.org"
    ask(ada)
    [letter] = delivered(mailbox).values()
    assert letter["Subject"] == f"[Bluffhouse] {subject}"
    assert letter.get_content().startswith(greeting)
    assert link_in(letter).startswith("https://cards.example.org/accounts/")
    assert "testserver" not in letter.get_content()


def test_a_name_stays_text(client, mailbox):
    sign_up(client, "O'Neil <b>& {{ a }} %s")
    assert "Hello O'Neil <b>& {{ a }} %s," in delivered(mailbox)["nia@example.org"].get_content()


def test_a_mail_that_is_given_up_is_not_kept(ada, mailbox, clock):
    mailbox.answers = {"RCPT": "450 Later"}
    by_reset(ada)
    while mail := AccountMail.objects.first():
        clock.move_to(mail.due_at)
        send_notices()
    assert mailbox.tries == MAX_ATTEMPTS


def test_nor_is_one_whose_sender_died_on_the_last_try(ada, mailbox, clock):
    by_reset(ada)
    AccountMail.objects.update(due_at=None)
    clock.shift(MAX_ACCOUNT_MAIL_AGE + timedelta(seconds=1))
    prune_notices()
    assert not AccountMail.objects.exists()


def test_a_deleted_accounts_mail_is_not_sent(ada, mailbox):
    by_reset(ada)
    delete_member(ada)
    assert delivered(mailbox) == {}


def test_a_silent_server_is_waited_for_once_a_round(ada, mailbox, settings):
    settings.EMAIL_TIMEOUT, mailbox.answers = 0.1, {"RCPT": HANG}
    by_reset(ada)
    by_sign_up(ada)
    send_notices()
    assert [mail.attempts for mail in AccountMail.objects.order_by("pk")] == [1, 0]
