"""How often a member or an address may ask for something."""

from contextlib import suppress
from datetime import timedelta
from time import monotonic
from urllib.parse import quote

from django.conf import settings
from django.core.cache import caches
from django.db import DatabaseError
from django.utils import timezone
from django.utils.translation import gettext as _
from redis import RedisError
from redis import TimeoutError as RedisTimeout

from games.exceptions import RateLimited

# In a request's META: the id of the member who sent it, so that the front gives them their turns.
MEMBER = "bluffhouse.member"
# After Redis has hung, nothing is counted for this long, or every move would wait for it.
SECONDS_WITHOUT_REDIS = 5


class _Redis:
    skipped_until = 0.0


def count_request(who: str) -> None:
    """Counts one request by `who`, a member or an address, against this minute's allowance."""
    limit = settings.API_REQUESTS_PER_MINUTE
    if not is_within(who, limit, timedelta(minutes=1)):
        raise RateLimited(_("You may make %d requests a minute. Try again shortly.") % limit)


def is_within(name: str, limit: int, period: timedelta) -> bool:
    """Counts one more under `name`, and says whether this period's count is within the limit."""
    seconds = period.total_seconds()
    key = f"rate:{quote(name)}:{timezone.now().timestamp() // seconds:.0f}"
    # A move matters more than its count, so none is refused because Redis is down or emptied.
    with suppress(RedisError, DatabaseError, ValueError):
        if monotonic() >= _Redis.skipped_until:
            try:
                return _increment(key, 2 * seconds) <= limit
            except RedisTimeout:
                _Redis.skipped_until = monotonic() + SECONDS_WITHOUT_REDIS
    return True


def _increment(key: str, timeout: float) -> int:
    counts = caches["rates"]
    try:
        return counts.incr(key)
    except ValueError:  # The period's first request, unless another process adds the key first.
        return 1 if counts.add(key, 1, timeout) else counts.incr(key)
