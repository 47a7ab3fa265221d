"""How many requests a member may make in a minute."""

from contextlib import suppress
from urllib.parse import quote

from django.conf import settings
from django.core.cache import caches
from django.utils import timezone
from django.utils.translation import gettext as _
from redis import RedisError

from games.exceptions import RateLimited

TIMEOUT_SECONDS = 120


def count_request(who: str) -> None:
    """Counts one request by `who`, a member or an address, against this minute's allowance."""
    limit, key = settings.API_REQUESTS_PER_MINUTE, f"rate:{quote(who)}:{timezone.now():%j%H%M}"
    # A move matters more than its count, so none is refused because Redis is down or emptied.
    with suppress(RedisError, ValueError):
        if _increment(key) > limit:
            raise RateLimited(_("You may make %d requests a minute. Try again shortly.") % limit)


def _increment(key: str) -> int:
    counts = caches["rates"]
    try:
        return counts.incr(key)
    except ValueError:  # The minute's first request, unless another process adds the key first.
        return 1 if counts.add(key, 1, TIMEOUT_SECONDS) else counts.incr(key)
