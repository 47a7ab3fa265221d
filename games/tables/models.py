"""A table's row holds only what anyone who can see the table may know. Secrets are in Snapshot.

Django takes longer to build a query than the database takes to run it, so the statements of a move
and a poll are written as SQL here. Everything else uses the ORM.
"""

import json
import secrets
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

from django.db import connection, models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext_lazy as _

from accounts.models import Someone, User
from games.engine.bots import AnyBot
from games.engine.events import HOST, Mover
from games.engine.phrases import Phrase
from games.engine.registry import get_registry
from games.engine.results import Result
from games.engine.ruleset import AnyRuleset, Phase
from games.engine.values import Json
from games.locking import Lock, add_lock_clause
from games.sql import fetch_models, run_sql

CODE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
MAX_NAME_LENGTH = 60

# What the `seat` of an input or a log entry holds for the host, since null there is taken.
HOSTS_SEAT = 32767


def store_mover(mover: Mover | None) -> int | None:
    return HOSTS_SEAT if mover == HOST else mover


def read_mover(seat: int | None) -> Mover | None:
    return HOST if seat == HOSTS_SEAT else seat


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


def _make_placeholders(values: Sequence[object]) -> str:
    return ", ".join(["%s"] * len(values)) or "NULL"


def new_code() -> str:
    """79 random bits, in letters that are hard to misread."""
    return "".join(secrets.choice(CODE_LETTERS) for _letter in range(16))


def make_nickname(table_id: str) -> str:
    """Enough of the id to tell one's own tables apart."""
    return table_id[:4].upper()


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
# A snapshot `s`, and the heartbeat: a deadline is right only with the heartbeat of the same moment.
SNAPSHOT_COLUMNS = "s.invitation, s.secret, s.state, (SELECT at FROM tables_heartbeat) AS beat"
# Of a viewer of table `t`: as its occupant `o`, as its host `h`, or else as a spectator.
OWN_REVISION = (
    "COALESCE(o.revision, h.revision, "
    "(SELECT revision FROM tables_audience WHERE table_id = t.id), 0)"
)


def filter_hiding_names(path: str = "") -> Q:
    """The tables of which `hides_names` is true. For rows that name one, `path` is "table__"."""
    return Q(**{f"{path}anonymous": True, f"{path}stored_result__isnull": True})


HIDES_NAMES = filter_hiding_names()


