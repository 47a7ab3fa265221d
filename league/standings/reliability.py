"""The share of their deadlines that a player has met, in finished games."""

from django.db.models import Sum

from accounts.models import User
from games.tables.models import Occupancy, Status


def reliability_of(player: User) -> int | None:
    """In per cent, rounded down. None for one who has had no deadline yet."""
    finished = Occupancy.objects.filter(user=player, table__status=Status.FINISHED)
    marks = finished.aggregate(met=Sum("met", default=0), missed=Sum("missed", default=0))
    deadlines: int = marks["met"] + marks["missed"]
    return 100 * marks["met"] // deadlines if deadlines else None
