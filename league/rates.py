"""How many requests a member may make in a minute."""

from contextlib import suppress
from urllib.parse import quote

from django.conf import settings
from django.core.cache import caches
from django.utils import timezone
from django.utils.translation import gettext as _
from redis import RedisError

from games.tables.refusals import TooFast


def spend(who: str) -> None:
    """Counts one request by `who`, a member or an address, against this minute's allowance."""
    most, counts = settings.API_REQUESTS_PER_MINUTE, caches["rates"]
    key = f"rate:{quote(who)}:{timezone.now():%H%M}"
    # A move matters more than its count, so none is refused because Redis is down or emptied.
    with suppress(RedisError, ValueError):
        if not counts.add(key, 1, timeout=120) and counts.incr(key) > most:
            raise TooFast(_("You may make %d requests a minute. Try again shortly.") % most)