class Table(models.Model):
    id = models.CharField(primary_key=True, max_length=16, default=new_code)
    game = models.CharField(max_length=64)
    version = models.PositiveSmallIntegerField()
    stored_title = models.JSONField()
    # What its host called it. Without one it goes by its game and its nickname.
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True, db_default="")
    options = models.JSONField(default=dict)
    seats = models.PositiveSmallIntegerField()
    pace = models.CharField(max_length=8, choices=Pace)
    ranked = models.BooleanField()
    private = models.BooleanField(default=False)
    # A league night's table, or one that a dealer opened as a dealer.
    by_dealer = models.BooleanField(default=False)
    # A dealer's chips for first place, second and so on. Null for the usual prizes.
    prizes = models.JSONField(null=True)
    # The house rules' when it was opened, by the number of winners. Null for the games' own.
    usual_prizes = models.JSONField(null=True)
    # Whether it has had a `Reservation`, so that other tables cost no query for them.
    is_reserved = models.BooleanField(default=False, db_default=False)
    least_reliability = models.PositiveSmallIntegerField(default=0)
    allows_extensions = models.BooleanField(default=True)
    # Whether everyone is told how many are Ready.
    shows_ready = models.BooleanField(default=False)
    # The finished table at which "Same again" opened this one.
    follows = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    allows_private_talks = models.BooleanField(default=False, db_default=False)
    # Its players have aliases until it has a result. Until then `host` is a secret too.
    anonymous = models.BooleanField(default=False, db_default=False)
    # It seats no bot, and takes no player's move by token.
    people_only = models.BooleanField(default=False, db_default=False)
    # One person and bots, at the deal. It has no clock.
    is_practice = models.BooleanField(default=False)
    host = models.ForeignKey(User, models.PROTECT, related_name="+")
    # Its game is run by a person. Then `host` has no seat, and has one of its `Host` rows.
    is_hosted = models.BooleanField(default=False, db_default=False)
    status = models.CharField(max_length=8, choices=Status, default=Status.OPEN)

    created_at = models.DateTimeField()
    starts_at = models.DateTimeField(null=True)
    dealt_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)

    # The SHA-256 of the secret, from the deal on.
    fingerprint = models.CharField(max_length=64, blank=True)
    stored_phase = models.JSONField(null=True)
    # Only a running table has a deadline. A paused one has time left. Practice has neither,
    # and nor has a phase that waits for the host.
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

    _read_phase: tuple[object, Phase | None] = None, None

    class Meta:
        indexes = [
            models.Index(fields=["-created_at", "id"], name="newest_tables"),
            models.Index(fields=["status", "-created_at", "id"], name="newest_on_a_shelf"),
            # So that the tables of one status are counted from the index alone.
            models.Index(fields=["private", "status"], name="shelf_counts"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["follows"],
                condition=Q(follows__isnull=False) & ~Q(status=Status.VOID),
                name="one_rematch_for_a_table",
            )
        ]

    def __str__(self) -> str:
        return f"{self.game} {self.id}"

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.id])

    @classmethod
    def lock(cls, table_id: str) -> "Table | None":
        # Nothing is joined: a statement that waits for a lock still sees other rows as they were.
        select = add_lock_clause(Lock.TABLE, "SELECT * FROM tables_table WHERE id = %s")
        return next(iter(fetch_models(cls, select, table_id)), None)

    @classmethod
    def list_with_snapshots(
        cls, ids: Sequence[str], user_id: int | None
    ) -> list[tuple["Table", "Snapshot", dict[str, Any]]]:
        """Each with those fields of the user's occupancy that a move changes, and a page shows.

        One statement, so that the state, the deadline, the heartbeat, the viewer's duties and the
        counts in a poll's token are of one moment.
        """
        tables = fetch_models(
            cls,
            f"SELECT t.*, {SNAPSHOT_COLUMNS}, o.todo, o.ready, o.was_ready, "
            f"{OWN_REVISION} AS own "
            "FROM tables_table t JOIN tables_snapshot s ON s.table_id = t.id "
            "LEFT JOIN tables_occupancy o ON o.table_id = t.id AND o.user_id = %s "
            "LEFT JOIN tables_host h ON h.table_id = t.id AND h.user_id = %s "
            f"WHERE t.id IN ({_make_placeholders(ids)})",
            user_id,
            user_id,
            *ids,
        )
        found: list[tuple[Table, Snapshot, dict[str, Any]]] = []
        for table in tables:
            # The other columns are left on the table, which must hold no secret.
            take = vars(table).pop
            snapshot = Snapshot.of(table.pk, *map(take, ("invitation", "secret", "state", "beat")))
            flags = {name: bool(take(name)) for name in ("todo", "ready", "was_ready")}
            found.append((table, snapshot, {"revision": take("own"), **flags}))
        return found

    @classmethod
    def list_waiting_for_host(cls, user_id: int) -> list["Table"]:
        """Those of which `waits_for_host` is true, and which this user hosts. Every page asks."""
        return fetch_models(
            cls,
            "SELECT t.* FROM tables_host h JOIN tables_table t ON t.id = h.table_id "
            "WHERE h.user_id = %s AND h.left_at IS NULL AND t.status = %s AND t.deadline IS NULL "
            "ORDER BY t.running_since, t.id",
            user_id,
            Status.RUNNING.value,
        )

    @staticmethod
    def read_revisions(table_id: str, user_id: int) -> tuple[int, int] | None:
        """The table's public count of changes, and the user's own."""
        rows = run_sql(
            f"SELECT t.revision, {OWN_REVISION if user_id else 0} FROM tables_table t "
            "LEFT JOIN tables_occupancy o ON o.table_id = t.id AND o.user_id = %s "
            "LEFT JOIN tables_host h ON h.table_id = t.id AND h.user_id = %s WHERE t.id = %s",
            user_id,
            user_id,
            table_id,
        )
        return rows[0] if rows else None

    @classmethod
    def list_played_by(cls, user_id: int) -> list[tuple["Table", "Occupancy"]]:
        """With what they owe, most urgent first. No practice.

        One who is out can still be asked something, as a juror is.
        """
        owed = ("todo", "ready", "agrees", "is_on_offer", "is_playing")
        tables = fetch_models(
            cls,
            f"SELECT t.*, {', '.join(f'o.{name}' for name in owed)} "
            "FROM tables_occupancy o JOIN tables_table t ON t.id = o.table_id "
            "WHERE ((o.user_id = %s AND o.is_playing) OR (o.user_id = %s AND o.todo)) "
            "AND NOT t.is_practice ORDER BY t.deadline NULLS LAST, t.id",
            user_id,
            user_id,
        )
        return [
            (
                each,
                Occupancy(**{name: bool(vars(each).pop(name)) for name in owed}),
            )
            for each in tables
        ]

    @property
    def ruleset(self) -> AnyRuleset:
        return get_registry().get(self.game, self.version)

    @property
    def seat_counts(self) -> tuple[int, ...]:
        """How many it could be dealt to."""
        return self.ruleset.seat_counts_for(self.ruleset.read_options(self.options))

    @property
    def title(self) -> Phrase:
        return Phrase.model_validate(self.stored_title)

    @property
    def nickname(self) -> str:
        return make_nickname(self.id)

    @property
    def phase(self) -> Phase | None:
        """A page asks dozens of times, so it is read anew only when `stored_phase` is replaced."""
        stored = self.stored_phase
        if stored is not self._read_phase[0]:
            self._read_phase = stored, Phase.model_validate(stored) if stored else None
        return self._read_phase[1]

    @property
    def result(self) -> Result | None:
        return Result.model_validate(self.stored_result) if self.stored_result else None

    @property
    def day(self) -> timedelta:
        """24 hours, at this table's pace."""
        return Pace(self.pace).length(24)

    @property
    def is_running(self) -> bool:
        return self.status == Status.RUNNING

    @property
    def hides_names(self) -> bool:
        """A game that is voided before its end keeps them for good, like its other secrets."""
        return self.anonymous and self.stored_result is None

    @property
    def waits_for_host(self) -> bool:
        return self.is_hosted and self.is_running and self.deadline is None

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
    # No column: the sweep's heartbeat, as it was when this row was read.
    beat: datetime | None = None
    # Nor this: the reader's own count of changes, at the same moment.
    own_revision = 0
    _state_text: str | None = None

    def __str__(self) -> str:
        return f"Snapshot of {self.table_id}"

    @classmethod
    def of(cls, table_id: str, *columns: Any) -> "Snapshot":
        """From `SNAPSHOT_COLUMNS`."""
        invitation, secret, state, beat = columns
        loaded = {"table_id": table_id, "invitation": invitation, "secret": secret}
        snapshot = cls.from_db(connection.alias, [*loaded], [*loaded.values()])
        snapshot._state_text = state
        snapshot.beat = beat and beat.replace(tzinfo=UTC)  # SQLite stores UTC, but names no zone.
        return snapshot

    @classmethod
    def read(
        cls, table_id: str, user_id: int | None = None, key_digest: str = ""
    ) -> tuple["Snapshot", bool]:
        """And, to save a move one query, whether the user has used that idempotency key here."""
        # The last condition on the input lets SQLite use the partial index of `a_move_acts_once`.
        ((*columns, is_used),) = run_sql(
            f"SELECT {SNAPSHOT_COLUMNS}, EXISTS (SELECT 1 FROM tables_input i "
            "WHERE i.table_id = s.table_id AND i.user_id = %s AND i.idempotency_key = %s "
            "AND NOT (i.idempotency_key = '')) FROM tables_snapshot s WHERE s.table_id = %s",
            user_id,
            key_digest,
            table_id,
        )
        return cls.of(table_id, *columns), bool(is_used)

    def load_state(self) -> Any:
        """Parsed only now, since a list of tables needs few of their states."""
        if "state" in self.get_deferred_fields():
            self.state = self._state_text and json.loads(self._state_text)
        return self.state

    def store_state(self, state: Json) -> None:
        self.state = state
        update = "UPDATE tables_snapshot SET state = %s WHERE table_id = %s"
        run_sql(update, json.dumps(state), self.table_id)

    def invites(self, code: str) -> bool:
        return could_be_code(code) and constant_time_compare(code, self.invitation)


