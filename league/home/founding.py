"""The link that makes a league's first dealer, and the steps that they then take."""

from dataclasses import dataclass
from datetime import timedelta

from allauth.account.models import EmailAddress
from django.conf import settings
from django.core.signing import BadSignature, TimestampSigner
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Roll, User
from games.engine.phrases import phrase
from games.exceptions import Conflict, NotFound
from games.identity.current import get_identity
from games.identity.models import League
from games.moderation import audit
from games.moderation.models import HouseRules
from games.moderation.permissions import require_dealer
from league.home.looks import lock_league
from league.nights.models import Series
from league.standings.models import Season

LINK_LASTS = timedelta(days=7)
SALT = "first dealer"


def make_welcome_link() -> str:
    """Empty once the league has a dealer. It is signed, so each web server may print its own."""
    if _is_founded():
        return ""
    return settings.SITE_URL + reverse("welcome", args=[TimestampSigner(salt=SALT).sign("1")])


def check_welcome_code(code: str) -> None:
    if _is_founded():
        raise Conflict(_("This league has its first dealer, so the link is spent."), "link_used")
    try:
        TimestampSigner(salt=SALT).unsign(code, LINK_LASTS)
    except BadSignature:
        wrong = _("This link is cut short, or too old. Restart the site, and it prints another.")
        raise NotFound(wrong) from None


def make_first_dealer(code: str, user: User) -> None:
    """Of a member, or of a newcomer who is not saved yet. The link vouches for their address."""
    with lock_league() as league:
        Roll.lock()  # `createsuperuser` waits here too.
        check_welcome_code(code)
        league.founded_at, league.is_setting_up = timezone.now(), True
        league.save()
        is_new, user.is_staff, user.is_superuser = user.pk is None, True, True
        user.save(update_fields=None if is_new else ["is_staff", "is_superuser"])
        if is_new:
            EmailAddress.objects.create(user=user, email=user.email, primary=True, verified=True)
        audit.record_action(user, phrase("Became the league’s first dealer."))


def _is_founded() -> bool:
    dealers = User.objects.filter(Q(is_staff=True) | Q(is_superuser=True))
    return League.objects.exclude(founded_at=None).exists() or dealers.exists()


@dataclass(frozen=True)
class Step:
    title: str
    about: str
    route: str
    is_done: bool


def list_first_steps() -> list[Step]:
    """Each is done when the league has what it makes, by whatever way."""
    return [
        Step(
            _("Name the league"),
            _("Give it a motto, a colour and a crest too, if you like."),
            "desk-identity",
            get_identity().is_named,
        ),
        Step(
            _("Set the time zone"),
            _("Nights and seasons go by it. Say there who may sign up, too."),
            "desk-house-rules",
            HouseRules.objects.exists(),
        ),
        Step(
            _("Bring in the members"),
            _("Paste your roster. If you have none, send people the site’s address."),
            "desk-roster",
            User.objects.all()[1:].exists(),
        ),
        Step(
            _("Add a season"),
            _("It needs a name, a first day and a last day."),
            "desk-seasons",
            Season.objects.exists(),
        ),
        Step(
            _("Schedule the first night"),
            _("Members sign up, and at the hour the site draws the tables and deals."),
            "desk-new-night",
            Series.objects.exists(),
        ),
    ]


def find_next_step(steps: list[Step] | None = None) -> Step | None:
    """One that was skipped comes round again at the end."""
    steps = steps or list_first_steps()
    reached = max((index for index, step in enumerate(steps) if step.is_done), default=0)
    return next((step for step in steps[reached:] + steps if not step.is_done), None)


def end_setup(dealer: User) -> None:
    require_dealer(dealer)
    with lock_league() as league:
        league.is_setting_up = False
        league.save()
