"""What a limited webhook gets, and whom it mentions."""

import pytest
from allauth.socialaccount.models import SocialAccount

from accounts import providers
from games.engine.phrases import phrase
from games.notices.models import Webhook
from games.notices.webhook import mentions, services
from games.tables.actions import voiding
from games.tables.locks import lock_table
from games.tables.models import Occupancy
from tests.dealing import deal, won_by
from tests.downloads import read_whole
from tests.games.notices.test_webhook import DISCORD, SLACK, announce, bodies, drain, lines
from tests.hosting import POLL, host_game
from tests.league.views.browsing import browser, page
from tests.promises.twins import undone


@pytest.fixture
def discord(db, service):
    services.connect_webhook(service.url + DISCORD)
    return service


def id_of(member):
    return str(80351110224678900 + member.gambler_number)


def link(*members, wanted=True):
    for member in members:
        SocialAccount.objects.create(user=member, provider="discord", uid=id_of(member))
        mentions.set_wanted(member, wanted)


def mentioned(service):
    return [each for body in bodies(service) if (each := body["allowed_mentions"].get("users"))]


def test_a_limited_channel_gets_results_their_voiding_and_news(cast, dealer, discord, clock):
    browser(dealer).post("/desk/webhook/", {"action": "limit", "posts": "results"})
    services.connect_webhook(discord.url + DISCORD)
    link(*cast)
    deal(cast[:3]).expire(clock)
    won_by(cast[1], cast[:4], private=True)
    with lock_table(won_by(cast[0], cast[:4]).id) as locked:
        voiding.void_game(locked, phrase("Void."))
    announce("News")
    drain(clock)
    winner, places, *rest = lines(discord)
    assert (winner, rest) == ("The game is won by Ada.", ["Void.", "News"])
    assert places.startswith("Places: Ada (1), ")
    assert mentioned(discord) == []


@pytest.mark.parametrize("posts", ["all", "mentions"])
def test_each_phase_mentions_those_at_the_table_who_asked(cast, discord, clock, posts):
    Webhook.objects.update(posts=posts)
    link(*cast, wanted=False)
    for member in (cast[0], cast[4]):
        client = browser(member)
        client.post("/accounts/notices/mentions/", {"wanted": "on"})
    assert "checked" in page(client.get("/accounts/notices/")).one(name="wanted").attributes
    assert read_whole(client.get("/accounts/download/")).json()["profile"]["wants_mentions"]
    deal(cast[:3], private=True)
    table = deal(cast[:3])
    drain(clock)
    table.claim(0, 1, 2)
    table.expire(clock)
    drain(clock)
    assert mentioned(discord) == [[id_of(cast[0])]] * 2
    assert bodies(discord)[-1]["content"].endswith(f" <@{id_of(cast[0])}>")
    assert bodies(discord)[-1]["allowed_mentions"]["parse"] == []


def test_nobody_is_mentioned_after_unlinking_or_for_a_closed_phase(cast, discord, clock):
    link(*cast[:2])
    table = deal(cast[:3])
    table.claim(0, 1, 2)
    table.expire(clock)
    providers.list_links(cast[0]).delete()
    drain(clock)
    assert mentioned(discord) == [[id_of(cast[1])]]


def test_a_live_table_mentions_once_and_slack_never(cast, discord, clock):
    link(cast[0])
    table = deal(cast[:3], pace="live")
    drain(clock)
    table.claim(0, 1, 2)
    table.expire(clock)
    drain(clock)
    assert len(mentioned(discord)) == 1
    services.connect_webhook(discord.url + SLACK)
    deal(cast[:3])
    drain(clock)
    assert not any("Now open" in str(body) for body in bodies(discord) if "blocks" in body)


def test_a_message_stays_within_discords_length():
    message = services.Discord().mention(
        {"content": "a" * 1950}, ["1" * 19, "x>", "2" * 19, "3" * 19]
    )
    assert message["allowed_mentions"]["users"] == ["1" * 19, "2" * 19]


@pytest.mark.parametrize("leaks", [False, True], ids=["as it is", "with a planted leak"])
def test_twins_that_differ_in_a_secret_get_the_same_mentions(
    cast, outsider, discord, clock, monkeypatch, leaks
):
    link(*cast)
    table = host_game(outsider, cast[:3])
    drain(clock)
    if leaks:
        owing = Occupancy.objects.filter(todo=True)
        monkeypatch.setattr(
            mentions, "list_mentioned", lambda *_: [id_of(each.user) for each in owing.all()]
        )

    def hear(asked, answering):
        discord.calls.clear()
        with undone():
            table.host("open", title="Night", polls=[POLL | {"to": asked}])
            for seat in answering:
                table.answer(seat, "Yes")
            drain(clock)
        assert mentioned(discord)
        return bodies(discord)

    first = hear([0, 1], [])
    are_alike = [hear([1, 2], []) == first, hear([0, 1], [0]) == first]
    assert are_alike == [not leaks] * 2
