"""A table's row holds only what anyone who can see the table may know. Secrets lie beside it."""

import secrets
from datetime import timedelta

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext_lazy as _

from accounts.models import Someone, User
from games.engine.bots import AnyBot
from games.engine.phrases import Phrase
from games.engine.registry import get_registry
from games.engine.results import Result
from games.engine.ruleset import AnyRuleset, Phase

CODE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


class Level(models.TextChoices):
    WEAK = "weak", _("Weak")
    STRONG = "strong", _("Strong")

    def bot_of(self, ruleset: AnyRuleset) -> AnyBot:
        return ruleset.all_bots[ruleset.strong_bot if self is Level.STRONG else ruleset.weak_bot]


class Pace(models.TextChoices):
    OFFICIAL = "official", _("Official")
    BRISK = "brisk", _("Brisk")
    LIVE = "live", _("Live")

    def length(self, hours: int) -> timedelta:
        return hours * (timedelta(seconds=5) if self is Pace.LIVE else timedelta(hours=1))

    @property
    def closes_early(self) -> bool:
        return self is not Pace.OFFICIAL


def new_code() -> str:
    """79 random bits, in letters that are hard to misread."""
    return "".join(secrets.choice(CODE_LETTERS) for _letter in range(16))


def could_be_code(text: str) -> bool:
    """False for text that a database or UTF-8 would choke on, such as a null character."""
    return text.isprintable()


class Status(models.TextChoices):
    OPEN = "open", _("Open")
    RUNNING = "running", _("Running")
    PAUSED = "paused", _("Paused")
    FINISHED = "finished", _("Finished")
    VOID = "void", _("Void")


IN_PLAY = (Status.RUNNING, Status.PAUSED)
UNFINISHED = (Status.OPEN, *IN_PLAY)


class Table(models.Model):
    id = models.CharField(primary_key=True, max_length=16, default=new_code)
    game = models.CharField(max_length=64)
    version = models.PositiveSmallIntegerField()
    stored_title = models.JSONField()
    options = models.JSONField(default=dict)
    seats = models.PositiveSmallIntegerField()
    pace = models.CharField(max_length=8, choices=Pace)
    ranked = models.BooleanField()
    private = models.BooleanField(default=False)
    # A league night's table, or one that a dealer opened as a dealer.
    by_dealer = models.BooleanField(default=False)
    least_reliability = models.PositiveSmallIntegerField(default=0)
    allows_extensions = models.BooleanField(default=True)
    # One person and bots, at the deal. It has no clock.
    is_practice = models.BooleanField(default=False)
    host = models.ForeignKey(User, models.PROTECT, related_name="+")
    status = models.CharField(max_length=8, choices=Status, default=Status.OPEN)

    created_at = models.DateTimeField()
    starts_at = models.DateTimeField(null=True)
    dealt_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)

    # The SHA-256 of the secret, from the deal on.
    fingerprint = models.CharField(max_length=64, blank=True)
    stored_phase = models.JSONField(null=True)
    # Only a running table has a deadline. A paused one has time left. Practice has neither.
    deadline = models.DateTimeField(null=True, db_index=True)
    time_left = models.DurationField(null=True)
    # When the phase opened or was resumed: an outage before then cost it nothing.
    running_since = models.DateTimeField(null=True)
    stored_result = models.JSONField(null=True)
    # Counts public changes alone, so that a poll cannot betray a secret move.
    revision = models.PositiveIntegerField(default=0)

    # Set while the players' own pause lasts.
    resumes_at = models.DateTimeField(null=True, db_index=True)
    agreed_pauses = models.DurationField(default=timedelta)
    # The players' proposal: to pause for so many days or, with none, to end their pause.
    proposed_days = models.PositiveSmallIntegerField(default=0)
    proposal_lapses_at = models.DateTimeField(null=True)
    # Stopped with every other table, perhaps on top of the players' own pause.
    in_league_pause = models.BooleanField(default=False)

    fault = models.CharField(max_length=200, blank=True)
    failures = models.PositiveSmallIntegerField(default=0)
    retry_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["-created_at", "id"], name="newest_tables"),
            models.Index(fields=["status", "-created_at", "id"], name="newest_on_a_shelf"),
            # So that a shelf is counted without reading its tables.
            models.Index(fields=["private", "status"], name="shelf_counts"),
        ]

    def __str__(self) -> str:
        return f"{self.game} {self.id}"

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.id])

    @property
    def ruleset(self) -> AnyRuleset:
        return get_registry().get(self.game, self.version)

    @property
    def title(self) -> Phrase:
        return Phrase.model_validate(self.stored_title)

    @property
    def nickname(self) -> str:
        """Enough of the id to tell one's own tables apart."""
        return self.id[:4].upper()

    @property
    def phase(self) -> Phase | None:
        return Phase.model_validate(self.stored_phase) if self.stored_phase else None

    @property
    def result(self) -> Result | None:
        return Result.model_validate(self.stored_result) if self.stored_result else None

    def length_of(self, phase: Phase) -> timedelta:
        return Pace(self.pace).length(phase.hours)

    @property
    def day(self) -> timedelta:
        """24 hours, at this table's pace."""
        return Pace(self.pace).length(24)

    @property
    def is_running(self) -> bool:
        return self.status == Status.RUNNING

    @property
    def closes_early(self) -> bool:
        return self.is_practice or Pace(self.pace).closes_early

    @property
    def may_start(self) -> bool:
        return self.starts_at is None or self.starts_at <= timezone.now()

    def stamp_for(self, occupancy: "Occupancy") -> int:
        """Grows with each change that the seat can see, its own moves among them."""
        return self.revision + occupancy.revision

    def is_hosted_by(self, user: Someone) -> bool:
        """A member hosts until the deal. A dealer's table stays theirs, with or without a seat."""
        return self.host_id == user.pk and (self.by_dealer or self.status == Status.OPEN)


