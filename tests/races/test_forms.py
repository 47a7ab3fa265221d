import pytest
from django.db import connection

from games.tables import notes
from games.tables.models import Table
from league.submissions.middleware import Claim
from tests.dealing import LIARS_CLUE, deal
from tests.league.views.browsing import browser, page, send
from tests.races.racing import FORK, Runner, before_calling, race
from tests.services import TIMEOUT


class TestMarksOnTwoDevices:
    @pytest.fixture
    def table(self, cast):
        return deal(cast[:4], LIARS_CLUE)

    def marks_after(self, table, **how):
        def mark(card, client):
            return lambda: client.post(f"{table.url}notes/", {"square": f"hidden {card} no"}).url

        race(*(mark(card, browser(table.players[0])) for card in ("AS", "QD")), **how)
        return notes.read_notes(table.sight(0)).marks["hidden"]

    def test_both_are_kept(self, table):
        assert self.marks_after(table) == {"AS": "no", "QD": "no"}

    def test_without_the_lock_one_is_lost(self, table):
        assert self.marks_after(table, locks=False) == {"AS": "no"}


def test_a_repeat_that_overtakes_the_first_answer_waits_for_it(cast):
    client, path = browser(cast[0]), "/tables/new/liars-clue/"
    form = page(client.get(path)).one("form")
    has_acted, is_waiting = FORK.Event(), FORK.Event()

    def open_one():
        return send(client, form, {"seats": 4}, path)["Location"]

    def hold_the_answer():
        has_acted.set()
        assert is_waiting.wait(TIMEOUT)

    connection.close()  # A connection must not cross a fork.
    with Runner(open_one, before_calling(Claim, "settle")(hold_the_answer), True) as first:
        assert has_acted.wait(TIMEOUT)
        with Runner(open_one, before_calling(Claim, "read_answer")(is_waiting.set), True) as second:
            assert first.result() == second.result() == Table.objects.get().get_absolute_url()
