import pytest
from django.db import IntegrityError

from accounts.models import User
from games.exceptions import NotFound
from games.moderation.models import Work
from league.standings import ledger
from league.transfer import placeholders
from league.transfer.importing import enrolment
from tests.league.transfer.importing.files import HEADER, chips, enrol, pay
from tests.races.racing import Finish, before_calling, race


class TestOneFileTwiceAtOnce:
    def race(self, **how):
        def results_paid():
            try:
                batch = pay(HEADER + "Ada,5,2024-03-04")
            except IntegrityError:
                return "clash"
            return batch.results if batch else 0

        return race(
            results_paid, results_paid, stop=before_calling(enrolment, "reserve_numbers"), **how
        )

    def test_the_second_waits_and_finds_nothing_to_pay(self, cast):
        assert self.race() == Finish(1, 0, second_waited=True)
        assert chips() == {"Ada": 5}

    def test_without_the_lock_only_the_constraint_stops_it(self, cast):
        Work.objects.create(lane=ledger.LANE)  # Or making this row would be a lock of its own.
        assert self.race(locks=False) == Finish("clash", 1, second_waited=False)


class TestOneLinkTwiceAtOnce:
    @pytest.fixture
    def racers(self, dealer):
        enrol("Dana")
        placeholders.make_links(dealer)
        code = placeholders.list_valid_links().get().code

        def claim(address):
            try:
                return placeholders.claim_placeholder(code, address, "a password").email
            except NotFound:
                return "used"

        return lambda: claim("one@example.org"), lambda: claim("two@example.org")

    def test_only_the_first_gets_the_account(self, racers):
        assert race(*racers) == Finish("one@example.org", "used", second_waited=True)
        assert User.objects.get(username="Dana").email == "one@example.org"

    def test_without_the_lock_both_do(self, racers):
        assert race(*racers, locks=False).second == "two@example.org"
