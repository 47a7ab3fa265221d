import pytest

from games.tables.actions import substitution
from tests.dealing import LIARS_CLUE, deal, open_table
from tests.league.views.browsing import browser, nothing_changes, page, refusal, send

SECRET = "I suspect the queen."


@pytest.fixture
def table(cast):
    table = deal(cast[:4], LIARS_CLUE)
    confess(cast[0], table, SECRET)
    return table


def confess(user, table, text):
    return browser(user).post(f"{table.url}diary/", {"diary": text})


def readers(table, people):
    return [user for user in people if SECRET in browser(user).get(table.url).text]


def test_a_diary_is_its_owners_alone_even_after_the_game(table, cast, dealer):
    people = [*cast[:2], dealer, None]
    assert readers(table, people) == [cast[0]]
    table.guess(0)
    assert readers(table, people) == [cast[0]]


def test_a_diary_stays_with_its_writer_and_not_with_the_seat(table, cast):
    substitution.replace_player(table.id, cast[0], cast[4])
    assert readers(table, [cast[0], cast[4]]) == [cast[0]]
    assert "no seat" in refusal(confess(cast[0], table, "More"), 403)


def test_a_diary_is_published_only_after_the_game_and_is_then_closed(table, cast):
    client = browser(cast[0])
    with nothing_changes():
        assert "once the game is over" in refusal(client.post(f"{table.url}diary/publish/"), 409)
    confess(cast[1], table, "Not for print.")
    table.guess(0)
    form = page(client.get(table.url)).one("form", id="publish")
    assert [send(client, form).status_code for _time in range(2)] == [302, 302]
    links = page(browser().get(table.url)).one(id="rooms").all("a")
    assert [link.text[-16:] for link in links] == ["Table talk", "The diary of Ada"]
    published = page(browser().get(links[1]["href"])).one(id="talk").text
    assert SECRET in published
    assert "Not for print." not in published
    response = confess(cast[0], table, "An afterthought")
    assert "it is closed" in refusal(response, 409)
    assert "An afterthought" in response.text


def test_someone_who_never_sat_has_no_diary(table, outsider):
    table.guess(0)
    with nothing_changes():
        assert "no diary" in refusal(browser(outsider).post(f"{table.url}diary/publish/"), 403)


def test_a_diary_opens_with_the_deal(cast):
    assert "opens with the deal" in refusal(confess(cast[0], open_table(cast[0]), "Soon"), 409)


def test_a_suspended_member_cannot_talk_by_publishing_a_diary(table, cast):
    table.guess(0)
    cast[0].is_suspended = True
    cast[0].save()
    with nothing_changes():
        assert "suspended" in refusal(browser(cast[0]).post(f"{table.url}diary/publish/"), 403)
