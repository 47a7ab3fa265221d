"""Against a server on the loopback that stands for Discord and for Slack."""

import html
import json
from contextlib import suppress

import pytest
from django.core import mail
from markdown_it import MarkdownIt

from games.engine.phrases import Gambler, phrase
from games.exceptions import RateLimited
from games.notices.delivery import send_notices
from games.notices.models import Bulletin, Notice, Webhook
from games.notices.retries import FIRST_WAIT
from games.notices.webhook import bulletins, delivery, services
from games.tables.actions import resignation, seating, voiding
from games.tables.locks import lock_table
from games.tables.rendering.sentences import refer_to
from games.tables.timing import pauses, proposals
from games.talk import posts
from league.nights import scheduling
from league.standings import seasons
from tests.conftest import START
from tests.dealing import LIARS_CLUE, deal, open_table
from tests.games.notices.conftest import HANG_UP
from tests.games.tables.common import HOUR, SECOND, log
from tests.league.nights.common import schedule, tick
from tests.league.standings.common import march

pytestmark = pytest.mark.slow

DISCORD, SLACK = "/api/webhooks/1/token", "/services/T0/B0/token"
AWKWARD = [
    "@everyone <@1> <@&2> <#3> <!channel>",
    "[win](https://example.org) <https://example.org|win> discord.gg/x",
    "**a** _b_ ~~c~~ `d` ||e|| \\ &",
    "# a\n> b",
    "- a",
    "1. a",
]


@pytest.fixture
def discord(db, service):
    services.connect_webhook(service.url + DISCORD)
    return service


def bodies(service):
    return [json.loads(call.body) for call in service.calls]


def lines(service):
    """As a reader of the Discord channel sees them, without the headings."""
    contents = [body["content"].replace("\\", "") for body in bodies(service)]
    return [line for content in contents for line in content.splitlines()[1:]]


def drain(clock):
    while Bulletin.objects.filter(is_waiting=True).exists():
        delivery.post_due()
        clock.shift(SECOND)


def announce(*texts):
    for text in texts:
        bulletins.announce("", phrase("{said}", said=text), "/nights/")


def test_the_channel_gets_what_a_visitor_sees_in_order_and_nothing_else(cast, discord, clock):
    table = deal(cast[:4], LIARS_CLUE)
    table.ask(0)
    table.guess(2, right=False)
    posts.post_talk(cast[0], table.id, "Table talk.")
    pauses.pause_table(table.id)
    send_notices()
    a, b, c, d = (player.username for player in table.players)
    dealt, *later = log(table)
    assert lines(discord) == [dealt, f"At the table: {a}, {b}, {c} and {d}.", *later]
    assert len(log(table, seat=2)) > len(log(table))
    [call], [body] = discord.calls, bodies(discord)
    assert call.path == "/api/v10/webhooks/1/token?wait=true"
    heading = f"**Liar's Clue {table.table.nickname}** <http://127.0.0.1:8000{table.url}>"
    assert body["content"].startswith(heading)
    assert (body["allowed_mentions"], body["flags"]) == ({"parse": []}, 4)


@pytest.mark.parametrize("version", ["", "/v6", "/v10"])
def test_discord_is_asked_in_the_version_that_counts_in_seconds(db, service, version):
    services.connect_webhook(f"{service.url}/api{version}/webhooks/1/token?thread_id=7")
    delivery.post_test()
    assert service.calls[0].path == "/api/v10/webhooks/1/token?thread_id=7&wait=true"


def test_resigning_and_staying_over_and_over_is_posted_once(cast, discord, clock):
    table = deal(cast[:3])
    drain(clock)
    discord.calls.clear()
    for _time in range(30):
        with suppress(RateLimited):
            resignation.resign_seat(cast[0], table.id)
            resignation.withdraw_resignation(cast[0], table.id)
        drain(clock)
    resignation.resign_seat(cast[1], table.id)
    clock.shift(24 * HOUR)
    resignation.resign_seat(cast[0], table.id)
    drain(clock)
    said = [" ".join(line.split()[:2]) for line in lines(discord)]
    assert said == ["Ada resigns,", "Ada takes", "Ben resigns,", "Ada resigns,"]


def test_proposing_and_calling_off_over_and_over_is_posted_once(cast, discord, clock):
    table = deal(cast[:3])
    drain(clock)
    discord.calls.clear()
    for _time in range(4):
        proposals.agree_to_pause(cast[0], table.id, 2)
        proposals.decline_proposal(cast[0], table.id)
        drain(clock)
    assert len(lines(discord)) == 2


def test_a_table_that_was_never_dealt_is_not_posted(cast, discord):
    seating.cancel_table(cast[0], open_table(cast[0]).id)
    assert not Bulletin.objects.exists()


def test_a_private_table_is_never_posted(cast, discord):
    deal(cast[:4], LIARS_CLUE, private=True).guess(0)
    send_notices()
    assert (discord.calls, Bulletin.objects.count()) == ([], 0)


def test_nothing_is_queued_without_a_webhook(cast):
    deal(cast[:3])
    announce("News.")
    assert not Bulletin.objects.exists()


def test_league_news_is_posted_once_for_each_key_and_names_members(cast, discord, clock):
    sentence = phrase("{player} takes the title.", player=Gambler(number=cast[1].gambler_number))
    for _twice in range(2):
        bulletins.announce("title", sentence, "/standings/")
        drain(clock)
    assert lines(discord) == ["Ben takes the title."]


def test_a_roll_call_a_night_called_off_and_a_seasons_end_are_posted(dealer, discord, clock):
    season, night = march(), schedule(dealer)
    tick(clock, night.calls_at)
    scheduling.cancel_night(dealer, night.pk)
    seasons.close_season(dealer, season, early=True)
    drain(clock)
    starts = ["The roll call is open", "There will be no games", "The season March is over"]
    assert [
        line[: len(start)] for line, start in zip(lines(discord), starts, strict=True)
    ] == starts


