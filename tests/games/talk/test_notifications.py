import json
from datetime import timedelta

import pytest

from games.notices import digest, inbox, outbox
from games.notices.models import TALK, Channel, Kind, Notice
from games.notices.push.delivery import build_payload
from games.talk import notifications, posts, unread
from tests.conftest import member
from tests.dealing import deal
from tests.games.notices.common import post as send_mail


def told(kind=Kind.MENTION):
    return sorted(Notice.objects.filter(kind=kind).values_list("user__username", flat=True))


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("@ben, @CLEO's lying", ["Ben", "Cleo"]),
        ("(@eve  lyn)", ["Eve Lyn"]),
        ("@Eve lyndon @Benny @ Ben @Ada", ["Eve"]),
        ("ada@ben.org https://example.org/@ben", []),
        ("@Olga come and watch, @李明你好", ["Olga", "李明"]),
    ],
)
def test_a_name_after_an_at_sign_is_told(cast, outsider, text, names):
    member("李明")
    table = deal([*cast[:3], cast[4], member("Eve")])
    posts.post_talk(cast[0], table.id, text)
    assert told() == names


def test_nobody_is_told_of_a_post_that_they_cannot_read(cast, outsider, hosted):
    private = deal(cast[:3], private=True)
    posts.post_talk(cast[0], private.id, "@Olga @Dev")
    posts.post_to_diary(cast[0], private.id, "@Ben @Olga")
    hosted.say(0, "private-0-1", f"@{hosted.players[2].username} @Olga")
    assert told() == []


def test_a_post_names_only_so_many(cast, monkeypatch):
    monkeypatch.setattr(notifications, "MAX_MENTIONS", 2)
    posts.post_talk(cast[0], deal(cast[:4]).id, "@Ben @Cleo @Dev")
    assert told() == ["Ben", "Cleo"]


def test_a_room_is_told_of_once_until_it_is_read_or_has_been_quiet(hosted, host, clock):
    reader = hosted.players[1]
    notices = Notice.objects.filter(user=reader, kind=Kind.ROOM)
    hosted.say(0, "private-0-1")
    first = notices.get().created_at
    clock.shift(timedelta(minutes=1))
    hosted.say(0, "private-0-1")
    assert notices.get().created_at == first
    assert told(Kind.ROOM) == sorted([reader.username, host.username])
    clock.shift(outbox.QUIET_PERIOD)
    hosted.say(0, "private-0-1")
    assert notices.get().created_at > first
    unread.mark_read(reader.pk, hosted.id, "private-0-1", 3)
    assert not notices.exists()


def test_mail_and_a_lock_screen_give_neither_the_post_nor_its_room_nor_its_author(hosted, host):
    team, (author, reader, *_others) = hosted.form_team(0, 1), hosted.players
    send_mail()
    Notice.objects.all().delete()
    hosted.say(0, team, "We eat the seer")
    assert outbox.list_unsent().count() == 0
    notices = [*Notice.objects.filter(user=reader, kind__in=TALK)]
    push = json.loads(build_payload(digest.build_digest(reader, Channel.PUSH, notices)))
    assert push["title"].endswith(": a post for you")
    assert (push["body"], push["path"]) == ("", f"{hosted.url}?room={team}#talk")
    letters = send_mail()
    assert {reader.email, host.email} <= letters.keys()
    for letter in (letters[reader.email], letters[host.email]):
        assert "Someone has written to you" in letter.body
        assert not any(word in letter.body for word in ("seer", "no longer"))
    [item] = inbox.read_items(reader, [*inbox.list_moments(reader)])
    assert author.username in item.sentences[0]
    assert item.sentences[0].endswith("wrote in the room “Wolves”.")
    assert item.path == push["path"]
