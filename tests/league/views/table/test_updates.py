"""An open page is sent what has changed, and no more."""

from difflib import unified_diff
from functools import partial
from random import Random

import pytest

from games.engine.phrases import phrase
from games.engine.ruleset import IllegalMove
from games.rulesets.double_bluff.web.pages import Pages
from games.tables.actions import hosting, resignation, seating, substitution
from games.tables.timing import extensions, proposals
from games.talk import posts
from league.submissions.models import Submission
from league.views.table import regions
from tests.dealing import DOUBLE_BLUFF, LIARS_CLUE, deal, open_table
from tests.hosting import host_game
from tests.league.views.browsing import SCRIPT, page
from tests.league.views.table.open_page import OpenPage, outline
from tests.promises.twins import undone

pytestmark = pytest.mark.django_db


def assert_as_if_reloaded(*pages):
    for each in pages:
        each.update()
        with undone():
            fresh = each.load()
        # What is news, and what is played, depend on when the page was opened.
        for shown in (each.shown, fresh):
            shown.one(id="moments").children = []
        differences = "\n".join(unified_diff(outline(each.shown), outline(fresh)))
        assert not differences, differences


@pytest.fixture
def calling(cast, clock):
    table = deal(cast, pace="brisk")
    table.claim(*range(5))
    table.expire(clock)
    return table


def call(open_page, table, seat):
    return open_page.tap(f"ballot-{table.key}", {f"vote-{seat}": "lie"})


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "options"), [(DOUBLE_BLUFF, {}), (LIARS_CLUE, {}), (LIARS_CLUE, {"sealed": True})]
)
def test_through_a_game_an_open_page_is_as_a_reloaded_one(cast, clock, outsider, game, options):
    table = open_table(cast[0], game, 4, "brisk", options=options, shows_ready=bool(options))
    mine, watcher = OpenPage(cast[0], table.url), OpenPage(outsider, table.url)
    for guest in cast[1:4]:
        seating.join_table(guest, table.id, "")
    assert_as_if_reloaded(mine, watcher)
    random, seat = Random(1), table.players.index(cast[0])
    for _phase in range(4):
        key = table.key
        while table.key == key and (state := table.game).todo:
            mover = state.todo[0]
            if game == LIARS_CLUE:  # A guess at random would soon end it.
                table.ask(mover)
            else:
                table.move(mover, state.ruleset.random_move(state.view(mover), random).as_json())
            assert_as_if_reloaded(*[mine] * (mover == seat))
        if table.key == key:
            table.ready(seat)
            assert_as_if_reloaded(mine, watcher)
            table.expire(clock)
        assert_as_if_reloaded(mine, watcher)
    while table.table.phase:
        table.expire(clock)
    assert table.table.status == "finished"
    assert_as_if_reloaded(mine, watcher)


@pytest.mark.slow
def test_through_talk_pauses_and_a_substitution_too(calling, cast, outsider):
    me, other, table_id = calling.players[0], calling.players[1], calling.id
    pages = [OpenPage(user, calling.url) for user in (me, other, outsider)]
    for change in (
        lambda: posts.post_talk(other, table_id, "Hello"),
        lambda: posts.post_to_diary(me, table_id, "Dear diary"),
        lambda: extensions.use_extension(me, table_id, calling.key),
        lambda: proposals.agree_to_pause(other, table_id, 2),
        lambda: proposals.agree_to_pause(me, table_id, 2),
        lambda: [proposals.agree_to_pause(each, table_id, 2) for each in calling.players[2:]],
        lambda: proposals.agree_to_resume(me, table_id),
        lambda: [proposals.agree_to_resume(each, table_id) for each in calling.players[1:]],
        lambda: resignation.resign_seat(other, table_id),
        lambda: substitution.replace_player(table_id, other, outsider),
    ):
        change()
        assert_as_if_reloaded(*pages)


def test_a_version_that_misses_a_change_is_caught(calling, monkeypatch):
    monkeypatch.setattr(regions, "_follow_chair", lambda seat, page: None)
    monkeypatch.setattr("league.views.table.page.list_regions", regions.list_regions.__wrapped__)
    mine = OpenPage(calling.players[0], calling.url)
    calling.vote(0, 1)
    with pytest.raises(AssertionError, match="data-saved"):
        assert_as_if_reloaded(mine)


