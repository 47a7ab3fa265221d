"""How many requests a member may make in a minute."""

from contextlib import suppress
from functools import cache
from urllib.parse import quote

from django.conf import settings
from django.core.cache import caches
from django.utils import timezone
from django.utils.translation import gettext as _
from redis import Redis, RedisError

from games.exceptions import RateLimited

SECONDS_KEPT = 120


def count_request(who: str) -> None:
    """Counts one request by `who`, a member or an address, against this minute's allowance."""
    most, key = settings.API_REQUESTS_PER_MINUTE, f"rate:{quote(who)}:{timezone.now():%j%H%M}"
    # A move matters more than its count, so none is refused because Redis is down or emptied.
    with suppress(RedisError, ValueError):
        if _increment(key) > most:
            raise RateLimited(_("You may make %d requests a minute. Try again shortly.") % most)


def _increment(key: str) -> int:
    if not settings.REDIS_URL:
        counts = caches["rates"]
        return 1 if counts.add(key, 1, timeout=SECONDS_KEPT) else counts.incr(key)
    # Django's cache would go to Redis three times, with a new client for each.
    count = _get_redis().incr(key)
    if count == 1:
        _get_redis().expire(key, SECONDS_KEPT)
    return count


@cache
def _get_redis() -> Redis:
    return Redis.from_url(settings.REDIS_URL, **settings.CACHES["default"]["OPTIONS"])
