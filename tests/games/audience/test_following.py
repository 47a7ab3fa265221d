import json

from django.core import mail
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.audience import follows
from games.audience.coverage import serve_audiences
from games.audience.models import Coverage, Follow, Prediction, Score
from games.exceptions import ActionError, Conflict
from games.moderation import tables
from games.notices import digest
from games.notices.models import Channel, Kind, Notice
from games.tables.actions import substitution
from league.runtime.jobs import do_notices
from league.transfer.personal_data import delete_member, stream_member_data
from tests.dealing import deal, open_table
from tests.games.audience.common import call, reach_calls
from tests.league.views.browsing import browser, page, send, tables_linked
from tests.promises.twins import undone
from tests.refusals import refused


def deliver_to(user):
    mail.outbox.clear()
    do_notices()
    return [each for each in mail.outbox if each.to == [user.email]]


def test_a_follower_finds_the_table_at_home_and_is_told_its_reveals_and_result(
    cast, outsider, clock
):
    table, client = reach_calls(cast[:3], clock), browser(outsider)
    send(client, page(client.get(table.url)).one(id="follow"), {"follow": "yes"})
    home = page(client.get("/"))
    assert home.all(id="followed")
    assert tables_linked(home) == [table.id]
    assert deliver_to(outsider) == []

    table.expire(clock)
    [letter] = deliver_to(outsider)
    assert letter.subject.endswith("the reveal")
    assert f"{table.players[0].username} lied." in letter.body
    assert "seat" not in letter.body
    assert deliver_to(outsider) == []
    assert "the reveal" in page(client.get("/notices/")).text

    table.play_out(clock)
    [letter] = deliver_to(outsider)
    assert letter.subject.endswith("the result")
    assert not Coverage.objects.exists()


def test_nobody_is_told_who_has_stopped_sat_down_come_late_or_muted_it(
    cast, outsider, dealer, clock
):
    table = reach_calls(cast[:3], clock)
    for user in (cast[3], cast[4], outsider):
        follows.follow_table(user, table.id)
    follows.unfollow_table(cast[3], table.id)
    substitution.replace_player(table.id, cast[0], cast[4])
    substitution.replace_player(table.id, cast[4], cast[3])
    digest.set_wanted_kinds(outsider, Channel.MAIL, [Kind.RESULT])
    table.expire(clock)
    clock.shift(1)
    follows.follow_table(dealer, table.id)
    assert deliver_to(outsider) == []
    told = {each.user for each in Notice.objects.filter(kind=Kind.REVEAL)}
    assert told == {*table.players, outsider}


def test_a_follower_is_told_that_the_game_is_void(cast, outsider, dealer):
    table = deal(cast[:3])
    follows.follow_table(outsider, table.id)
    tables.void_table(dealer, table.id, "A misdeal")
    [letter] = deliver_to(outsider)
    assert letter.subject.endswith("the game is void")


def test_who_and_what_can_be_followed(cast, outsider, monkeypatch):
    table = deal(cast[:3])
    for user, followed, code in [
        (cast[0], table, "not_spectator"),
        (outsider, deal(cast[:3], private=True), "not_found"),
        (outsider, open_table(cast[0]), "not_in_play"),
    ]:
        with refused(ActionError, code):
            follows.follow_table(user, followed.id)
    monkeypatch.setattr(follows, "MAX_FOLLOWED", 1)
    follows.follow_table(outsider, table.id)
    follows.follow_table(outsider, table.id)
    with refused(Conflict, "too_many_followed"):
        follows.follow_table(outsider, deal(cast[:3]).id)


def test_a_closing_does_nothing_for_the_audience(cast, outsider, clock):
    table = reach_calls(cast[:3], clock)

    def count_statements():
        with undone(), CaptureQueriesContext(connection) as statements:
            table.expire(clock)
        return len(statements)

    count_statements()
    alone = count_statements()
    for user in (*cast[3:], outsider):
        follows.follow_table(user, table.id)
        call(user, table, {0: "lie"})
    assert count_statements() == alone


def test_it_is_all_in_a_members_download_and_goes_with_their_account(cast, outsider, clock):
    table = reach_calls(cast[:3], clock)
    follows.follow_table(outsider, table.id)
    call(outsider, table, {0: "lie"})
    table.play_out(clock)
    serve_audiences()
    data = json.loads("".join(stream_member_data(outsider)))
    for name in ("followed", "played_along", "scores_as_spectator"):
        assert [each["table"] for each in data[name]] == [table.id]
    delete_member(outsider)
    assert not any(model.objects.exists() for model in (Follow, Prediction, Score))
