"""Files of any length. They are made a piece at a time, as the reader takes them."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from allauth.account.adapter import get_adapter
from django.db.models import QuerySet
from django.http import HttpRequest, StreamingHttpResponse
from django.utils import timezone, translation
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from games.exceptions import RateLimited
from league.common import rates

DOWNLOADS_A_MINUTE = 10
BATCH = 2000


def count_download(request: HttpRequest) -> None:
    user = request.user
    who = f"member {user.pk}" if user.pk else f"visitor {get_adapter().get_client_ip(request)}"
    if not rates.is_within(f"downloads of {who}", DOWNLOADS_A_MINUTE, timedelta(minutes=1)):
        raise RateLimited(
            _("You may download %d files a minute. Try again shortly.") % DOWNLOADS_A_MINUTE
        )


def send_file(name: str, content_type: str, pieces: Iterator[str]) -> StreamingHttpResponse:
    language, zone = translation.get_language(), timezone.get_current_timezone()

    def make_piece() -> str | None:
        # The request is over by now, and each piece may be made on another thread.
        with translation.override(language), timezone.override(zone):
            return next(pieces, None)

    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return StreamingHttpResponse(iter(make_piece, None), content_type, headers=headers)


def split_ids(rows: QuerySet[Any], size: int = BATCH) -> Iterator[list[Any]]:
    """Of the rows that there are now, in their order. No cursor stays open between two batches."""
    ids = [*rows.values_list("pk", flat=True)]
    return (ids[start : start + size] for start in range(0, len(ids), size))
