from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.tables.models import Table, new_code
from games.talk.models import Post

MAX_TEXT_LENGTH = 2000


class Report(models.Model):
    class State(models.TextChoices):
        NEW = "new", _("Waiting")
        TAKEN_UP = "taken-up", _("Being looked into")
        UPHELD = "upheld", _("Upheld")
        DISMISSED = "dismissed", _("Not upheld")
        WITHDRAWN = "withdrawn", _("Withdrawn")

    # Random, since a serial number would count other members' reports.
    id = models.CharField(primary_key=True, max_length=16, default=new_code)
    at = models.DateTimeField()
    reporter = models.ForeignKey(User, models.CASCADE, related_name="+")
    member = models.ForeignKey(User, models.CASCADE, related_name="+")
    # What the reporter knew them as, at an anonymous table.
    alias = models.CharField(max_length=30, blank=True)
    table = models.ForeignKey(Table, models.CASCADE, null=True, related_name="+")
    post = models.ForeignKey(Post, models.SET_NULL, null=True, related_name="+")
    # The post's room is a secret of the game.
    is_from_private_room = models.BooleanField(default=False)
    text = models.TextField()
    state = models.CharField(max_length=10, choices=State, default=State.NEW)
    answer = models.TextField(blank=True)
    dealer = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")

    def __str__(self) -> str:
        return f"Report {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("desk-report", args=[self.pk])

    @property
    def is_open(self) -> bool:
        return self.state in OPEN


OPEN = (Report.State.NEW, Report.State.TAKEN_UP)


class Note(models.Model):
    """What one dealer wants the others to know about a member."""

    member = models.ForeignKey(User, models.CASCADE, related_name="+")
    dealer = models.ForeignKey(User, models.PROTECT, related_name="+")
    at = models.DateTimeField()
    text = models.TextField()

    def __str__(self) -> str:
        return f"Note on {self.member_id}"


class Arrival(models.Model):
    """Whose link a member came by. One who signed up freely has none."""

    member = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    invited_by = models.ForeignKey(User, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return f"Arrival of {self.member_id}"


class Separation(models.Model):
    """Two members who are kept apart. The one with the lower id is `first`."""

    first = models.ForeignKey(User, models.CASCADE, related_name="+", db_index=False)
    second = models.ForeignKey(User, models.CASCADE, related_name="+")
    at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["first", "second"], name="kept_apart_once"),
            models.CheckConstraint(condition=Q(first__lt=F("second")), name="pair_is_in_order"),
        ]

    def __str__(self) -> str:
        return f"{self.first_id} apart from {self.second_id}"


class Sighting(models.Model):
    """The last day on which a member signed in with a browser, known only by its random mark."""

    mark = models.CharField(max_length=64)
    member = models.ForeignKey(User, models.CASCADE, related_name="+")
    day = models.DateField(db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["mark", "member"], name="sighted_once")]

    def __str__(self) -> str:
        return f"Sighting of {self.member_id}"


class Weighing(models.Model):
    """The latest look for collusion. There is one row, or none before the first."""

    at = models.DateTimeField()
    # Of the ids of the games, so that the same ones are not weighed again.
    digest = models.CharField(max_length=64)
    games = models.PositiveIntegerField()
    pairs = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"Weighing of {self.games} games"


class Finding(models.Model):
    """One of the most striking pairs of the latest weighing."""

    player = models.ForeignKey(User, models.CASCADE, related_name="+")
    other = models.ForeignKey(User, models.CASCADE, related_name="+")
    sentence = models.JSONField()
    # That some pair would be as striking if everyone were honest.
    chance = models.FloatField()

    def __str__(self) -> str:
        return f"Finding on {self.player_id} and {self.other_id}"
