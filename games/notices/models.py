from django.db import models

from accounts.models import User
from games.tables.models import Table


class Kind(models.TextChoices):
    DEAL = "deal"
    PHASE = "phase"
    REMINDER = "reminder"
    INTERRUPTION = "interruption"
    RESULT = "result"
    LEAGUE = "league"


class Notice(models.Model):
    """That a member is to be told about a table. The words are found when it is sent."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    table = models.ForeignKey(Table, models.CASCADE, null=True, related_name="+")
    # A notice about no table brings its own words, and the page to go to.
    sentence = models.JSONField(null=True)
    path = models.CharField(max_length=200, blank=True)
    kind = models.CharField(max_length=16, choices=Kind)
    key = models.CharField(max_length=64)
    created_at = models.DateTimeField()
    # Null once the notice is sent, dropped or given up.
    due_at = models.DateTimeField(null=True, db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    sent_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "table", "kind", "key"], name="told_once"),
            models.UniqueConstraint(
                fields=["user", "key"], condition=models.Q(table=None), name="told_league_news_once"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.kind} at {self.table_id}"
