import pytest

from games.clock.sweep import sweep
from games.engine.phrases import phrase
from games.notices import outbox
from games.notices.models import Kind, Notice
from games.tables import news, revisions
from games.tables.actions import substitution
from games.tables.timing import pauses
from tests.dealing import LIARS_CLUE, deal, won_by
from tests.games.notices.common import each, headlines, post
from tests.games.tables.common import HOUR, MINUTE, log, uninstalled


@pytest.fixture
def table(cast):
    table = deal(cast[:3])
    post()
    return table


def test_each_player_is_told_of_the_deal_once(cast):
    deal(cast[:3])
    assert headlines() == each(cast[:3], "the cards are dealt")
    assert post() == {}


def test_a_letter_gives_the_task_the_link_and_the_deadline_in_the_readers_zone(cast):
    cast[0].time_zone = "Asia/Tokyo"
    cast[0].save()
    table = deal(cast[:3])
    body = post()[cast[0].email].body
    assert "Make your claim, by Wed 6 Mar, 21:00 JST." in body
    assert f"http://127.0.0.1:8000{table.url}" in body


def test_a_new_phase_tells_each_player_whether_it_is_their_move(cast):
    table = deal(cast[:4], LIARS_CLUE)
    post()
    table.ask(0)
    assert headlines() == each(cast[:4], "an answer") | each([table.players[1]], "your move")


def test_a_secret_move_tells_nobody(table):
    table.claim(0)
    assert post() == {}


def test_a_letter_holds_only_the_events_that_its_reader_may_know(cast):
    table = deal(cast[:4], LIARS_CLUE)
    table.guess(2, right=False)
    [secret] = log(table, "own-guess", seat=2)
    assert [to for to, letter in post().items() if secret in letter.body] == [
        table.players[2].email
    ]


def test_several_notices_become_one_mail(cast, clock):
    first, second = deal(cast[:3]), deal(cast[:4], LIARS_CLUE)
    second.ask(0)
    letter = post()[cast[0].email]
    assert letter.subject == "[Bluffhouse] News from 2 tables"
    assert (letter.body.count(first.url), letter.body.count(second.url)) == (1, 1)
    assert log(second)[-1] in letter.body
    assert not Notice.objects.filter(sent_at=None)


def test_a_player_whose_tab_polls_all_night_still_gets_the_mail_when_bluff_opens(table, clock):
    table.claim(0, 1, 2)
    for _look in range(12):
        clock.shift(4 * HOUR)
        sweep()
        sight = table.sight(0)
        news.record_visit(sight, sight.events())
        assert revisions.is_current(table.id, revisions.make_token(sight))
    assert table.key == "1-bluff"
    assert headlines() == each(table.players, "your move")


@pytest.mark.slow
def test_a_hundred_sweeps_send_one_reminder_to_the_player_with_something_left(table, clock):
    table.claim(0, 2)
    clock.shift(33 * HOUR)
    sent = []
    for _sweep in range(100):
        clock.shift(8 * MINUTE)
        sweep()
        sent += headlines().items()
    assert sent == [(table.players[1].email, "a deadline is near")]


def test_each_phase_has_a_reminder_of_its_own(table, clock):
    table.claim(0, 1)
    for _phase in range(2):
        clock.move_to(table.table.deadline - HOUR)
        assert headlines()[table.players[2].email] == "a deadline is near"
        table.expire(clock)
        post()


@pytest.mark.parametrize("since", ["moved", "overdue", "closed", "paused"])
def test_a_reminder_that_went_stale_in_the_outbox_is_dropped(table, clock, since):
    table.claim(1, 2)
    clock.shift(47 * HOUR)
    outbox.remind_players()
    reminder = Notice.objects.get(kind=Kind.REMINDER)
    {
        "moved": lambda: table.claim(0),
        "overdue": lambda: clock.shift(HOUR),
        "closed": lambda: table.expire(clock),
        "paused": lambda: pauses.pause_table(table.id),
    }[since]()
    assert "a deadline is near" not in headlines().values()
    reminder.refresh_from_db()
    assert reminder.due_at is None


def test_the_count_of_unsent_notices_does_not_tell_who_has_not_moved(table, clock):
    clock.shift(47 * HOUR)
    outbox.remind_players()
    assert outbox.list_unsent().count() == 0
    table.expire(clock)
    assert outbox.list_unsent().count() == 3


def test_a_live_table_mails_only_its_deal_and_its_result(cast, clock):
    table = deal(cast[:4], LIARS_CLUE, pace="live")
    assert headlines() == each(cast[:4], "the cards are dealt")
    table.ask(0)
    assert post() == {}
    table.guess(1)
    assert headlines() == each(cast[:4], "the result")


def test_a_pause_and_a_resumption_are_each_told(table):
    pauses.pause_table(table.id)
    assert headlines() == each(table.players, "paused")
    pauses.resume_table(table.id)
    assert headlines() == each(table.players, "your move")


def test_one_who_has_lost_their_seat_hears_of_that_and_no_more(cast, outsider, clock):
    table = deal(cast[:3])
    substitution.replace_player(table.id, cast[0], outsider)
    letters = post()
    assert letters.keys() == {player.email for player in (outsider, *cast[:3])}
    assert "fingerprint" not in letters[cast[0].email].body
    table.expire(clock)
    assert cast[0].email not in post()


@pytest.mark.parametrize("change", [{"wants_mail": False}, {"is_active": False}, {"email": ""}])
def test_a_member_who_cannot_or_will_not_have_mail_gets_none(cast, change):
    deal(cast[:3])
    vars(cast[0]).update(change)
    cast[0].save()
    assert post().keys() == {cast[1].email, cast[2].email}
    dropped = Notice.objects.get(user=cast[0], kind=Kind.DEAL)
    assert (dropped.due_at, dropped.sent_at) == (None, None)


def test_a_result_is_mailed_without_its_plugin(cast):
    won_by(cast[0], cast[:4])
    with uninstalled(LIARS_CLUE):
        assert headlines() == each(cast[:4], "the result")


def test_league_news_is_mailed_once_for_each_key(cast):
    for _twice in range(2):
        outbox.notify(cast[:1], "night-1", phrase("The roll call is open."), "/nights/")
    [letter] = post().values()
    assert letter.subject == "[Bluffhouse] News from the league"
    assert letter.body.count("The roll call is open.\nhttp://127.0.0.1:8000/nights/") == 1
