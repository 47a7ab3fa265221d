"""Watching the order in which each transaction takes its locks."""

from collections import defaultdict
from contextlib import contextmanager
from unittest.mock import patch

from django.db import connection

from games import locking
from games.locking import Lock

# There is only one of each, so to ask for it again never waits.
SINGLE = {Lock.HEARTBEAT, Lock.ROLL, Lock.LEDGER}


@contextmanager
def locks_in_order():
    """Gives each pair of locks that was held together, and fails if one was taken backwards."""
    depth, held, pairs = len(connection.savepoint_ids), defaultdict(set), set()

    def note(lock):
        # Inside a test's own transaction, the outermost savepoint stands for the site's.
        assert len(connection.savepoint_ids) > depth, f"{lock.name} outside a transaction"
        earlier = held[connection.savepoint_ids[depth] or object()]
        if lock not in earlier & SINGLE:
            pairs.update((first, lock) for first in earlier - {lock})
        earlier.add(lock)

    with patch.object(locking, "require_transaction", note):
        yield pairs
    backwards = [f"{first.name} before {then.name}" for first, then in pairs if first > then]
    assert not backwards, backwards
