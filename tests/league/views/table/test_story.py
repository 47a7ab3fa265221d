"""The replay weaves talk and published diaries in, marks the turning points, and links to each."""

from html import unescape

import pytest

from games.moderation import tables
from games.talk import posts, rooms
from league.views.table import replay
from tests.dealing import LIARS_CLUE, deal
from tests.league.views.browsing import browser, page

pytestmark = pytest.mark.slow


def entries(client, table, query=""):
    return page(client.get(f"{table.url}replay/{query}")).one(id="story").all("li")


@pytest.fixture
def bluffed(cast, outsider, dealer, clock):
    """In round 1 seat 0 lies and fools all. After that everyone is honest, and is believed."""
    table = deal(cast[:4], pace="brisk")
    liar, other = table.players[:2]

    def later(post, *arguments, **room):
        clock.shift(60)
        post(arguments[0], table.id, arguments[1], **room)

    later(posts.post_to_diary, liar, "I am going to lie.")
    later(posts.post_to_diary, other, "Kept to myself.")
    while table.table.status == "running":
        if table.table.phase.name != "claim":
            table.expire(clock)
            continue
        is_first = table.key.startswith("1-")
        table.claim(0, position=len(table.view(0).hand) if is_first else 1)
        table.claim(*(seat for seat in table.game.state.playing if seat))
        table.expire(clock)
        if is_first:
            later(posts.post_talk, liar, "Trust me.")
            later(posts.post_talk, other, "Something vile")
            later(posts.post_talk, outsider, "I do not.", room="spectators")
            posts.hide_post(dealer, table.id, rooms.TABLE_TALK, 2, "Rude")
        for voter in table.game.state.playing:
            for claimant in table.game.state.polls(voter):
                table.vote(voter, claimant)
        table.expire(clock)
        if is_first:
            later(posts.post_talk, other, "Never again.")
    later(posts.post_talk, other, "Good game.")
    posts.publish_diary(liar, table.id)
    return table


def test_each_post_stands_at_its_moment(bluffed, client):
    liar = bluffed.players[0].username
    told = [each.text for each in entries(client, bluffed)]
    wanted = ["I am going to lie.", f"{liar} claims", *["claims"] * 3, "Trust me.", "I do not."]
    assert all(words in text for words, text in zip(wanted, told, strict=False))
    assert ("in the diary" in told[0], "watching" in told[6], len(told)) == (True, True, 11)
    assert "Never again." in entries(client, bluffed, "?step=2")[0].text
    assert "Good game." in entries(client, bluffed, "?step=5")[-1].text


def test_nothing_private_or_hidden_is_woven_in_even_for_its_writer(bluffed):
    shown = browser(bluffed.players[1]).get(f"{bluffed.url}replay/").text
    assert ("Kept to myself" in shown, "Something vile" in shown) == (False, False)


def test_the_best_bluff_has_the_promise_the_confession_and_the_card_side_by_side(bluffed, client):
    shown = page(client.get(f"{bluffed.url}replay/?step=3"))
    [link] = [each for each in shown.one(id="turning-points").all("a") if "bluff" in each.text]
    assert link.text == "The bluff that fooled most: 3 players"
    opened = page(client.get(f"{bluffed.url}replay/{link['href']}"))
    moment = opened.one(id="story").one("li", autofocus=None)
    assert [each.text for each in moment.all("blockquote")] == ["Trust me.", "I am going to lie."]
    assert f"{bluffed.players[0].username} lied, and fooled" in moment.text
    assert len(moment.all(role="img")) == 1

    tags = {each.attributes.get("property"): each for each in opened.all("meta")}
    assert tags["og:title"]["content"] == link.text
    assert "lied, and fooled" in tags["og:description"]["content"]
    assert tags["og:url"]["content"].endswith(f"{bluffed.url}replay/{link['href']}")
    picture = client.get(unescape(tags["og:image"]["content"]))
    assert picture.content != client.get("/preview.png").content
    assert link.text in client.get(moment.one("a")["href"]).text


@pytest.mark.parametrize("moment", ["0", "999", "-1", "x", "9" * 30])
def test_a_moment_that_is_not_there_opens_the_start(cast, client, moment):
    table = deal(cast[:4], LIARS_CLUE)
    table.guess(0)
    assert "guessed right" in entries(client, table, f"?moment={moment}")[0].text


def test_long_talk_has_pages_and_a_link_finds_the_right_one(cast, client, clock, monkeypatch):
    monkeypatch.setattr(replay, "ENTRIES_ON_A_PAGE", 3)
    table = deal(cast[:4], LIARS_CLUE)
    for number in range(4):
        posts.post_talk(cast[number], table.id, f"Post {number}")
    clock.shift(60)
    table.guess(0)
    assert len(entries(client, table)) == 3
    last, guess = entries(client, table, "?moment=1")
    assert ("Post 3" in last.text, "Got it!" in guess.text) == (True, True)


def test_a_private_game_and_one_cut_short_show_no_moment(cast, dealer, client):
    private, voided = deal(cast[:4], LIARS_CLUE, private=True), deal(cast[:4], LIARS_CLUE)
    private.guess(0)
    voided.guess(0, right=False)
    tables.void_table(dealer, voided.id, "A mistake")
    assert client.get("/share/", {"page": f"{private.url}replay/?moment=1"}).status_code == 404
    assert "guessed" not in client.get("/share/", {"page": f"{voided.url}replay/?moment=1"}).text
    [guess] = entries(browser(cast[0]), private)
    assert guess.one("a")["href"] == "?moment=1"
