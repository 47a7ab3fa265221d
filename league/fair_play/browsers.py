"""Which accounts have signed in with one browser. Nothing is known of it but a random mark."""

import re
import secrets
from datetime import timedelta

from django.conf import settings
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone

from accounts.digests import make_digest
from accounts.models import User
from games.pacing import delete_some
from league.fair_play.models import Sighting

COOKIE = "browser"
KEPT_FOR = timedelta(days=365)


def mark_browser(request: HttpRequest, response: HttpResponseBase, member: User) -> None:
    """At each sign-in."""
    mark = request.COOKIES.get(COOKIE, "")
    if not re.fullmatch(r"[0-9a-f]{32}", mark):
        mark = secrets.token_hex(16)
    today = timezone.now().date()
    Sighting.objects.update_or_create(
        mark=make_digest(mark), member=member, defaults={"day": today}
    )
    is_secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(COOKIE, mark, KEPT_FOR, secure=is_secure, httponly=True, samesite="Lax")


def list_shared(dealer: User) -> QuerySet[Sighting]:
    """Sightings in browsers that another account has used too, but not the dealer's own."""
    alike = Sighting.objects.filter(mark=OuterRef("mark"))
    shared = Sighting.objects.filter(Exists(alike.exclude(member=OuterRef("member"))))
    return shared.exclude(Exists(alike.filter(member=dealer))).select_related("member")


def list_sharers(dealer: User, member: User) -> list[Sighting]:
    """The latest sighting of each other account in this member's browsers."""
    marks = Sighting.objects.filter(member=member).values("mark")
    others = list_shared(dealer).filter(mark__in=marks).exclude(member=member).order_by("day")
    return [*{each.member_id: each for each in others}.values()]


def prune_sightings() -> None:
    delete_some(Sighting.objects.filter(day__lt=(timezone.now() - KEPT_FOR).date()))
