from zoneinfo import ZoneInfo

from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.engine.phrases import Phrase
from games.tables.models import Table
from games.tables.prizes import STANDARD_PRIZES


def list_standard_prizes() -> list[int]:
    return [*STANDARD_PRIZES]


class HouseRules(models.Model):
    """What the dealers have decided for the whole league. There is one row, or none as yet."""

    class Registration(models.TextChoices):
        OPEN = "open", _("Anyone may sign up")
        INVITATION = "invitation", _("By a dealer’s invitation")
        CLOSED = "closed", _("Closed")

    time_zone = models.CharField(_("the league’s time zone"), max_length=64, default="UTC")
    deadline_hour = models.PositiveSmallIntegerField(null=True, blank=True)
    ranked_by_dealers_only = models.BooleanField(
        _("Only dealers may open ranked tables"), default=False
    )
    ranked_for_people_only = models.BooleanField(
        _("Ranked tables are for people only"), default=False, db_default=False
    )
    # For a sole winner, for each of two, and so on.
    prizes = models.JSONField(default=list_standard_prizes)
    dealers_need_second_step = models.BooleanField(
        _("Dealers must use a passkey or a one-time code"), default=False, db_default=False
    )
    registration = models.CharField(
        _("registration"), max_length=10, choices=Registration, default=Registration.OPEN
    )

    def __str__(self) -> str:
        return "House rules"

    @classmethod
    def current(cls) -> "HouseRules":
        return cls.objects.filter(pk=1).first() or cls(pk=1)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)


class DeskEntry(models.Model):
    """One use of a dealer's power. With neither table nor member, it affects the whole league."""

    at = models.DateTimeField(db_index=True)
    # Null for the command line.
    dealer = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    table = models.ForeignKey(Table, models.CASCADE, null=True, related_name="+")
    member = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    stored_sentence = models.JSONField()

    def __str__(self) -> str:
        return str(self.sentence)

    @property
    def sentence(self) -> Phrase:
        return Phrase.model_validate(self.stored_sentence)


class Pass(models.Model):
    """A dealer's link: an invitation to sign up or, for one member, a way back in."""

    digest = models.CharField(max_length=64, unique=True)
    dealer = models.ForeignKey(User, models.PROTECT, related_name="+")
    member = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    uses_left = models.PositiveSmallIntegerField()
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Pass from {self.dealer_id}"


class Work(models.Model):
    """The latest long work in a lane, such as the ledger's. A lane does one thing at a time."""

    lane = models.CharField(primary_key=True, max_length=32)
    # Counts the lane's works, so that a plan can tell that another came first.
    serial = models.PositiveIntegerField(default=0)
    # Null for the command line and the site's own jobs.
    dealer = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    stored_title = models.JSONField(null=True)
    steps = models.PositiveIntegerField(default=0)
    done = models.PositiveIntegerField(default=0)
    # For steps that count what they change.
    changed = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.lane}: {self.done} of {self.steps}"

    @property
    def title(self) -> Phrase:
        return Phrase.model_validate(self.stored_title)

    @property
    def is_under_way(self) -> bool:
        return self.done < self.steps

    @property
    def per_cent(self) -> int:
        return 100 * self.done // self.steps


class Step(models.Model):
    """One transaction's worth of long work that is still to do. They are done in order of id."""

    work = models.ForeignKey(Work, models.CASCADE, related_name="+")
    calls = models.JSONField()

    def __str__(self) -> str:
        return f"Step of {self.work_id}"
