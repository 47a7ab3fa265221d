"""Routes for monitors."""

from datetime import datetime, timedelta

from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts.middleware import sessionless
from games.tables import grace

LONGEST_SILENCE = timedelta(seconds=30)


@sessionless
@require_safe
def health(request: HttpRequest) -> JsonResponse:
    """200 while players can be served. The sweep waits for this, so it cannot ask for a sweep."""
    return JsonResponse(_pulse())


@sessionless
@require_safe
def clock_health(request: HttpRequest) -> JsonResponse:
    """200 only while the sweep is running too."""
    pulse = _pulse()
    return JsonResponse(pulse, status=200 if pulse["clock"] == "running" else 503)


def _pulse() -> dict[str, str]:
    clock = "running" if is_clock_running(grace.last_beat()) else "stopped"
    return {"web": "running", "clock": clock}


def is_clock_running(beat: datetime | None) -> bool:
    return beat is not None and timezone.now() - beat <= LONGEST_SILENCE
