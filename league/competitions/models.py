"""A cup has rounds, a round has heats, and a heat is one table, which may be dealt again."""

from datetime import timedelta

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.tables.models import Pace, Table
from league.standings.models import Season


class Cup(models.Model):
    """A season's play-offs are one too. Its row is locked for any change to it."""

    class Status(models.TextChoices):
        COMING = "coming", _("To come")
        RUNNING = "running", _("Under way")
        FINISHED = "finished", _("Finished")
        CANCELLED = "cancelled", _("Called off")

    class Seeding(models.TextChoices):
        STANDINGS = "standings", _("By the standings")
        RATINGS = "ratings", _("By the ratings at the first round’s game")
        LOT = "lot", _("By lot")

    name = models.CharField(max_length=100)
    # The season whose title it decides.
    season = models.OneToOneField(Season, models.CASCADE, null=True, related_name="play_offs")
    # Who set it up, and hosts its tables if they can. Null for play-offs that nobody has planned.
    host = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    status = models.CharField(max_length=9, choices=Status, default=Status.COMING)
    # When entries close, and the first round is dealt. Play-offs wait for their season instead.
    starts_at = models.DateTimeField(null=True)
    is_open = models.BooleanField(default=False)
    # How many play, if not all who enter. The lower seeds are reserves.
    limit = models.PositiveSmallIntegerField(null=True)
    seeding = models.CharField(max_length=9, choices=Seeding, default=Seeding.STANDINGS)
    pace = models.CharField(max_length=8, choices=Pace, default=Pace.OFFICIAL)
    # From one round's end to the next one's deal, in which a player can decline.
    interval = models.DurationField(default=timedelta(days=1))
    ranked = models.BooleanField(default=True)
    # The final's, by place.
    prizes = models.JSONField(null=True)

    champions = models.ManyToManyField(User, related_name="cups_won")
    ended_at = models.DateTimeField(null=True)
    # When the job next has something to do, unless a table ends first.
    due_at = models.DateTimeField(null=True, db_index=True)
    # A dealer has stopped it: results are noted, but nothing is drawn or dealt.
    is_held = models.BooleanField(default=False)
    fault = models.CharField(max_length=200, blank=True)
    retry_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("cup", args=[self.pk])

    @property
    def is_coming(self) -> bool:
        return self.status == self.Status.COMING

    @property
    def is_running(self) -> bool:
        return self.status == self.Status.RUNNING

    @property
    def takes_entries(self) -> bool:
        """One that is on hold, or cannot be dealt, is still to come after its hour."""
        is_in_time = self.starts_at is not None and timezone.now() < self.starts_at
        return self.is_open and self.is_coming and is_in_time

    @property
    def latest_round(self) -> "Round | None":
        return self.rounds.order_by("number").last()


class Terms(models.Model):
    """What a round plays."""

    game = models.CharField(max_length=64, blank=True)
    stored_title = models.JSONField(null=True)
    options = models.JSONField(default=dict)
    # The preferred size or, for the final, the largest.
    table_size = models.PositiveSmallIntegerField(default=0)
    # How many go through from each table. 0 for the final.
    advancing = models.PositiveSmallIntegerField(default=0)

    class Meta:
        abstract = True

    @property
    def is_final(self) -> bool:
        return not self.advancing

    def copy_terms(self, other: "Terms") -> None:
        for field in Terms._meta.fields:
            setattr(self, field.attname, getattr(other, field.attname))


class Stage(Terms):
    """The plan for a round. The last is the final, and the one before it repeats as needed."""

    cup = models.ForeignKey(Cup, models.CASCADE, related_name="stages")
    number = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["cup", "number"], name="staged_once")]

    def __str__(self) -> str:
        return f"Stage {self.number} of cup {self.cup_id}"


class Entrant(models.Model):
    cup = models.ForeignKey(Cup, models.CASCADE, related_name="entrants")
    member = models.ForeignKey(User, models.CASCADE, related_name="+")
    # From 1. It is 0 until the cup begins.
    seed = models.PositiveSmallIntegerField(default=0)
    has_withdrawn = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["cup", "member"], name="entered_once")]

    def __str__(self) -> str:
        return f"Member {self.member_id} in cup {self.cup_id}"

    @property
    def may_play(self) -> bool:
        return not self.has_withdrawn and self.member.is_active and not self.member.is_suspended


class Round(Terms):
    """Until it is dealt it has only berths. Its terms and heats depend on how many those are."""

    cup = models.ForeignKey(Cup, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    deals_at = models.DateTimeField()
    is_dealt = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["cup", "number"], name="drawn_once")]

    def __str__(self) -> str:
        return f"Round {self.number} of cup {self.cup_id}"


class Heat(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="heats")
    number = models.PositiveSmallIntegerField()
    # Which deal counts: the first, unless a game was void or had no winner.
    attempt = models.PositiveSmallIntegerField(default=1)
    # Null once that deal is made.
    deals_at = models.DateTimeField(null=True)
    is_settled = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "number"], name="one_of_each_heat")]

    def __str__(self) -> str:
        return f"Heat {self.number} of round {self.round_id}"


class Deal(models.Model):
    heat = models.ForeignKey(Heat, models.CASCADE, related_name="deals")
    attempt = models.PositiveSmallIntegerField()
    table = models.OneToOneField(Table, models.PROTECT, related_name="+")
    # Its table has ended or been voided, and the job has yet to look.
    is_news = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["heat", "attempt"], name="dealt_once")]
        indexes = [models.Index(fields=["heat"], condition=Q(is_news=True), name="deals_to_read")]

    def __str__(self) -> str:
        return f"Deal {self.attempt} of heat {self.heat_id}"


class Berth(models.Model):
    """An entrant's part in a round. With no heat in a round that is dealt, it is a bye."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="berths")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="berths")
    heat = models.ForeignKey(Heat, models.CASCADE, null=True, related_name="berths")
    seat = models.PositiveSmallIntegerField(null=True)
    # Whose berth it was, before they declined or a substitute took their seat.
    stands_in_for = models.ForeignKey(Entrant, models.SET_NULL, null=True, related_name="+")
    place = models.PositiveSmallIntegerField(null=True)
    # In the final, it means the title.
    is_through = models.BooleanField(default=False)
    # Someone with the same place did not go through.
    by_seeding = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["round", "entrant"], name="one_berth_in_a_round")
        ]

    def __str__(self) -> str:
        return f"Entrant {self.entrant_id} in round {self.round_id}"