class Occupancy(models.Model):
    """One member's time at a table. All but what a `Sitter` shows is theirs alone to see."""

    # The fields that a move, a Ready or the closing of a phase can change.
    PROGRESS = (
        *("todo", "ready", "was_ready", "is_playing", "is_absent", "is_on_offer"),
        *("met", "missed", "missed_in_a_row", "used_token"),
    )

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
    # Whether they have agreed to the table's latest proposal.
    agrees = models.BooleanField(default=False)
    # Whether this seat has used its extension. A substitute inherits it.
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
    # They have made a move by token. Others learn it with the result.
    used_token = models.BooleanField(default=False, db_default=False)
    # The key of the phase in which a substitute sat down. Missing it is not held against them.
    arrived_in = models.CharField(max_length=64, blank=True)
    notes = models.JSONField(null=True)
    # Counts the changes that only this member can see.
    revision = models.PositiveIntegerField(default=0)
    # How many events they have seen, how many of those are old news, and when either last changed.
    seen = models.PositiveIntegerField(default=0)
    seen_before = models.PositiveIntegerField(default=0)
    seen_at = models.DateTimeField(null=True)
    # The number of the last moment that was played to them.
    watched = models.PositiveIntegerField(default=0)
    # They have said no to "Same again". The other players are told.
    declines_rematch = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "user"], name="one_seat_for_a_member"),
            models.UniqueConstraint(
                fields=["table", "seat"], condition=Q(left_at=None), name="one_member_in_a_seat"
            ),
        ]
        # Partial indexes, which hold only the few seats that jobs look for.
        indexes = [
            models.Index(fields=["table"], condition=Q(is_on_offer=True), name="seats_on_offer"),
            models.Index(fields=["user"], condition=Q(todo=True), name="seats_that_owe"),
            models.Index(fields=["user"], condition=Q(is_playing=True), name="seats_in_play"),
            models.Index(fields=["table"], condition=~Q(bot_level=""), name="seats_of_bots"),
        ]

    def __str__(self) -> str:
        return f"Seat {self.seat} at {self.table_id}"

    @classmethod
    def list_at(cls, table_ids: Sequence[str]) -> list["Occupancy"]:
        """In joining order. Of each one's user, the name and the number are loaded."""
        occupancies = fetch_models(
            cls,
            "SELECT o.*, u.username, u.gambler_number "
            "FROM tables_occupancy o JOIN accounts_user u ON u.id = o.user_id "
            f"WHERE o.table_id IN ({_make_placeholders(table_ids)}) ORDER BY o.id",
            *table_ids,
        )
        for each in occupancies:
            values = each.user_id, vars(each).pop("username"), vars(each).pop("gambler_number")
            each.user = User.from_db(connection.alias, ("id", "username", "gambler_number"), values)
        return occupancies

    def store_progress(self) -> None:
        """Saves the fields in `PROGRESS`."""
        columns = ", ".join(f"{name} = %s" for name in self.PROGRESS)
        run_sql(f"UPDATE tables_occupancy SET {columns} WHERE id = %s", *self.progress, self.pk)

    @property
    def progress(self) -> list[int]:
        return [getattr(self, name) for name in self.PROGRESS]

    @property
    def has_a_say(self) -> bool:
        """Whether their Ready, and their answer to a proposal, are waited for."""
        return self.is_playing and not self.is_on_offer


