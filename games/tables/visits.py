"""What is new to a player since their last visit."""

from datetime import timedelta

from django.utils import timezone

from games.tables.models import Occupancy
from games.tables.sight import Sight

# Looks closer together than this are one visit, so that a reload does not wipe the news.
ONE_VISIT = timedelta(minutes=20)


def note_visit(sight: Sight, events: int) -> int:
    """Notes that the viewer has now seen so many events. Gives the number that is old news."""
    place, now = sight.mine, timezone.now()
    if place is None or not sight.is_seated:
        return events
    is_same_visit = place.seen_at is not None and now - place.seen_at < ONE_VISIT
    old = place.seen_before if is_same_visit else place.seen
    Occupancy.objects.filter(pk=place.pk).update(seen=events, seen_before=old, seen_at=now)
    return old