def test_a_call_is_answered_with_its_own_seat_and_stores_no_submission(calling):
    mine = OpenPage(calling.players[0], calling.url)
    assert call(mine, calling, 2) == {"chair-2", "duty", "onward", "entries"}
    assert calling.view(0).votes == {2: "lie"}
    assert not Submission.objects.exists()
    assert mine.update() == set()


def test_a_post_redraws_only_the_talk_and_a_secret_move_nothing(calling):
    mine = OpenPage(calling.players[0], calling.url)
    calling.vote(1, 0)
    calling.ready(2)
    assert mine.update() == set()
    posts.post_talk(calling.players[1], calling.id, "Hello")
    assert mine.update() == {"talk", "talk-unread", "diary-unread"}


def test_the_button_to_follow_shows_what_came_of_it(calling, outsider):
    watcher = OpenPage(outsider, calling.url)
    for answer, label in (("yes", "Unfollow"), ("no", "Follow")):
        watcher.tap("follow", {"follow": answer})
        assert watcher.shown.one(id="follow-button").text == label


def test_the_log_marks_what_a_host_did_themselves(cast, clock):
    table = host_game(cast[0], cast[1:4])
    hosting.add_cohost(cast[0], table.id, cast[4])
    mine = OpenPage(cast[0], table.url)
    for host, text in ((cast[0], "Mine"), (cast[4], "Theirs")):
        clock.shift(1)
        table.host("say", by=host, text=text)
    mine.update()
    for shown in (mine.shown, mine.load()):
        [own] = shown.one(id="log-entries").all("li", **{"data-own": None})
        assert "Mine" in own.text


def test_the_log_gets_only_its_new_lines(cast):
    table = deal(cast[:4], LIARS_CLUE)
    table.ask(0)
    mine = OpenPage(table.players[3], table.url)
    table.ask(1)
    answer = page(mine.client.get(table.url, headers=mine.headers))
    [line] = answer.one(**{"hx-target": "#log-entries"}).all("li")
    assert line.text.startswith(f"{table.players[1].username} asked")
    assert not answer.all(id="log")


@pytest.mark.parametrize("versions", ["none", "a-1-b-c", "-" * 500, "{0}-999999-{2}-{3}"])
def test_versions_that_make_no_sense_get_every_region(calling, versions):
    mine = OpenPage(calling.players[0], calling.url)
    headers = SCRIPT | {"X-Versions": versions.format(*mine.headers["X-Versions"].split("-"))}
    came = mine.take(mine.client.get(calling.url, headers=headers))
    assert came == {region.id for region in regions.REGIONS if not region.within}


def test_a_repeated_form_acts_once_and_is_not_answered_with_an_old_update(calling):
    mine = OpenPage(calling.players[0], calling.url)
    form, headers = mine.shown.one("form", id="ask-to-pause"), mine.headers
    answers = [
        mine.client.post(form["action"], form.fields | {"days": 2}, headers=headers)
        for _time in range(2)
    ]
    assert [answer.status_code for answer in answers] == [200, 204]


def test_a_move_sent_again_is_not_refused_by_a_game_that_can_no_longer_read_it(
    calling, monkeypatch
):
    def refuse(*_arguments):
        raise IllegalMove(phrase("You have called that claim."))

    mine = OpenPage(calling.players[0], calling.url)
    form = mine.shown.one("form", id=f"ballot-{calling.key}").fields | {"vote-2": "lie"}
    send = partial(mine.client.post, f"{calling.url}move/", headers=mine.headers)
    send(form)
    monkeypatch.setattr(Pages, "moves", refuse)
    assert "chair-2" in mine.take(send(form))
    assert send(form | {"once": "another"}).json()["code"] == "illegal_move"


def test_a_form_that_leads_elsewhere_tells_htmx_to_go_there(cast):
    table = open_table(cast[0])
    mine = OpenPage(cast[0], table.url)
    answer = mine.client.post(f"{table.url}cancel/", headers=mine.headers)
    assert answer["HX-Redirect"] == "/tables/"