class Host(models.Model):
    """One who runs a hosted table, or did. They see all of it, and so can never sit at it."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="hosts")
    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    left_at = models.DateTimeField(null=True)
    # These four are as an occupancy's.
    revision = models.PositiveIntegerField(default=0)
    seen = models.PositiveIntegerField(default=0)
    seen_before = models.PositiveIntegerField(default=0)
    seen_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "user"], name="hosts_once")]

    def __str__(self) -> str:
        return f"Host of {self.table_id}"

    @classmethod
    def list_at(cls, tables: Sequence[Table]) -> list["Host"]:
        """The present hosts, in the order that they came. Other tables cost no query."""
        if not (ids := [table.pk for table in tables if table.is_hosted]):
            return []
        hosts = cls.objects.filter(table__in=ids, left_at=None)
        return [*hosts.select_related("user").order_by("pk")]


class Audience(models.Model):
    """Counts the changes that only a table's spectators can see. The first one makes the row."""

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="+")
    revision = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"Audience of {self.table_id}"


class Reservation(models.Model):
    """A seat that is kept for one member until the deal."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "user"], name="reserved_once")]

    def __str__(self) -> str:
        return f"Reservation at {self.table_id}"

    @classmethod
    def list_at(cls, tables: Sequence[Table]) -> list["Reservation"]:
        if not (ids := [table.pk for table in tables if table.is_reserved]):
            return []
        return [*cls.objects.filter(table__in=ids).select_related("user").order_by("pk")]


class Removal(models.Model):
    """A member whom the host sent away before the deal, and who may not come back unasked."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "user"], name="removed_once")]

    def __str__(self) -> str:
        return f"Removal from {self.table_id}"


