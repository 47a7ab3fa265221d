import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.engine.phrases import Gambler, phrase
from games.notices import digest, hosts, inbox, outbox
from games.notices.models import Channel, Kind
from games.notices.views import PAGE_SIZE
from games.tables.timing import pauses
from tests.dealing import LIARS_CLUE, VISITOR, deal, won_by
from tests.games.notices.common import about_to_lose_a_claim
from tests.games.tables.common import HOUR, SECOND, log
from tests.hosting import host_game


@pytest.fixture
def items(client):
    def read(user, page=1):
        outbox.prompt_players()
        outbox.remind_players()
        client.force_login(user)
        counted = inbox.count_unread(user)
        shown = client.get("/notices/", {"page": page}).context["items"]
        # The bell has a statement of its own, which must agree with the list.
        assert counted - inbox.count_unread(user) == sum(item.is_unread for item in shown)
        return shown

    return read


def gists(items):
    return [item.headline.rpartition(": ")[2] for item in items]


def test_one_steps_notices_are_one_item_and_the_newest_comes_first(cast, items, clock):
    table = deal(cast[:4], LIARS_CLUE)
    clock.shift(HOUR)
    table.ask(0)
    clock.shift(SECOND)
    assert gists(items(table.players[1])) == ["your move", "the cards are dealt"]
    assert items(table.players[1])[0].sentences[1:] == ["Turn 2", "Ask your question"]
    answer, _deal = items(table.players[2])
    assert (gists([answer]), answer.path) == (["an answer"], table.url)
    assert "The answer is" in answer.sentences[0]


def test_a_hosts_turn_is_counted_until_they_take_it(cast, items):
    table = host_game(cast[0], cast[1:4])
    items(cast[0])
    hosts.chase_hosts()
    assert inbox.count_unread(cast[0]) == 1
    table.host("open", title="Round")
    assert inbox.count_unread(cast[0]) == 0


def test_the_count_is_of_items_and_reading_them_clears_it(cast, items):
    deal(cast[:3])
    deal(cast[:3])
    outbox.prompt_players()
    assert inbox.count_unread(cast[0]) == 2
    assert [item.is_unread for item in items(cast[0])] == [True, True]
    assert [item.is_unread for item in items(cast[0])] == [False, False]
    assert (inbox.count_unread(cast[0]), inbox.count_unread(cast[1])) == (0, 2)


def test_a_look_at_the_table_counts_as_reading_its_news(cast, client, clock):
    table = deal(cast[:3])
    clock.shift(SECOND)
    client.force_login(cast[0])
    client.get(table.url)
    assert inbox.count_unread(cast[0]) == 0
    table.expire(clock)
    assert inbox.count_unread(cast[0]) == 1


def test_the_headers_count_costs_one_query_and_only_if_it_is_shown(
    cast, rf, django_assert_num_queries
):
    deal(cast[:3])
    request = rf.get("/")
    for request.user, count, queries in ((cast[0], "1", 1), (VISITOR, "0", 0)):
        with django_assert_num_queries(0):
            lazy = inbox.add_unread_count(request)["unread_notices"]
        with django_assert_num_queries(queries):
            assert (str(lazy), str(lazy)) == (count, count)


def test_a_reminder_leaves_the_page_once_the_move_is_made(cast, items, clock):
    table = deal(cast[:3])
    clock.shift(40 * HOUR)
    assert gists(items(table.players[0])) == ["a deadline is near", "the cards are dealt"]
    table.claim(0)
    assert gists(items(table.players[0])) == ["the cards are dealt"]


def test_a_whisper_is_on_its_hearers_page_alone(cast, items, clock):
    table, seat = about_to_lose_a_claim(cast)
    table.expire(clock)
    told = [player for player in table.players if "claim is void" in str(items(player))]
    assert told == [table.players[seat]]


def test_a_pause_and_a_result_come_with_their_sentence(cast, items, clock):
    paused = deal(cast[:3])
    clock.shift(SECOND)
    pauses.pause_table(paused.id)
    clock.shift(SECOND)
    won_by(cast[0], cast[:4])
    result, pause, _deal = items(cast[1])
    assert "Ada</bdi> wins." in result.sentences[-1]
    assert pause.sentences == log(paused, "paused")


def test_a_topic_that_is_not_wanted_on_the_site_is_neither_shown_nor_counted(cast, items):
    digest.set_wanted_kinds(cast[0], Channel.SITE, [Kind.RESULT])
    deal(cast[:3])
    assert (inbox.count_unread(cast[0]), items(cast[0])) == (0, [])


def test_names_and_league_news_stay_text(cast, client):
    cast[1].username = "<b>Ben</b>"
    cast[1].save()
    sentence = phrase("{who} won {what}.", who=Gambler(number=cast[1].gambler_number), what="<i>")
    outbox.notify(cast, "news", sentence, "/standings/")
    client.force_login(cast[0])
    assert "&lt;b&gt;Ben&lt;/b&gt;</bdi> won &lt;i&gt;." in client.get("/notices/").text


def test_the_page_is_paged_and_takes_no_more_queries_as_it_fills(cast, items, client, clock):
    def queries():
        with CaptureQueriesContext(connection) as made:
            client.get("/notices/")
        return len(made)

    client.force_login(cast[0])
    deal(cast[:3])
    few = queries()
    for number in range(PAGE_SIZE):
        clock.shift(SECOND)
        outbox.notify(cast, f"news {number}", phrase("News."), "/")
    deal(cast[:3])
    deal(cast[:3])
    assert queries() == few
    assert inbox.count_unread(cast[0]) == 2
    assert len(items(cast[0], page=2)) == 3
