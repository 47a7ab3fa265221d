import secrets
from collections.abc import Callable, Collection
from functools import cache
from typing import Any, ClassVar
from zoneinfo import ZoneInfo

from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.digests import make_digest
from games.locking import Lock, lock_rows
from games.sql import fetch_models

NAME_TAKEN = _("Another member has that name. Letter case makes no difference.")
NAME_ALIKE = _("That name looks too much like another member’s.")
NAME_KEPT = _("That name is kept for an imported player. If it is you, ask a dealer for your link.")
# Guests and bots are numbered far above the members, whose numbers so stay consecutive.
FIRST_GUEST = 800_000_001
FIRST_BOT = 900_000_001


class Roll(models.Model):
    """The last gambler number given out. Newcomers lock its one row to take the next."""

    last = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"#{self.last:02}"

    @classmethod
    def lock(cls) -> "Roll":
        return lock_rows(Lock.ROLL, cls.objects.all()).get_or_create(pk=1)[0]

    @classmethod
    def next_number(cls) -> int:
        roll = cls.lock()
        roll.last += 1
        roll.save()
        return roll.last


class UserManager(auth.UserManager["User"]):
    """The members. With guests and bots left out here, no list, search or sign-in can find one."""

    def get_queryset(self) -> models.QuerySet["User"]:
        return super().get_queryset().filter(gambler_number__lt=FIRST_GUEST)

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.holding(username or "").get()

    def dealers(self) -> models.QuerySet["User"]:
        return self.filter(is_staff=True, is_active=True, is_suspended=False)

    def holding(self, name: str) -> models.QuerySet["User"]:
        # Try the exact name first: two old names may now have one key, which only one stores.
        exact = self.filter(username=names.tidy_name(name))
        return exact if exact.exists() else self.filter(name_key=names.make_name_key(name))

    def check_name_is_free(self, name: str, owner: int | None = None) -> None:
        """Refuses a name that is, or looks like, that of anyone but the member with this id."""
        others = self.exclude(pk=owner) if owner else self.all()
        if holder := others.filter(name_key=names.make_name_key(name)).first():
            raise ValidationError(NAME_KEPT if holder.is_placeholder else NAME_TAKEN)
        taken = map(names.make_skeleton, others.values_list("username", flat=True))
        if names.make_skeleton(name) in taken:
            raise ValidationError(NAME_ALIKE)


class User(auth.AbstractUser):
    class Theme(models.TextChoices):
        AUTO = "auto", _("As my device")
        LIGHT = "light", _("Light")
        DARK = "dark", _("Dark")

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    username = models.CharField(
        _("name"), max_length=names.MAX_NAME_LENGTH, unique=True, validators=names.VALIDATORS
    )
    name_key = models.TextField(unique=True, editable=False)
    gambler_number = models.PositiveIntegerField(unique=True, editable=False)
    time_zone = models.CharField(_("time zone"), max_length=64, default="UTC")
    theme = models.CharField(_("theme"), max_length=5, choices=Theme, default=Theme.AUTO)
    four_colours = models.BooleanField(_("Four-colour cards"), default=False)
    wants_mail = models.BooleanField(_("Mail me about my games"), default=True)
    about = models.TextField(_("about you"), blank=True, default="", db_default="")
    # A suspended member can sign in and finish their games, but neither take a seat nor talk.
    is_suspended = models.BooleanField(default=False)
    # A dealer has named them as one who may host ranked tables.
    is_named_host = models.BooleanField(default=False, db_default=False)
    # Made by an import, and not yet claimed by the person it stands for.
    is_placeholder = models.BooleanField(default=False)
    # Goes into the signature of unsubscribe links, so that raising it ends those already sent.
    link_version = models.PositiveIntegerField(default=0, editable=False)

    _owes_second_step: Callable[[], bool] | None = None

    objects: ClassVar[UserManager] = UserManager()
    with_bots: ClassVar[models.Manager["User"]] = models.Manager()

    def save(self, *args: Any, **kwargs: Any) -> None:
        fields = kwargs.get("update_fields")
        if fields is None or "username" in fields:
            self.username = names.tidy_name(self.username)
            self.name_key = self._fetch_stored_key() or names.make_name_key(self.username)
            kwargs["update_fields"] = fields and {*fields, "name_key"}
        with transaction.atomic():
            self.gambler_number = self.gambler_number or Roll.next_number()
            super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("player", args=[self.gambler_number])

    def clean_fields(self, exclude: Collection[str] | None = None) -> None:
        # A name is checked only when it changes, so stricter rules take nobody's name away.
        unchanged = ["username"] if self._fetch_stored_key() else []
        super().clean_fields({*(exclude or ()), *unchanged})

    def clean(self) -> None:
        super().clean()
        if not self._fetch_stored_key():
            try:
                User.objects.check_name_is_free(self.username, self.pk)
            except ValidationError as error:
                raise ValidationError({"username": error}) from None

    def _fetch_stored_key(self) -> str | None:
        """The stored key, or None if the name is new or changed."""
        stored = User.with_bots.filter(pk=self.pk, username=self.username)
        return stored.values_list("name_key", flat=True).first() if self.pk else None

    def get_full_name(self) -> str:
        return self.username

    get_short_name = get_full_name

    @property
    def may_host_ranked(self) -> bool:
        return self.is_dealer or self.is_named_host

    @property
    def is_dealer(self) -> bool:
        """One of the league's dealers, whose powers are neither suspended nor withheld."""
        return self.has_desk and not self.owes_second_step

    @property
    def has_desk(self) -> bool:
        return self.is_staff and self.is_active and not self.is_suspended

    @property
    def owes_second_step(self) -> bool:
        """Whether this request lacks the second step that a house rule asks of dealers."""
        return self._owes_second_step is not None and self._owes_second_step()

    def withhold_powers_if(self, owes_second_step: Callable[[], bool]) -> None:
        """For this instance alone. Most requests use no power, so it is asked only when needed."""
        self._owes_second_step = cache(owes_second_step)

    @property
    def is_guest(self) -> bool:
        return FIRST_GUEST <= self.gambler_number < FIRST_BOT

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
    # Made by the operator, or in a session that had passed a second step.
    has_second_step = models.BooleanField(default=False, db_default=False)

    def __str__(self) -> str:
        return self.label

    @classmethod
    def issue(cls, user: User, label: str, has_second_step: bool = False) -> str:
        token = f"bh_{secrets.token_urlsafe(32)}"
        cls.objects.create(
            user=user, label=label, digest=make_digest(token), has_second_step=has_second_step
        )
        return token

    @staticmethod
    def owner_of(token: str) -> User | None:
        # As SQL, since every API call runs it.
        owners = fetch_models(
            User,
            "SELECT u.* FROM accounts_user u JOIN accounts_apitoken t ON t.user_id = u.id "
            "WHERE t.digest = %s AND u.is_active AND u.gambler_number < %s",
            make_digest(token),
            FIRST_GUEST,
        )
        return next(iter(owners), None)
