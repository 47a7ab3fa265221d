from datetime import date, datetime

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.engine.phrases import Phrase
from games.tables import damage
from games.tables.models import Pace, Table


class Seating(models.TextChoices):
    MIXED = "mixed", _("Mixed: those who have met lately are kept apart")
    STANDING = "standing", _("By standing: the leaders play each other")


class Terms(models.Model):
    """What is played, and how. A night copies them from its series, and may then differ."""

    game = models.CharField(max_length=64)
    stored_title = models.JSONField()
    options = models.JSONField(default=dict)
    pace = models.CharField(max_length=8, choices=Pace)
    table_size = models.PositiveSmallIntegerField()
    seating = models.CharField(
        max_length=8, choices=Seating, default=Seating.MIXED, db_default=Seating.MIXED
    )
    # By place. Null for the usual prizes.
    prizes = models.JSONField(null=True)
    roll_call = models.DurationField()
    # A member who is away within this many days, counted from the night, is left out.
    days_of_play = models.PositiveSmallIntegerField()
    # Then who has signed up, and the draw, are hidden from the dealers too.
    anonymous = models.BooleanField(default=False, db_default=False)
    # Null to follow the house rules at the deal.
    people_only = models.BooleanField(null=True)
    host = models.ForeignKey(User, models.PROTECT, related_name="+")

    class Meta:
        abstract = True

    @property
    def title(self) -> Phrase:
        return damage.read_title(self)

    def copy_terms(self, other: "Terms") -> None:
        for field in Terms._meta.fields:
            setattr(self, field.attname, getattr(other, field.attname))

    def has_terms_of(self, other: "Terms") -> bool:
        """The host is not compared."""
        names = [field.attname for field in Terms._meta.fields if field.name != "host"]
        return all(getattr(self, name) == getattr(other, name) for name in names)


class Series(Terms):
    """One or more nights that a dealer scheduled together. Its row is locked to change them."""

    # On the wall clock of the league's time zone.
    hour = models.TimeField()
    every_weeks = models.PositiveSmallIntegerField(default=0)
    until = models.DateField(null=True)
    # The first day that may have no night yet. Null when the series needs no more.
    next_day = models.DateField(null=True)

    def __str__(self) -> str:
        return f"Nights of {self.game}"

    def includes(self, day: date, first_day: date) -> bool:
        """Whether it has a night on `day`, if it begins on `first_day`."""
        if not self.every_weeks:
            return day == first_day
        is_in_step = (day - first_day).days % (7 * self.every_weeks) == 0
        return is_in_step and first_day <= day <= (self.until or day)


class Night(Terms):
    class Status(models.TextChoices):
        COMING = "coming", _("Coming")
        DEALT = "dealt", _("Dealt")
        CANCELLED = "cancelled", _("Cancelled by a dealer")
        DROPPED = "dropped", _("Cancelled, since its series ended or changed")
        OVERTAKEN = "overtaken", _("Called off, since the site was down until the next night")
        FAILED = "failed", _("Called off, since it could not be dealt")

    series = models.ForeignKey(Series, models.CASCADE, related_name="nights")
    status = models.CharField(max_length=9, choices=Status, default=Status.COMING)
    # Its day in the series, even if it was moved to another day or cancelled.
    series_day = models.DateField()
    # Set when a dealer changes this night alone, so that a change of the series keeps that.
    has_own_hour = models.BooleanField(default=False)
    has_own_terms = models.BooleanField(default=False)
    starts_at = models.DateTimeField()
    calls_at = models.DateTimeField()
    # When the roll call closes: at the hour, unless an outage has lengthened it.
    closes_at = models.DateTimeField()
    # When the job last checked this night. A long gap since then means an outage.
    watched_at = models.DateTimeField()
    called_at = models.DateTimeField(null=True)
    was_reminded = models.BooleanField(default=False)
    # Counts changes of plan, so that members can be told the same kind of news afresh.
    revision = models.PositiveIntegerField(default=0)
    redraws = models.PositiveIntegerField(default=0)
    tables = models.ManyToManyField(Table, related_name="+")

    fault = models.CharField(max_length=200, blank=True)
    failures = models.PositiveSmallIntegerField(default=0)
    retry_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(fields=["status", "calls_at"])]

    def __str__(self) -> str:
        return f"{self.game} at {self.starts_at.isoformat()}"

    def get_absolute_url(self) -> str:
        return reverse("night", args=[self.pk])

    @property
    def lane(self) -> str:
        """Of the long work that deals it."""
        return f"night {self.pk}"

    @property
    def is_coming(self) -> bool:
        return self.status == self.Status.COMING

    @property
    def is_calling(self) -> bool:
        return self.is_coming and self.calls_at <= timezone.now()

    def set_hour(self, starts_at: datetime) -> None:
        self.starts_at = self.closes_at = starts_at
        self.calls_at, self.watched_at = starts_at - self.roll_call, timezone.now()


class LeftOut(models.TextChoices):
    UNANSWERED = "unanswered", _("Did not confirm")
    AWAY = "away", _("Away")
    REFUSED = "refused", _("Cannot take a seat")
    NO_ROOM = "no-room", _("No seat left")
    APART = "apart", _("Kept apart from another player")


class SignUp(models.Model):
    class Placing(models.IntegerChoices):
        """Their priority for a seat, after a dealer has adjusted the draw."""

        PINNED = 0
        IN_TURN = 1
        LAST = 2

    night = models.ForeignKey(Night, models.CASCADE, related_name="sign_ups")
    member = models.ForeignKey(User, models.CASCADE, related_name="+")
    confirmed_at = models.DateTimeField(null=True)

    # Their table in a draw that a dealer has adjusted, counted from 0.
    drawn_to = models.PositiveSmallIntegerField(null=True)
    placing = models.PositiveSmallIntegerField(choices=Placing, default=Placing.IN_TURN)

    table = models.ForeignKey(Table, models.SET_NULL, null=True, related_name="+")
    left_out = models.CharField(max_length=10, choices=LeftOut, blank=True)
    # Shown only to the member, since it may reveal how many private tables they sit at.
    refusal = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["night", "member"], name="signed_up_once")]

    def __str__(self) -> str:
        return f"Member {self.member_id} for night {self.night_id}"


class Absence(models.Model):
    """Days on the member's own calendar, first and last included. For them and dealers to see."""

    member = models.ForeignKey(User, models.CASCADE, related_name="+")
    first = models.DateField()
    last = models.DateField()

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(first__lte=models.F("last")), name="away_in_order"
            )
        ]

    def __str__(self) -> str:
        return f"{self.first} to {self.last}"
