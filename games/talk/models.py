from django.db import models

from accounts.models import User
from games.tables.models import Occupancy, Table


class Post(models.Model):
    """A piece of table talk or, with `diary`, an entry in that occupancy's confessional."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    diary = models.ForeignKey(Occupancy, models.CASCADE, null=True, related_name="+")
    at = models.DateTimeField()
    text = models.TextField()
    is_hidden = models.BooleanField(default=False)
    idempotency_key = models.CharField(max_length=64, blank=True)

    class Meta:
        indexes = [models.Index(fields=["author", "at"])]
        constraints = [
            models.UniqueConstraint(
                fields=["table", "author", "idempotency_key"],
                condition=~models.Q(idempotency_key=""),
                name="a_post_appears_once",
            )
        ]

    def __str__(self) -> str:
        return f"Post at {self.table_id}"


class PublishedDiary(models.Model):
    diary = models.OneToOneField(Occupancy, models.CASCADE, primary_key=True, related_name="+")
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Diary {self.diary_id}"
