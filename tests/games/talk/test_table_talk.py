from datetime import timedelta

import pytest

from games.tables.actions import seating, substitution
from games.talk import markup, posts, threads
from games.talk.models import Post
from tests.dealing import deal, open_table, won_by
from tests.hosting import open_hosted
from tests.league.views.browsing import (
    browser,
    form_at,
    nothing_changes,
    page,
    poll_address,
    refusal,
    send,
)


@pytest.fixture
def table(cast):
    return deal(cast[:3])


def say(client, table, text):
    return client.post(f"{table.url}talk/", {"talk": text})


def kept(response):
    return page(response, response.status_code).one("form", id="talk-form").fields["talk"]


def test_a_post_reaches_everyone_who_watches(table, cast, client):
    poll = poll_address(client, table)
    say(browser(cast[0]), table, "I *never* lie. <script>")
    assert client.get(poll).status_code == 200
    post = page(client.get(table.url)).one(id="talk").one("article")
    assert post.one("bdi").text == "Ada"
    assert post.text.endswith("I never lie. <script>")
    assert post.one("em").text == "never"


def test_a_form_sent_twice_posts_once_but_a_player_may_repeat_themselves(table):
    for said in (1, 2):
        client, form = form_at(table, 0, "talk-form")
        assert [send(client, form, {"talk": "Liar!"}).status_code for _ in range(2)] == [302, 302]
        assert Post.objects.count() == said


@pytest.mark.parametrize("text", ["🃏" * 4000, "a\r\n" * 1999 + "aa"], ids=["emoji", "lines"])
def test_a_post_may_have_four_thousand_characters(table, cast, text):
    assert say(browser(cast[0]), table, text).status_code == 302
    assert len(Post.objects.get().text) == 4000


@pytest.mark.parametrize(
    ("text", "sentence"),
    [("\n<" + "a" * 4000, "this one has 4,001"), ("  ", "Write something"), ("a\0", "null")],
    ids=["long", "empty", "null"],
)
def test_a_wrong_post_is_refused_and_kept(table, cast, text, sentence):
    with nothing_changes():
        response = say(browser(cast[0]), table, text)
    assert sentence in refusal(response, 422)
    assert kept(response) == text


def test_a_member_posts_twenty_a_minute_at_all_tables_together(table, cast, clock):
    other, client = open_table(cast[0]), browser(cast[0])
    for _post in range(10):
        posts.post_talk(cast[0], other.id, "Anyone?")
        posts.post_to_diary(cast[0], table.id, "Hm.")
    clock.shift(timedelta(seconds=59))
    with nothing_changes():
        response = say(client, table, "One more")
    assert "20 times a minute" in refusal(response, 429)
    assert kept(response) == "One more"
    assert say(browser(cast[1]), table, "Me?").status_code == 302
    clock.shift(timedelta(seconds=1))
    assert say(client, table, "One more").status_code == 302


def test_no_spectator_speaks_to_a_running_table(table, cast, outsider):
    substitution.replace_player(table.id, cast[0], cast[3])
    for user in (outsider, cast[0]):
        client = browser(user)
        assert not page(client.get(table.url)).all(id="talk-send")
        with nothing_changes():
            response = say(client, table, "He has the ace")
        assert "Only the players" in refusal(response, 403)
        assert kept(response) == "He has the ace"


def test_a_member_may_speak_to_a_public_table_before_and_after_the_game(cast, outsider):
    client = browser(outsider)
    for private, status in ((False, 302), (True, 404)):
        for table in (
            open_table(cast[0], private=private),
            won_by(cast[0], cast[:4], private=private),
        ):
            assert say(client, table, "Hello").status_code == status


def test_a_post_from_someone_signed_out_is_handed_back(table, client):
    assert page(say(client, table, "My speech"), 401).one("textarea").text == "My speech"


def test_any_number_of_posts_is_read_a_bounded_page_at_a_time(table, cast, client, monkeypatch):
    monkeypatch.setattr(threads, "MAX_POSTS_ON_A_PAGE", 32)
    for number in range(1, 41):
        posts.post_talk(cast[number % 3], table.id, f"Post {number}")
        if number % 10 == 0:
            posts.post_to_diary(cast[0], table.id, "This leaves no gap.")

    def turn_to(address):
        talk = page(client.get(address)).one(id="talk")
        links = {link.text: link["href"] for link in talk.all("a")}
        return [int(post["id"].removeprefix("talk-")) for post in talk.all("article")], links

    numbers, links = turn_to(table.url)
    assert numbers == [*range(11, 41)]
    assert links == {"10 earlier posts": f"{table.url}?all=1#talk"}
    numbers, links = turn_to(f"{table.url}?all")
    assert numbers == [*range(9, 41)]
    numbers, links = turn_to(links["8 earlier posts"])
    assert numbers == [*range(1, 9)]
    assert turn_to(links["Later posts"])[0] == [*range(9, 41)]


@pytest.mark.parametrize(
    "query", ["before=x", "before=-1", f"before={'9' * 30}", "room=%00", "with=²"]
)
def test_a_wrong_address_still_shows_the_table(table, cast, query):
    assert page(browser(cast[0]).get(f"{table.url}?{query}")).one(id="talk")


def test_a_post_is_rendered_once(table, cast, client, monkeypatch):
    posts.post_talk(cast[0], table.id, "*Once*")
    monkeypatch.setattr(markup, "_PARSER", None)
    assert page(client.get(table.url)).one(id="talk").one("em").text == "Once"


def test_a_dealer_with_no_seat_speaks_marked_as_the_dealer(table, cast, dealer, client):
    assert say(browser(dealer), table, "Play nicely").status_code == 302
    seated = deal([*cast[:2], dealer])
    say(browser(dealer), seated, "Just a player")
    marks = [page(client.get(each.url)).all("b", **{"class": "office"}) for each in (table, seated)]
    assert [[mark.text for mark in each] for each in marks] == [["Dealer"], []]


def test_before_an_anonymous_deal_a_name_is_said_to_be_hidden_only_if_it_is(cast, dealer):
    table = open_hosted(cast[0], anonymous=True)
    seating.join_table(dealer, table.id)
    for user, is_hidden in ((cast[0], False), (cast[1], True), (dealer, True)):
        promise = page(browser(user).get(table.url)).one(id="talk-readers").text
        assert ("Your name is hidden" in promise) == is_hidden
        post = threads.make_visible(posts.post_talk(user, table.id, "Hello"))
        assert post.author == ("Someone" if is_hidden else user.username)
