"""What a push says. A lock screen is public, so it has headlines, and never an event or a card."""

import json
from datetime import timedelta

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.notices.digest import Digest

# A line at its widest is 400 bytes, so a push is well inside the 4 KB that every service takes.
MOST_LINES = 5
LONGEST_LINE = 100
SHELF_LIFE = timedelta(days=1)


def payload(digest: Digest) -> bytes:
    lines = [news.headline for news in digest.tables]
    paths = {news.sight.table.get_absolute_url() for news in digest.tables}
    if digest.league:
        lines.append(_("News from the league"))
        paths |= {notice.path for notice in digest.league}
    title, *body = (
        line[:LONGEST_LINE]
        for line in [digest.headline, *(each for each in lines if each != digest.headline)]
    )
    path = paths.pop() if len(paths) == 1 else reverse("notices")
    message = {"title": title, "body": "\n".join(body[:MOST_LINES]), "path": path}
    return json.dumps(message, ensure_ascii=False).encode()


def headers(digest: Digest) -> dict[str, str]:
    """A phone that is off until after the deadline is not told to move."""
    deadline = digest.deadline
    life = max(deadline - timezone.now(), timedelta()) if deadline else SHELF_LIFE
    return {"TTL": str(int(life.total_seconds())), "Urgency": "high" if deadline else "normal"}
