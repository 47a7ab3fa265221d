import secrets
from typing import Any, ClassVar
from zoneinfo import ZoneInfo

from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.digests import digest_of
from database.compiled import compiled

NAME_TAKEN = _("Another member has that name. Letter case makes no difference.")
NAME_KEPT = _("That name is kept for an imported player. If it is you, ask a dealer for your link.")
# Bots are numbered far above the members, whose numbers so stay consecutive.
FIRST_BOT = 900_000_001


class Roll(models.Model):
    """The last gambler number given out. Its one row makes newcomers queue for the next."""

    last = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"#{self.last:02}"

    @classmethod
    def next_number(cls) -> int:
        roll, _created = cls.objects.select_for_update().get_or_create(pk=1)
        roll.last += 1
        roll.save()
        return roll.last


class UserManager(auth.UserManager["User"]):
    """The members. With bots left out here, no list, search or sign-in can find one."""

    def get_queryset(self) -> models.QuerySet["User"]:
        return super().get_queryset().filter(gambler_number__lt=FIRST_BOT)

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(name_key=names.key_of(username or ""))

    def dealers(self) -> models.QuerySet["User"]:
        return self.filter(is_staff=True, is_active=True, is_suspended=False)

    def holding(self, name: str) -> models.QuerySet["User"]:
        return self.filter(name_key=names.key_of(name))


class User(auth.AbstractUser):
    class Theme(models.TextChoices):
        AUTO = "auto", _("As my device")
        LIGHT = "light", _("Light")
        DARK = "dark", _("Dark")

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    username = models.CharField(
        _("name"), max_length=names.LONGEST, unique=True, validators=names.VALIDATORS
    )
    name_key = models.TextField(unique=True, editable=False)
    gambler_number = models.PositiveIntegerField(unique=True, editable=False)
    time_zone = models.CharField(_("time zone"), max_length=64, default="UTC")
    theme = models.CharField(_("theme"), max_length=5, choices=Theme, default=Theme.AUTO)
    four_colours = models.BooleanField(_("Four-colour cards"), default=False)
    wants_mail = models.BooleanField(_("Mail me about my games"), default=True)
    # A suspended member can sign in and finish their games, but neither take a seat nor talk.
    is_suspended = models.BooleanField(default=False)
    # Made by an import, and not yet claimed by the person it stands for.
    is_placeholder = models.BooleanField(default=False)

    objects: ClassVar[UserManager] = UserManager()
    with_bots: ClassVar[models.Manager["User"]] = models.Manager()

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.username = names.tidy(self.username)
        self.name_key = names.key_of(self.username)
        if "username" in (kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = {*kwargs["update_fields"], "name_key"}
        with transaction.atomic():
            self.gambler_number = self.gambler_number or Roll.next_number()
            super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("player", args=[self.gambler_number])

    def clean(self) -> None:
        super().clean()
        if User.objects.holding(self.username).exclude(pk=self.pk).exists():
            raise ValidationError({"username": NAME_TAKEN})

    def get_full_name(self) -> str:
        return self.username

    get_short_name = get_full_name

    @property
    def is_dealer(self) -> bool:
        """One of the league's dealers, whose powers are not suspended."""
        return self.is_staff and self.is_active and not self.is_suspended

    @property
    def gambler(self) -> str:
        return f"#{self.gambler_number:02}"

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)


Someone = User | auth.AnonymousUser


class ApiToken(models.Model):
    """Only its hash is kept. A token is long and random, so a quick hash is enough."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    label = models.CharField(_("label"), max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.label

    @classmethod
    def issue(cls, user: User, label: str) -> str:
        token = f"bh_{secrets.token_urlsafe(32)}"
        cls.objects.create(user=user, label=label, digest=digest_of(token))
        return token

    @staticmethod
    def owner_of(token: str) -> User | None:
        return next(iter(_owners(digest_of(token))), None)


@compiled
def _owners(digest: str) -> models.QuerySet[User]:
    return User.objects.filter(tokens__digest=digest, is_active=True)
