"""Through a real SMTP server."""

from urllib.parse import urlsplit

import pytest
from allauth.account.models import EmailAddress
from django.core.mail import EmailMessage
from django.urls import resolve

from accounts import addresses
from games.notices import digest, outbox
from games.notices.delivery import send_notices
from games.notices.models import Channel, Kind, Notice
from games.notices.retries import FIRST_WAIT, MAX_ATTEMPTS
from tests.dealing import deal
from tests.games.tables.common import HOUR, SECOND
from tests.smtp import mail_server


@pytest.fixture
def mailbox(settings):
    with mail_server(settings) as box:
        yield box


@pytest.fixture
def table(cast):
    return deal(cast[:3])


def test_the_mail_server_gets_one_letter_for_each_player(table, mailbox):
    send_notices()
    send_notices()
    assert mailbox.reached == ["ada@example.org", "ben@example.org", "cleo@example.org"]
    _to, letter = mailbox.letters[0]
    name = f"Double Bluff {table.table.nickname}"
    assert letter["Subject"] == f"[Bluffhouse] {name}: the cards are dealt"
    assert letter["Auto-Submitted"] == "auto-generated"


def test_the_unsubscribe_header_is_a_link_for_its_reader(cast, table, mailbox):
    send_notices()
    [letter] = [letter for to, letter in mailbox.letters if to == [cast[0].email]]
    link = dict(letter.raw_items())["List-Unsubscribe"].strip()
    assert (link[0], link[-1]) == ("<", ">")
    [code] = resolve(urlsplit(link[1:-1]).path).kwargs.values()
    assert addresses.find_subscriber(code) == cast[0]


@pytest.mark.parametrize("name", ['Zoë "Z", <b>&', "x\r\nBcc: root", "=?utf-8?q?=0A?= {{ a }} %s"])
def test_a_name_stays_text_and_reaches_no_header(cast, table, mailbox, name):
    cast[0].username = name
    cast[0].save()
    send_notices()
    [letter] = [letter for to, letter in mailbox.letters if to == [cast[0].email]]
    assert f"Hello {cast[0].username}," in letter.get_content()
    assert (letter["To"], letter["Bcc"], len(mailbox.reached)) == (cast[0].email, None, 3)
    assert cast[0].username not in " ".join(letter.values())


def test_a_refused_letter_is_not_marked_sent_holds_up_no_other_and_is_tried_again(
    cast, table, mailbox, clock, caplog
):
    mailbox.refuses = {cast[0].email}
    send_notices()
    assert mailbox.reached == [cast[1].email, cast[2].email]
    assert [(notice.user, notice.sent_at) for notice in outbox.list_unsent()] == [(cast[0], None)]
    assert "could not be sent" in caplog.text
    assert cast[0].email not in caplog.text

    mailbox.refuses = set()
    clock.shift(FIRST_WAIT - SECOND)
    send_notices()
    assert len(mailbox.reached) == 2
    clock.shift(SECOND)
    send_notices()
    assert mailbox.reached == [player.email for player in cast[:3]]
    assert not Notice.objects.filter(sent_at=None)


def test_the_waits_double_until_a_notice_is_given_up(cast, table, mailbox, clock):
    table.claim(0, 1, 2)
    mailbox.refuses = {cast[0].email}
    send_notices()
    dues = []
    while due := Notice.objects.get(user=cast[0]).due_at:
        dues.append(due - table.table.dealt_at)
        clock.move_to(due)
        send_notices()
    assert dues == [FIRST_WAIT * (2**failures - 1) for failures in range(1, MAX_ATTEMPTS)]
    assert Notice.objects.get(user=cast[0]).sent_at is None


@pytest.mark.parametrize(
    ("command", "answer", "is_retried"),
    [
        ("RCPT", "550 No such user", False),
        ("DATA", "554 Looks like spam", False),
        ("RCPT", "450 Greylisted", True),
        ("MAIL", "530 Authentication required", True),
    ],
)
def test_a_letter_refused_for_good_is_not_tried_again(
    table, mailbox, clock, command, answer, is_retried
):
    mailbox.answers = {command: answer}
    send_notices()
    assert (mailbox.tries, Notice.objects.exclude(sent_at=None).count()) == (3, 0)
    clock.shift(FIRST_WAIT)
    send_notices()
    assert (mailbox.tries, outbox.list_unsent().exists()) == (6 if is_retried else 3, is_retried)


def test_a_sender_that_dies_before_the_server_answers_loses_nothing(
    table, mailbox, clock, monkeypatch
):
    def die(_letter):
        raise SystemExit

    with monkeypatch.context() as patch:
        patch.setattr(EmailMessage, "send", die)
        with pytest.raises(SystemExit):
            send_notices()
    assert not Notice.objects.exclude(sent_at=None)
    clock.shift(FIRST_WAIT)
    send_notices()
    assert len(mailbox.reached) == 3


def test_a_second_sender_leaves_a_letter_that_is_on_its_way(table, mailbox, monkeypatch):
    send = EmailMessage.send

    def send_slowly(letter):
        monkeypatch.setattr(EmailMessage, "send", send)
        send_notices()
        send(letter)

    monkeypatch.setattr(EmailMessage, "send", send_slowly)
    send_notices()
    assert len(mailbox.reached) == 3


def test_one_click_on_the_header_stops_the_mail(cast, table, mailbox, client, clock):
    send_notices()
    [letter] = [letter for to, letter in mailbox.letters if to == [cast[0].email]]
    link = dict(letter.raw_items())["List-Unsubscribe"].strip()[1:-1]
    client.handler.enforce_csrf_checks = True
    assert client.post(urlsplit(link).path, {"List-Unsubscribe": "One-Click"}).status_code == 200
    mailbox.letters.clear()
    table.expire(clock)
    send_notices()
    assert mailbox.reached == [cast[1].email, cast[2].email]


def test_real_mail_goes_only_to_a_confirmed_address(cast, table, mailbox, settings):
    settings.SENDS_MAIL = True
    EmailAddress.objects.create(user=cast[0], email=cast[0].email, verified=True)
    EmailAddress.objects.create(user=cast[1], email=cast[1].email, verified=False)
    EmailAddress.objects.create(user=cast[2], email="old@example.org", verified=True)
    send_notices()
    assert mailbox.reached == [cast[0].email]


@pytest.mark.parametrize("wanted", [[*Kind], [Kind.MOVE, Kind.REMINDER]])
@pytest.mark.slow
def test_while_mail_fails_neither_the_count_nor_the_log_tells_who_has_moved(
    cast, mailbox, clock, caplog, wanted
):
    mailbox.refuses = {player.email for player in cast}
    for player in cast:
        digest.set_wanted_kinds(player, Channel.MAIL, wanted)

    def seen_by_a_dealer(movers):
        Notice.objects.all().delete()
        caplog.clear()
        table, counts = deal(cast[:3]), []
        for wait in (SECOND, FIRST_WAIT, 40 * HOUR):
            clock.shift(wait)
            send_notices()
            counts.append(outbox.list_unsent().count())
            table.claim(*movers)
        assert Notice.objects.filter(kind=Kind.REMINDER).count() == 3 - len(movers)
        table.claim(0, 1, 2)
        return counts, caplog.messages

    assert seen_by_a_dealer([]) == seen_by_a_dealer([0, 2])


def test_a_silent_mail_server_is_waited_for_once_a_round(table, monkeypatch):
    waits = []

    def hang(letter):
        waits.append(letter.to)
        raise TimeoutError

    monkeypatch.setattr(EmailMessage, "send", hang)
    for rounds in (1, 2, 3):
        send_notices()
        assert len(waits) == rounds