class SavedFormat(models.Model):
    """A hosted game's options, which a member keeps to use again."""

    id = models.CharField(primary_key=True, max_length=16, default=new_code)
    owner = models.ForeignKey(User, models.CASCADE, related_name="formats")
    game = models.CharField(max_length=64)
    title = models.TextField()
    options = models.JSONField()
    saved_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.title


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

    def insert(self) -> None:
        run_sql(
            "INSERT INTO tables_input (table_id, at, phase, seat, user_id, move, idempotency_key) "
            "VALUES (%s, %s, %s, %s, %s, %s, %s)",
            self.table_id,
            connection.ops.adapt_datetimefield_value(self.at),
            self.phase,
            self.seat,
            self.user_id,
            None if self.move is None else json.dumps(self.move),
            self.idempotency_key,
        )


class LogEntry(models.Model):
    """An event, for one seat, for the hosts or, with no seat, for everyone."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    at = models.DateTimeField()
    kind = models.CharField(max_length=64)
    sentence = models.JSONField()
    seat = models.PositiveSmallIntegerField(null=True)
    # A replay gives it again, unlike the site's own news of pauses and substitutes.
    by_rules = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.kind} at {self.table_id}"

    @classmethod
    def read(cls, ids: Sequence[int]) -> list["LogEntry"]:
        where = f"WHERE id IN ({_make_placeholders(ids)})"
        return fetch_models(cls, f"SELECT * FROM tables_logentry {where} ORDER BY id", *ids)


class Heartbeat(models.Model):
    """When the sweep last ran. There is one row, or none before the first sweep."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.at.isoformat()
