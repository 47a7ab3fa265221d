"""Each topic, as a member who has chosen it alone gets it by mail."""

from datetime import timedelta

import pytest

from games.engine.phrases import Gambler, phrase
from games.notices import digest, feed, outbox, retention
from games.notices.models import Channel, Device, Feed, Kind, Mute, Notice, Push
from games.tables.timing import pauses
from league.transfer.personal_data import delete_member
from tests.dealing import LIARS_CLUE, deal, won_by
from tests.games.notices.common import about_to_lose_a_claim, browser_of, each, headlines, post
from tests.games.tables.common import HOUR, log

pytestmark = pytest.mark.slow


def want_only(members, *kinds):
    for member in members:
        digest.set_wanted_kinds(member, Channel.MAIL, kinds)


def test_your_move_goes_only_to_whoever_has_one(cast):
    want_only(cast, Kind.MOVE)
    table = deal(cast[:4], LIARS_CLUE)
    assert headlines() == each(table.players[:1], "your move")
    table.ask(0)
    [letter] = post().values()
    assert letter.to == [table.players[1].email]
    assert log(table, "answer")[0] in letter.body
    assert post() == {}


def test_a_your_move_that_went_stale_in_the_outbox_is_dropped(cast):
    want_only(cast, Kind.MOVE)
    table = deal(cast[:3])
    outbox.prompt_players()
    table.claim(0, 2)
    assert post().keys() == {table.players[1].email}


def test_each_answer_is_told_even_two_in_one_instant(cast):
    want_only(cast, Kind.ANSWER)
    table = deal(cast[:4], LIARS_CLUE)
    assert post() == {}
    for seat in (0, 1):
        table.ask(seat)
        letters = post().values()
        assert [log(table, "answer")[seat] in letter.body for letter in letters] == [True] * 4


def test_an_event_that_opens_no_phase_is_told(cast):
    table = deal(cast[:4], LIARS_CLUE)
    post()
    table.guess(2, right=False)
    assert table.key == "turn-1"
    assert ["guessed wrong" in letter.body for letter in post().values()] == [True] * 4


def test_the_reveal_is_told_when_the_calls_close(cast, clock):
    want_only(cast, Kind.REVEAL)
    table = deal(cast[:3])
    table.claim(0, 1, 2)
    table.expire(clock)
    assert post() == {}
    table.expire(clock)
    assert [log(table, "truths")[0] in letter.body for letter in post().values()] == [True] * 3


def test_a_voided_claim_is_told_to_its_maker_and_counted_for_nobody(cast, clock):
    want_only(cast, Kind.UPSET)
    table, seat = about_to_lose_a_claim(cast)
    assert post() == {}
    table.expire(clock)
    assert [*outbox.list_unsent().values_list("kind", flat=True)] == [Kind.PHASE] * 5
    [letter] = (each for each in post().values() if "is void" in each.body)
    assert letter.to == [table.players[seat].email]
    assert letter.subject.endswith("check your move")
    assert "so your claim is void" in letter.body


def test_a_flipped_claim_is_told(cast, clock):
    want_only(cast, Kind.UPSET)
    table, seat = about_to_lose_a_claim(cast)
    second = table.view(seat).hand[-2]
    table.move(seat, {"type": "claim", "card": second, "kind": "highest", "position": 2})
    table.expire(clock)
    letter = post()[table.players[seat].email]
    assert "The exchange has made your claim a lie." in letter.body


def test_a_deadline_that_a_pause_has_put_off_for_days_is_reminded_of_again(cast, clock):
    want_only(cast, Kind.REMINDER)
    table = deal(cast[:3])
    clock.shift(36 * HOUR)
    for pause, reminders in ((0, 3), (1, 0), (48, 3)):
        pauses.pause_table(table.id)
        clock.shift(pause * HOUR)
        pauses.resume_table(table.id)
        assert len(post()) == reminders


def test_league_news_names_a_member_and_shares_a_mail_with_a_table(cast):
    table = deal(cast[:3])
    sentence = phrase("{player} takes the title.", player=Gambler(number=cast[4].gambler_number))
    outbox.notify(cast[:1], "title", sentence, "/standings/")
    body = post()[cast[0].email].body
    assert "Eve Lyn takes the title." in body
    assert table.url in body


def test_old_notices_are_pruned_unless_their_game_is_in_play(cast, clock):
    won_by(cast[0], cast[:4])
    outbox.notify(cast, "old", phrase("Old news."), "/")
    playing = deal(cast[:3])
    clock.shift(retention.KEPT_FOR)
    kept = Notice.objects.count()
    retention.prune_notices()
    assert Notice.objects.count() == kept
    clock.shift(timedelta(seconds=1))
    post()
    assert {notice.table_id for notice in Notice.objects.all()} == {playing.id}


@pytest.mark.parametrize("model", [Notice, Mute, Device, Feed])
def test_deleting_an_account_forgets_its_own_rows_alone(cast, service, model):
    for member in cast[:2]:
        browser_of(member, service, member.username)
        want_only([member], Kind.DEAL)
        feed.renew_feed(member)
    deal(cast[:2] + cast[4:])
    post()
    delete_member(cast[0])
    post()
    assert not model.objects.filter(user=cast[0])
    assert model.objects.filter(user=cast[1])
    assert {push.device.user for push in Push.objects.all()} == {cast[1]}
