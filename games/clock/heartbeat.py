"""The sweep's pulse. A gap in it is an outage."""

from django.db import transaction
from django.utils import timezone

from games.tables import grace, outages
from games.tables.models import Heartbeat


def beat() -> None:
    """Writes the new heartbeat, and in the same transaction gives back any outage."""
    with transaction.atomic():
        pulse, _created = Heartbeat.objects.select_for_update().get_or_create(
            pk=1, defaults={"at": timezone.now}
        )
        now = timezone.now()
        if grace.is_outage(pulse.at, now):
            outages.give_back(pulse.at, now)
        pulse.at = now
        pulse.save()
