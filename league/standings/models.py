from typing import Any

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.tables.models import Table


class Season(models.Model):
    """Its dates are whole days in the league's time zone, and both are in it."""

    class TitleRule(models.TextChoices):
        CHIPS = "chips", _("The most chips")
        BEST = "best", _("The most chips from each player’s best results")
        PLAY_OFFS = "play-offs", _("Play-offs for the top of the table")

    name = models.CharField(_("name"), max_length=60, unique=True)
    slug = models.SlugField(max_length=60, unique=True, allow_unicode=True)
    starts_on = models.DateField(_("first day"))
    ends_on = models.DateField(_("last day"))
    counts_all_ranked = models.BooleanField(
        _("Members’ own ranked tables count too"), default=False
    )
    title_rule = models.CharField(
        max_length=9, choices=TitleRule, default=TitleRule.CHIPS, db_default=TitleRule.CHIPS
    )
    # How many results count, or how many players reach the play-offs.
    title_number = models.PositiveSmallIntegerField(default=0, db_default=0)
    # Drawn for a season with play-offs. It orders the players whom no tie-break parts.
    lot = models.PositiveIntegerField(default=0, db_default=0)
    closed_at = models.DateTimeField(null=True)
    # The rows that stood when it closed. No row ever changes, so neither does their sum.
    final_rows: "models.ManyToManyField[LedgerRow, Any]" = models.ManyToManyField(
        "LedgerRow", related_name="final_in"
    )
    champions = models.ManyToManyField(User, related_name="titles")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"{reverse('standings')}?{urlencode({'season': self.slug})}"

    @property
    def best_results(self) -> int:
        """How many of a player's results count for the title. 0 for all."""
        return self.title_number if self.title_rule == self.TitleRule.BEST else 0

    @property
    def qualifiers(self) -> int:
        """How many reach the play-offs. 0 if there are none."""
        return self.title_number if self.title_rule == self.TitleRule.PLAY_OFFS else 0


class Booking(models.Model):
    """What a dealer wrote into the ledger at one go: a game played elsewhere, or a correction."""

    dealer = models.ForeignKey(User, models.PROTECT, related_name="+")
    # A form that is sent twice has the same key, and so books once.
    once = models.CharField(max_length=64, unique=True)

    def __str__(self) -> str:
        return f"Booking by {self.dealer_id}"


class LedgerRow(models.Model):
    """Chips paid to one player, nothing included. A row is never changed: another reverses it."""

    class Kind(models.TextChoices):
        GAME = "game", _("Game")
        ELSEWHERE = "elsewhere", _("Played elsewhere")
        IMPORT = "import", _("Imported")
        CORRECTION = "correction", _("Correction")
        REVERSAL = "reversal", _("Reversal")

    player = models.ForeignKey(User, models.PROTECT, related_name="ledger")
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.GAME)
    table = models.ForeignKey(Table, models.PROTECT, null=True, related_name="+")
    booking = models.ForeignKey(Booking, models.PROTECT, null=True, related_name="rows")
    at = models.DateTimeField()
    # The deal, or the date that a dealer gave. It decides the season, unless one is named.
    played_at = models.DateTimeField(db_index=True)
    # With an index, SQLite would find one player's rows by way of all that name no season.
    season = models.ForeignKey(Season, models.PROTECT, null=True, related_name="+", db_index=False)
    # A plugin's slug, the name of a game that is not installed, or nothing.
    game = models.CharField(max_length=64, blank=True)
    chips = models.IntegerField()
    place = models.PositiveSmallIntegerField(null=True)
    won = models.BooleanField(default=False)
    reason = models.CharField(max_length=200, blank=True)
    reverses = models.OneToOneField("self", models.PROTECT, null=True, related_name="reversal")
    # A merge reverses a row, and writes it again for another player or game.
    replaces = models.OneToOneField("self", models.PROTECT, null=True, related_name="replacement")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["table", "player"], condition=Q(kind="game"), name="paid_once"
            )
        ]

    def __str__(self) -> str:
        return f"{self.chips} to {self.player_id}"


# By kind, since SQLite takes `reverses=None` for one row of a unique index, and reads them all.
NO_REVERSAL = ~Q(kind=LedgerRow.Kind.REVERSAL)


class Total(models.Model):
    """What one player's rows come to in one scope. It can always be added up again."""

    # Slugs, and blank for all time or all games: PostgreSQL reads no index in order behind a null.
    season = models.CharField(max_length=60, blank=True)
    game = models.CharField(max_length=64, blank=True)
    player = models.ForeignKey(User, models.CASCADE, related_name="totals", db_index=False)
    chips = models.BigIntegerField()
    # The chips that count for the title, in a season that goes by each player's best results.
    best = models.BigIntegerField(null=True)
    # How many public rows they have that are not reversed, with or without a place.
    results = models.PositiveIntegerField()
    games = models.PositiveIntegerField()
    wins = models.PositiveIntegerField()
    average_place = models.FloatField(null=True)
    # The place in each of their last few games and whether it won, the latest last.
    form = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "season", "game"], name="totalled_once")
        ]
        indexes = [
            models.Index(fields=["season", "game", "-chips", "results"], name="by_chips"),
            models.Index(
                fields=["season", "game", "-best"], condition=Q(best__isnull=False), name="by_best"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.chips} for {self.player_id}"


class KnownGame(models.Model):
    """A game to list: it has an unreversed public row, or one in a final table."""

    name = models.CharField(primary_key=True, max_length=64)

    def __str__(self) -> str:
        return self.name


class MergedGame(models.Model):
    """A name that a dealer merged into another game's, which it means from then on."""

    name = models.CharField(primary_key=True, max_length=64)
    game = models.CharField(max_length=64)

    def __str__(self) -> str:
        return f"{self.name} is {self.game}"


class MergedPlayer(models.Model):
    """A placeholder that a dealer merged into a member, whom its name means from then on."""

    placeholder = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    member = models.ForeignKey(User, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"{self.placeholder_id} is {self.member_id}"

    @classmethod
    def member_for(cls, player: User) -> User:
        """The player themselves, unless they were merged."""
        if player.is_active:
            return player
        merged = cls.objects.filter(placeholder=player).select_related("member").first()
        return merged.member if merged else player


class Rating(models.Model):
    """A player's OpenSkill rating at one game. It can always be worked out again."""

    player = models.ForeignKey(User, models.CASCADE, related_name="+")
    game = models.CharField(max_length=64)
    mu = models.FloatField()
    sigma = models.FloatField()
    games = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "game"], name="rated_once")]

    def __str__(self) -> str:
        return f"{self.figure:.1f} at {self.game}"

    @property
    def figure(self) -> float:
        """OpenSkill's ordinal: the skill that the player almost surely has."""
        return self.mu - 3 * self.sigma


class RatedSoFar(models.Model):
    """The id of the last ledger row that the ratings took in. There is one row, or none as yet."""

    last_row = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"Rated to row {self.last_row}"