class Snapshot(models.Model):
    """A table's secrets: its invitation code, and from the deal on what play continues from."""

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="+")
    invitation = models.CharField(max_length=16, default=new_code)
    secret = models.CharField(max_length=64, blank=True)
    state = models.JSONField(null=True)

    def __str__(self) -> str:
        return f"Snapshot of {self.table_id}"

    def invites(self, code: str) -> bool:
        return could_be_code(code) and constant_time_compare(code, self.invitation)


class Occupancy(models.Model):
    """One member's time at a table. All but what a `Sitter` shows is theirs alone to see."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="occupancies")
    user = models.ForeignKey(User, models.PROTECT, related_name="occupancies")
    seat = models.PositiveSmallIntegerField(null=True)
    joined_at = models.DateTimeField()
    left_at = models.DateTimeField(null=True)
    # Blank for a person.
    bot_level = models.CharField(max_length=8, choices=Level, blank=True)
    # The `Table.stamp_for` at which a bot last found nothing more to do.
    rested_at = models.PositiveIntegerField(null=True)
    # They have resigned, and keep the seat until a substitute takes it.
    is_on_offer = models.BooleanField(default=False)
    # To the table's latest proposal.
    agrees = models.BooleanField(default=False)
    # It goes with the seat, to any substitute.
    has_extended = models.BooleanField(default=False)

    todo = models.BooleanField(default=False)
    ready = models.BooleanField(default=False)
    # They were Ready in this phase, until a move of their own cleared it.
    was_ready = models.BooleanField(default=False)
    # Still in, at a game in play. It finds a member's few such tables without reading their past.
    is_playing = models.BooleanField(default=False)
    met = models.PositiveIntegerField(default=0)
    missed = models.PositiveIntegerField(default=0)
    missed_in_a_row = models.PositiveIntegerField(default=0)
    is_absent = models.BooleanField(default=False)
    # The key of the phase in which a substitute sat down. Missing it is not held against them.
    arrived_in = models.CharField(max_length=64, blank=True)
    notes = models.JSONField(null=True)
    # Counts the changes that only this member can see.
    revision = models.PositiveIntegerField(default=0)
    # How much of their log they had seen by their last look, and by the end of the visit before.
    seen = models.PositiveIntegerField(default=0)
    seen_before = models.PositiveIntegerField(default=0)
    seen_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "user"], name="one_seat_for_a_member"),
            models.UniqueConstraint(
                fields=["table", "seat"], condition=Q(left_at=None), name="one_member_in_a_seat"
            ),
        ]
        # Each holds only the few seats that are asked for across the league.
        indexes = [
            models.Index(fields=["table"], condition=Q(is_on_offer=True), name="seats_on_offer"),
            models.Index(fields=["user"], condition=Q(todo=True), name="seats_that_owe"),
            models.Index(fields=["user"], condition=Q(is_playing=True), name="seats_in_play"),
            models.Index(fields=["table"], condition=~Q(bot_level=""), name="seats_of_bots"),
        ]

    def __str__(self) -> str:
        return f"Seat {self.seat} at {self.table_id}"

    @property
    def has_a_say(self) -> bool:
        """Whether their Ready, and their answer to a proposal, are waited for."""
        return self.is_playing and not self.is_on_offer


class Oversight(models.Model):
    """A dealer's tie to one table: they are named to run it, or have seen its hands, or both."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    dealer = models.ForeignKey(User, models.PROTECT, related_name="+")
    is_named = models.BooleanField(default=False)
    has_looked = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "dealer"], name="one_oversight_for_a_dealer")
        ]

    def __str__(self) -> str:
        return f"Dealer at {self.table_id}"


class Input(models.Model):
    """A move or, with no seat, the closing of a phase. In order, they replay the game."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    at = models.DateTimeField()
    phase = models.CharField(max_length=64)
    seat = models.PositiveSmallIntegerField(null=True)
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    move = models.JSONField(null=True)
    # A hash, so that any text a client sends fits any database.
    idempotency_key = models.CharField(max_length=64, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["table", "phase"], condition=Q(seat=None), name="a_phase_closes_once"
            ),
            models.UniqueConstraint(
                fields=["table", "user", "idempotency_key"],
                condition=~Q(idempotency_key=""),
                name="a_move_acts_once",
            ),
        ]

    def __str__(self) -> str:
        return f"Input in {self.phase} at {self.table_id}"


class LogEntry(models.Model):
    """An event, for one seat or, with none, for everyone."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    at = models.DateTimeField()
    kind = models.CharField(max_length=64)
    sentence = models.JSONField()
    seat = models.PositiveSmallIntegerField(null=True)
    # A replay gives it again, unlike the site's own news of pauses and substitutes.
    by_rules = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.kind} at {self.table_id}"


class Heartbeat(models.Model):
    """When the sweep last ran. There is one row, or none before the first sweep."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.at.isoformat()
