"""What a chat app is given for a link, and the text that Share gives."""

from io import BytesIO
from urllib.robotparser import RobotFileParser

import pytest
from markdown_it import MarkdownIt
from PIL import Image

from accounts.models import User
from games.identity.current import Identity
from games.moderation.models import HouseRules
from games.tables import access
from league.home import news
from league.nights import sign_ups
from league.previews import lettering, views
from league.previews.pictures import draw_picture
from league.previews.preview import Preview, Row
from tests.dealing import deal, open_table, won_by
from tests.games.notices.test_webhook import AWKWARD
from tests.league.nights.common import schedule
from tests.league.views.browsing import browser, page

pytestmark = pytest.mark.django_db


def unfold(path, status=200):
    tags = page(browser().get(path, follow=True), status).all("meta")
    return {each["property"][3:]: each["content"] for each in tags if "property" in each.attributes}


def fetch(address):
    response = browser().get(address)
    assert (response.status_code, response["Content-Type"]) == (200, "image/png")
    return response.content


def test_a_table_says_how_it_stands_and_its_picture_follows(cast):
    waiting = open_table(cast[0], name="The final")
    assert unfold(waiting.url)["description"] == (
        "2 seats are free · Double Bluff · Official · Ranked · Ada"
    )
    table = deal(cast[:4], "liars-clue")
    before = unfold(table.url)
    drawn = fetch(before["image"])
    table.guess(table.players.index(cast[1]))
    after = unfold(table.url)
    assert after["description"].startswith("Ben wins · Official · Ranked · 1. Ben (5), 2. ")
    assert after == unfold(f"{table.url}replay/")
    assert before["image"] != after["image"]
    assert fetch(after["image"]) != drawn
    assert Image.open(BytesIO(drawn)).size == (1200, 630)


def test_a_private_table_shows_what_any_other_page_does_even_by_invitation(cast):
    table = open_table(cast[0], private=True, name="Hush")
    link = f"{table.url}?invitation={access.get_visible_table(cast[0], table.id).invitation}"
    plain = unfold("/rules/")
    assert unfold(link) == unfold(table.url, 404) == unfold("/accounts/profile/") == plain
    client = browser(cast[0])
    assert client.get("/preview.png", {"page": link}).content == fetch(plain["image"])
    assert client.get("/share/", {"page": link}).status_code == 404
    assert "/share/" not in client.get(table.url).text


def test_a_night_gives_its_hour_in_the_leagues_zone_and_no_names(cast, dealer):
    HouseRules.objects.create(pk=1, time_zone="Europe/Oslo")
    night = schedule(dealer)
    sign_ups.sign_up(cast[0], night.pk)
    path = night.get_absolute_url()
    assert unfold(path)["description"].startswith("Fri 8 Mar, 20:00 CET · ")
    assert "Ada" not in browser().get(path).text
    assert browser().post(path, {"do": "sign-up"}).url.startswith("/accounts/login/")


def test_the_standings_and_the_news_have_their_own(cast, dealer):
    won_by(cast[2], cast[:4])
    shown = unfold("/standings/?game=liars-clue&utm=1")
    assert shown["description"].startswith("All time · Liar's Clue · 1. Cleo (5), 2. ")
    assert shown["url"].endswith("/standings/?game=liars-clue")
    post = news.publish_post(dealer, 'Finals "night"', "On **Friday** <b>.")
    shown = unfold(post.get_absolute_url())
    assert (shown["title"], shown["description"]) == ('Finals "night"', "On Friday <b>.")


@pytest.mark.parametrize(
    "address",
    [
        *("", "x", "https://example.org/standings/", "/desk/", "/standings/?season=none"),
        *("/tables/%00/", "/league/\0/", f"/nights/{'9' * 30}/", "/standings/?" + "a&" * 3001),
    ],
    ids=lambda address: ascii(address[:30]),
)
def test_an_address_with_no_preview_is_not_shared(client, address):
    assert client.get("/share/", {"page": address}).status_code in (400, 404)


@pytest.mark.parametrize("awkward", AWKWARD)
def test_shared_text_stays_text_and_pings_nobody(awkward):
    preview = Preview("/a/", "", awkward, (awkward,), (Row(awkward, 1, "1"), Row("B", 2, "1")))
    text = preview.write_for_discord("https://cards.example.org")
    [_open, inline, _close] = MarkdownIt().enable("strikethrough").parse(text)
    marks = [each.type for each in inline.children if each.type not in ("text", "softbreak")]
    assert marks == ["strong_open", "strong_close"]
    assert not any(ping in text for ping in ("@everyone", "@1", "@&", "<#"))
    assert text.endswith("\nhttps://cards.example.org/a/")


def test_share_is_a_plain_page_that_a_result_links_to(cast):
    table, client = won_by(cast[0], cast[:4]), browser(cast[0])
    [link] = [a for a in page(client.get(table.url)).one(id="result").all("a") if a.text == "Share"]
    lines = page(client.get(link["href"])).one(id="text").raw.splitlines()
    assert lines[1].startswith("Ada wins")
    assert (lines[2], lines[-1]) == ("1\\. Ada (5) 🏆", f"http://127.0.0.1:8000{table.url}")


@pytest.mark.parametrize(
    ("name", "drawn"),
    [("Zoë Эйс", "Zoë Эйс"), ("Ace 🦑\u202e", "Ace"), ("エース 1", ""), ("שרה", ""), ("🦑", "")],
)
def test_a_name_is_drawn_whole_or_not_at_all(name, drawn):
    assert lettering.make_drawable(name) == drawn


def test_a_name_that_cannot_be_drawn_becomes_its_number():
    def draw(name):
        return draw_picture(Preview("/", "Game", "Game", rows=(Row(name, 7),)), Identity())

    assert draw("エース") == draw("#07") != draw("Ace")


def test_pictures_are_drawn_once_and_both_drawing_and_asking_are_limited(client, cast, monkeypatch):
    views._draw_once.cache_clear()
    monkeypatch.setattr(views, "MAX_DRAWN_A_MINUTE", 1)
    monkeypatch.setattr(views, "MAX_ASKED_A_MINUTE", 4)
    pages = ["", "", "/standings/", "", ""]
    answers = [client.get("/preview.png", {"page": each}).status_code for each in pages]
    assert answers == [200, 200, 429, 200, 429]


def test_a_deleted_name_is_gone_from_an_old_pictures_address(cast):
    address = unfold(open_table(cast[0]).url)["image"]
    before = fetch(address)
    User.objects.filter(pk=cast[0].pk).update(username="#01")
    assert fetch(address) != before


def test_preview_bots_may_fetch_what_crawlers_may_not(client):
    robots = RobotFileParser()
    robots.parse(client.get("/robots.txt").text.splitlines())
    paths = ["/tables/abc/", "/standings/?season=may", "/preview.png?page=/standings/"]
    assert all(
        robots.can_fetch(bot, path) for bot in ("Discordbot/2.0", "Twitterbot") for path in paths
    )
    assert not robots.can_fetch("Googlebot", paths[0])
