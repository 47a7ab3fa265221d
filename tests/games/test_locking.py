import math
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, closing, suppress
from datetime import timedelta
from functools import partial
from pathlib import Path

import pytest
from django.db import connection, transaction
from django.db.transaction import TransactionManagementError

from accounts.models import Roll, User
from games import locking
from games.clock.sweep import sweep
from games.locking import Lock, lock_ledger, lock_rows
from games.moderation.models import HouseRules
from games.tables.models import Table
from tests.dealing import deal, won_by
from tests.league.nights.common import hold, schedule
from tests.league.transfer.importing.files import HEADER, pay
from tests.promises.locks import locks_in_order


@pytest.mark.parametrize(
    "take",
    [
        lock_ledger,
        Roll.lock,
        partial(Table.lock, "a"),
        partial(lock_rows, Lock.MEMBER, User.objects),
    ],
)
def test_a_lock_outside_a_transaction_is_refused(take):
    with pytest.raises(TransactionManagementError, match="needs a transaction"):
        take()


def test_the_actions_that_hold_several_locks_take_them_in_order(cast, dealer, clock, settings):
    settings.OUTAGE_SECONDS = 60
    with locks_in_order() as pairs:
        won_by(cast[0], cast[:4])
        pay(HEADER + "Old hand,5,2024-03-04")
        deal(cast[:3])
        sweep()
        clock.shift(timedelta(minutes=5))
        sweep()
        night = schedule(dealer)
        hold(night, cast, clock)
    assert pairs >= {
        (Lock.HEARTBEAT, Lock.TABLE),
        (Lock.SERIES, Lock.MEMBER),
        (Lock.TABLE, Lock.MEMBER),
        (Lock.TABLE, Lock.LEDGER),
        (Lock.ROLL, Lock.LEDGER),
    }


def test_locks_taken_backwards_are_noticed(db):
    @transaction.atomic
    def backwards():
        lock_ledger()
        Roll.lock()

    with pytest.raises(AssertionError, match="LEDGER before ROLL"), locks_in_order():
        backwards()


def test_a_payout_needs_no_row_of_house_rules(cast):
    won_by(cast[0], cast[:4])
    assert not HouseRules.objects.exists()


def test_no_other_module_locks_rows_but_the_senders_which_hold_nothing_else():
    root = Path(locking.__file__).parents[1]
    sources = [
        path for app in ("accounts", "games", "league") for path in root.glob(f"{app}/**/*.py")
    ]
    locks = {str(path.relative_to(root)) for path in sources if "_for_update(" in path.read_text()}
    senders = {"games/notices/retries.py", "games/notices/webhook/delivery.py"}
    assert locks - senders == {"games/locking.py"}


def test_threads_queue_on_sqlite_alone_and_a_failed_transaction_lets_the_next_in(transactional_db):
    def is_free():
        queue = locking._sqlite_writers
        return queue.acquire(blocking=False) and not queue.release()

    with ThreadPoolExecutor(1) as other:
        with suppress(ZeroDivisionError), locking.queue_transaction():
            assert other.submit(is_free).result() == (connection.vendor != "sqlite")
            raise ZeroDivisionError
        assert other.submit(is_free).result()


def test_a_writer_on_sqlite_waits_behind_another_process_that_stands_next(transactional_db):
    def write():
        with closing(connection), locking.queue_transaction():
            pass

    with ThreadPoolExecutor(1) as other, ExitStack() as standing:
        if connection.vendor == "sqlite":
            standing.enter_context(locking._stand_next(give_up_at=math.inf))
        writing = other.submit(write)
        done, _waiting = wait([writing], timeout=0.3 if connection.vendor == "sqlite" else 60)
        assert bool(done) == (connection.vendor != "sqlite")
    writing.result()
