from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from unittest.mock import Mock

import pytest
import redis
import time_machine

from league.common import rates
from league.common.counts import SharedCounts


def test_two_connections_lose_no_count_and_a_count_expires(tmp_path, monkeypatch):
    monkeypatch.setattr("league.common.counts.TIMEOUT_SECONDS", 60)
    one, other = (SharedCounts(str(tmp_path / "counts"), {}) for _process in range(2))
    assert (one.add("key", 0, 60), other.add("key", 5, 60)) == (True, False)
    with ThreadPoolExecutor(2) as threads:
        counted = threads.map(lambda each: [each.incr("key") for _n in range(50)], (one, other))
    assert sorted(n for each in counted for n in each) == [*range(1, 101)]

    with time_machine.travel(timedelta(seconds=61)):
        with pytest.raises(ValueError, match="no count"):
            one.incr("key")
        assert other.add("key", 1, 60)


def test_a_hung_redis_is_waited_for_once_and_tried_again_later(monkeypatch):
    increment, seconds = Mock(side_effect=redis.TimeoutError), [0]
    monkeypatch.setattr(rates, "_increment", increment)
    monkeypatch.setattr(rates, "monotonic", lambda: seconds[0])
    monkeypatch.setattr(rates._Redis, "skipped_until", 0)
    waits = []
    for seconds[0] in (0, 1, 2, rates.SECONDS_WITHOUT_REDIS):
        rates.count_request("member 1")
        waits.append(increment.call_count)
    assert waits == [1, 1, 1, 2]