def test_a_dealer_with_no_seat_is_named(cast, dealer, discord):
    with lock_table(deal(cast[:3]).id) as locked:
        voiding.void_game(locked, phrase("{dealer} voided the game.", dealer=refer_to(dealer)))
    send_notices()
    assert lines(discord)[-1] == "Dot voided the game."
    assert {letter.subject.rpartition(": ")[2] for letter in mail.outbox} == {"the game is void"}


@pytest.mark.parametrize("text", AWKWARD)
def test_text_stays_text_in_discord(text):
    [line] = services.Discord().fitting([text])
    shown = MarkdownIt().enable("strikethrough").render(line)
    assert shown == f"<p>{html.escape(' '.join(text.split()))}</p>\n"
    assert not any(live in line for live in ("<@", "<#", "://", ".gg/", "||"))


def test_text_stays_text_in_slack(cast, service):
    services.connect_webhook(service.url + SLACK)
    cast[0].username = "<!channel> *a* &"
    cast[0].save()
    table = deal(cast[:3])
    send_notices()
    [body] = bodies(service)
    heading, text = (block["text"] for block in body["blocks"])
    name = f"Double Bluff {table.table.nickname}"
    assert (body["text"], service.calls[0].path) == (name, SLACK)
    assert heading["text"] == f"*<http://127.0.0.1:8000{table.url}|{name}>*"
    assert (text["type"], text["emoji"]) == ("plain_text", False)
    assert "&lt;!channel&gt; *a* &amp;" in text["text"]


@pytest.mark.parametrize(("path", "most"), [(DISCORD, 2000), (SLACK, 3000)])
def test_long_news_is_split_between_lines_and_an_endless_line_is_cut(
    cast, service, clock, path, most
):
    table = deal(cast[:3]).table
    services.connect_webhook(service.url + path)
    texts = [*(f"line{n} " + "🦊<" * 150 for n in range(8)), "line8 " + "🦊<" * 9000]
    for text in texts:
        Bulletin.objects.create(at=table.dealt_at, table=table, sentence=phrase(text).as_json())
    drain(clock)
    sent = [body.get("content") or body["blocks"][1]["text"]["text"] for body in bodies(service)]
    assert max(len(text.encode("utf-16-le")) // 2 for text in sent) <= most
    starts = [word for text in sent for word in text.split() if word.startswith("line")]
    assert starts == [f"line{n}" for n in range(9)]
    assert [text.endswith("…") for text in sent] == [False] * (len(sent) - 1) + [True]


@pytest.mark.parametrize(
    ("status", "headers", "wait", "expected"),
    [
        (200, {}, SECOND, "AB"),
        (200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "4.5"}, 4.5 * SECOND, "AB"),
        (429, {"Retry-After": "65"}, 65 * SECOND, "AAB"),
        (502, {}, FIRST_WAIT, "AAB"),
        (HANG_UP, {}, FIRST_WAIT, "AAB"),
        (400, {}, SECOND, "AB"),
    ],
)
def test_the_next_post_waits_as_long_as_the_answer_calls_for_and_keeps_the_order(
    discord, clock, status, headers, wait, expected
):
    announce("A", "B")
    discord.will_answer(status, headers)
    for shift in (wait - SECOND / 10, SECOND / 10):
        delivery.post_due()
        assert len(discord.calls) == 1
        clock.shift(shift)
    delivery.post_due()
    assert len(discord.calls) == 2
    drain(clock)
    assert "".join(lines(discord)) == expected


@pytest.mark.parametrize("status", [302, 401, 403, 404, 410])
def test_a_dead_webhook_is_left_alone_and_the_dealers_are_told(discord, dealer, clock, status):
    discord.will_answer(status, {"Location": f"{discord.url}/elsewhere"})
    for _round in range(2):
        announce("A", "B")
        delivery.post_due()
        clock.shift(HOUR)
    assert (len(discord.calls), Webhook.objects.get().is_dead) == (1, True)
    assert [(each.user, each.path) for each in Notice.objects.all()] == [(dealer, "/desk/webhook/")]


def test_news_that_waited_two_days_is_dropped(discord, clock):
    announce("Old")
    clock.shift(delivery.OLD_NEWS + SECOND)
    announce("New")
    drain(clock)
    assert lines(discord) == ["New"]


@pytest.mark.breaks_a_plugin
def test_a_sentence_that_cannot_be_read_or_worded_costs_no_other_line(discord, clock):
    bulletins.announce("broken", phrase("{missing}"), "/")
    announce("Next")
    Bulletin.objects.create(at=START, sentence={"unknown": 1})
    for _round in range(3):
        delivery.post_due()
        clock.shift(FIRST_WAIT)
    assert ["cannot be shown" in line for line in lines(discord)] == [True, False, True]
    assert lines(discord)[1] == "Next"


def test_a_second_sender_leaves_a_post_that_is_on_its_way(discord, monkeypatch):
    post = delivery.http.post

    def post_slowly(*call):
        monkeypatch.setattr(delivery.http, "post", post)
        delivery.post_due()
        return post(*call)

    monkeypatch.setattr(delivery.http, "post", post_slowly)
    announce("A")
    delivery.post_due()
    assert lines(discord) == ["A"]


def test_a_host_that_is_taken_off_the_list_is_called_no_more(discord, settings):
    announce("A")
    settings.WEBHOOK_HOSTS = []
    delivery.post_due()
    assert (discord.calls, Webhook.objects.get().is_dead) == ([], True)
