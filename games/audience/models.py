from django.db import models

from accounts.models import User
from games.tables.models import Table
from games.tables.play_along import MAX_LENGTH


class Follow(models.Model):
    """A spectator's wish to be told of a table's reveals and result."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="+", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "user"], name="follows_once")]

    def __str__(self) -> str:
        return f"Follower of {self.table_id}"


class Prediction(models.Model):
    """A spectator's sealed answer to one of a game's questions."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="+", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    question = models.CharField(max_length=MAX_LENGTH)
    answer = models.CharField(max_length=MAX_LENGTH)
    at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "user", "question"], name="predicts_once")
        ]

    def __str__(self) -> str:
        return f"Prediction at {self.table_id}"


class Score(models.Model):
    """How well a spectator read one finished, ranked game: from -100 to 100, with 0 for chance."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="+", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    points = models.SmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "user"], name="scored_once")]

    def __str__(self) -> str:
        return f"Score at {self.table_id}"


class Coverage(models.Model):
    """How far the job has followed a game for its audience. It goes once the end is dealt with."""

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="+")
    revision = models.PositiveIntegerField()
    last_entry = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return f"Coverage of {self.table_id}"
