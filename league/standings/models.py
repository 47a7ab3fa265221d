from django.db import models

from accounts.models import User
from games.tables.models import Table


class LedgerRow(models.Model):
    """What one ranked game paid one player, nothing included. Rows are never changed."""

    player = models.ForeignKey(User, models.PROTECT, related_name="ledger")
    table = models.ForeignKey(Table, models.PROTECT, related_name="+")
    at = models.DateTimeField()
    chips = models.IntegerField()
    place = models.PositiveSmallIntegerField()
    won = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "player"], name="paid_once")]

    def __str__(self) -> str:
        return f"{self.chips} from {self.table_id}"
