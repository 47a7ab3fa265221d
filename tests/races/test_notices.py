from datetime import timedelta

import pytest
from django.core import mail

from games.notices import delivery, outbox, retries
from tests.dealing import deal
from tests.races.racing import before_calling, race

EVERYONE = ["ada@example.org", "ben@example.org", "cleo@example.org"]
MID_SEND = before_calling(mail.EmailMessage, "send")


@pytest.fixture(autouse=True)
def a_notice_for_each_player(committed, cast):
    deal(cast[:3])
    outbox.prompt_players()


def send():
    delivery.send_notices()
    return [address for letter in mail.outbox for address in letter.to]


def mailed_by_two_senders(**how):
    finish = race(send, send, **how)
    return sorted(finish.first + finish.second)


def test_two_senders_mail_each_player_once():
    assert mailed_by_two_senders() == EVERYONE


def test_without_the_lock_a_player_is_mailed_twice():
    assert len(mailed_by_two_senders(locks=False)) == 4


def test_a_mail_that_is_on_its_way_is_not_sent_again():
    assert mailed_by_two_senders(stop=MID_SEND) == EVERYONE


def test_without_the_lease_it_is(monkeypatch):
    monkeypatch.setattr(retries, "FIRST_WAIT", timedelta())
    assert len(mailed_by_two_senders(stop=MID_SEND)) == 4
