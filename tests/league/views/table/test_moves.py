"""What holds for every move's form. Each game's own are tested beside its rules."""

from random import Random

import pytest
from django.db import transaction

from games.tables.models import Input
from games.tables.timing import pauses
from tests.browser.tour import play_until
from tests.dealing import DOUBLE_BLUFF, LIARS_CLUE, deal, open_table
from tests.league.views.browsing import (
    SCRIPT,
    browser,
    form_at,
    nothing_changes,
    page,
    refusal,
    send,
)


@pytest.fixture
def table(cast):
    return deal(cast[:3], pace="brisk")


@pytest.fixture
def claim(table):
    return {"card": table.view(0).hand[0], "kind": "lowest", "position": "2"}


def test_a_form_sent_twice_acts_once_even_if_its_phase_has_closed(table, claim):
    client, form = form_at(table, 0, "claim")
    assert [send(client, form, claim).status_code for _time in range(2)] == [302, 302]
    table.ready(0, 1, 2)
    assert send(client, form, claim).status_code == 302
    assert Input.objects.filter(seat=0).count() == 1


def test_a_player_can_change_their_mind_and_change_it_back(table, claim):
    for position in (1, 2, 1):
        client, form = form_at(table, 0, "claim")
        send(client, form, claim | {"position": position})
        assert table.view(0).claim.position == position


def test_a_late_move_is_refused_and_kept(table, claim, clock):
    client, form = form_at(table, 0, "claim")
    clock.move_to(table.table.deadline)
    with nothing_changes():
        response = send(client, form, claim)
    assert "The deadline has passed" in refusal(response, 409)
    assert claim.items() <= page(response, 409).one(id="claim").fields.items()


def test_a_stale_move_is_refused_and_read_back(table, claim):
    client, form = form_at(table, 0, "claim")
    table.claim(1)
    table.ready(0, 1, 2)
    with nothing_changes():
        said = refusal(send(client, form, claim), 409)
    assert "That phase has closed" in said
    assert "is my 2nd lowest card" in said


def test_a_script_gets_a_refusal_as_json(table, claim):
    client, form = form_at(table, 0, "claim")
    pauses.pause_table(table.id)
    response = send(client, form, claim, headers=SCRIPT)
    assert response.status_code == 409
    assert "paused" in response.json()["detail"]


@pytest.mark.parametrize("route", ["move", "preview", "ready", "notes"])
def test_only_a_seated_player_may_send_a_form(table, outsider, client, route):
    address = f"{table.url}{route}/"
    with nothing_changes():
        assert "no seat" in refusal(browser(outsider).post(address), 403)
        assert client.post(address).url == f"/accounts/login/?next={table.url}"
        assert client.post(address, headers=SCRIPT).status_code == 401


def test_no_move_is_made_before_the_deal(cast):
    response = browser(cast[0]).post(f"{open_table(cast[0]).url}move/", {"form": "claim"})
    assert "No move can be made" in refusal(response, 409)


def test_too_many_forms_in_a_minute_are_refused(table, claim, settings):
    settings.API_REQUESTS_PER_MINUTE = 1
    client, form = form_at(table, 0, "claim")
    send(client, form, claim)
    with nothing_changes():
        assert "a minute" in refusal(send(client, form, claim | {"position": 1}), 429)


def test_ready_can_be_taken_back_and_the_last_one_closes_the_phase(table):
    client, form = form_at(table, 0, "ready")
    for answer in ("yes", "no"):
        send(client, form, {"ready": answer})
        assert table.sight(0).ready == (answer == "yes")
    table.ready(1, 2)
    send(*form_at(table, 0, "ready"), {"ready": "yes"})
    assert table.key != "1-claim"
    assert "has closed" in refusal(send(client, form, {"ready": "yes", "once": "anew"}), 409)


JUNK = ("", "x", "-1", "99", "1.5", "9" * 4000, "\0", "{a} %s <b>", "²", "not", "any", "JKR")
CLAIM = {"form": "claim", "card": "AS", "kind": "highest", "position": "1"}
PAY = {"form": "pay", "pay": "AS", "creditor": "1"}
LISTS = {"shape": "lists", "first": "AS", "joint": "xor", "second": "QD", "first-holds": "none"}
ASK = {"form": "ask", "seat": "1"}


@pytest.mark.parametrize(
    ("game", "key", "route", "form"),
    [
        (DOUBLE_BLUFF, "1-claim", "move", CLAIM),
        (DOUBLE_BLUFF, "1-claim", "preview", CLAIM),
        (DOUBLE_BLUFF, "1-claim", "notes", {"square": "hidden AS no"}),
        (DOUBLE_BLUFF, "1-bluff", "move", {"form": "ballot", "vote-1": "lie"}),
        (DOUBLE_BLUFF, "2-exchange", "move", PAY),
        (DOUBLE_BLUFF, "2-exchange", "move", {"form": "pay", "withdraw": "1"}),
        (LIARS_CLUE, "turn-1", "move", ASK | {"common": "QD"}),
        (LIARS_CLUE, "turn-1", "preview", ASK | LISTS),
        (LIARS_CLUE, "turn-1", "move", ASK | {"shape": "hands", "hand": "AS-QD"}),
        (LIARS_CLUE, "turn-1", "move", {"form": "guess", "number": "AS", "face": "QD"}),
        (LIARS_CLUE, "turn-1", "notes", {"square": "hidden AS no"}),
    ],
)
@pytest.mark.slow
def test_no_broken_form_pauses_a_table_or_meets_an_error(cast, game, key, route, form):
    table = play_until(deal(cast[:4], game, pace="brisk"), key)
    client, form, random = browser(table.players[0]), form | {"phase": key}, Random(1)
    for name, value in form.items():
        rest = {other: form[other] for other in form if other != name}
        renamed = [rest | {name[:-1] + junk: value} for junk in ("x", "-1", "99")]
        broken = [rest, *renamed, *(rest | {name: junk} for junk in JUNK)]
        as_a_page = random.choice(broken)
        for data in broken:
            with transaction.atomic():
                headers = {} if data is as_a_page else SCRIPT
                status = client.post(f"{table.url}{route}/", data, headers=headers).status_code
                assert status in (200, 204, 302, 409, 422), data
                assert table.table.status != "paused", data
                transaction.set_rollback(True)
