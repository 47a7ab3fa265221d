from datetime import datetime

from django.db import connection, models
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.sql import run_sql
from games.tables.models import Occupancy, Table


class Role(models.TextChoices):
    """In what office somebody spoke."""

    MEMBER = "member", _("Member")
    HOST = "host", _("Host")
    DEALER = "dealer", _("Dealer")


class Post(models.Model):
    """Something said in one of a table's rooms. A room has no row: `rooms.py` knows it by a key."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    room = models.CharField(max_length=40)
    # From 1 in each room. The id is never shown, since it counts the posts of secret rooms.
    number = models.PositiveIntegerField()
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    role = models.CharField(max_length=8, choices=Role, default=Role.MEMBER)
    # The number of the alias that it was written under, at an anonymous table.
    alias = models.PositiveIntegerField(default=0, db_default=0)
    # Whose confessional the room is, if it is one.
    diary = models.ForeignKey(Occupancy, models.CASCADE, null=True, related_name="+")
    at = models.DateTimeField()
    text = models.TextField()
    html = models.TextField()
    is_hidden = models.BooleanField(default=False)
    idempotency_key = models.CharField(max_length=64, blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["author", "at"]),
            models.Index(fields=["table"], condition=models.Q(number=1), name="first_posts"),
            models.Index(
                fields=["table", "room"], condition=models.Q(is_hidden=True), name="hidden_posts"
            ),
        ]
        constraints = [
            models.UniqueConstraint(fields=["table", "room", "number"], name="numbered_once"),
            models.UniqueConstraint(
                fields=["table", "author", "idempotency_key"],
                condition=~models.Q(idempotency_key=""),
                name="a_post_appears_once",
            ),
        ]

    def __str__(self) -> str:
        return f"Post at {self.table_id}"

    @staticmethod
    def check_author(
        table_id: str, author_id: int, key_digest: str, since: datetime
    ) -> tuple[int | None, int]:
        """The id of their post here with that key, and how many they have made since then."""
        # The last condition on the key lets SQLite use the partial index of `a_post_appears_once`.
        ((repeated, lately),) = run_sql(
            "SELECT (SELECT id FROM talk_post WHERE table_id = %s AND author_id = %s "
            "AND idempotency_key = %s AND NOT (idempotency_key = '')), "
            "(SELECT COUNT(*) FROM talk_post WHERE author_id = %s AND at > %s)",
            *(table_id, author_id, key_digest, author_id),
            connection.ops.adapt_datetimefield_value(since),
        )
        return repeated, lately


class PublishedDiary(models.Model):
    diary = models.OneToOneField(Occupancy, models.CASCADE, primary_key=True, related_name="+")
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Diary {self.diary_id}"


class Bookmark(models.Model):
    """How far a player or a host has read a room. The first post that reaches them makes it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    room = models.CharField(max_length=40)
    # The numbers of the last post that reached them, and of the last that they have read.
    latest = models.PositiveIntegerField()
    read_to = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "table", "room"], name="one_bookmark_in_a_room")
        ]

    def __str__(self) -> str:
        return f"Bookmark at {self.table_id}"
