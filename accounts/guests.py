"""The accounts under which visitors try a practice game. Nobody can sign in to one."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Count, Max, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import FIRST_BOT, FIRST_GUEST, Roll, User

SESSION_KEY = "guest"
LIFE = timedelta(days=2)


def list_guests() -> QuerySet[User]:
    return User.with_bots.filter(gambler_number__range=(FIRST_GUEST, FIRST_BOT - 1))


def list_expired() -> QuerySet[User]:
    return list_guests().filter(date_joined__lte=timezone.now() - LIFE)


def get_guest(request: HttpRequest) -> User | None:
    """The guest whom this browser plays as, unless they have expired or signed up."""
    pk = request.session.get(SESSION_KEY)
    return list_guests().filter(pk=pk).first() if pk else None


def leave_guest(request: HttpRequest) -> bool:
    """At a sign-in. Returns whether the browser had a guest, whose games stay with that guest."""
    had_guest = get_guest(request) is not None
    request.session.pop(SESSION_KEY, None)
    return had_guest


@transaction.atomic
def create_guest(request: HttpRequest) -> User | None:
    """None if there are as many guests as the site allows."""
    Roll.lock()
    present = list_guests().aggregate(count=Count("pk"), last=Max("gambler_number"))
    if present["count"] >= settings.MAX_GUESTS:
        return None
    number = (present["last"] or FIRST_GUEST) + 1
    # No member's name can hold "#", so a guest takes no name from anyone.
    guest = User(username=f"Guest #{number - FIRST_GUEST}", gambler_number=number, wants_mail=False)
    guest.set_unusable_password()
    guest.save()
    request.session[SESSION_KEY] = guest.pk
    return guest


@transaction.atomic
def save_newcomer(request: HttpRequest, user: User) -> None:
    """A newcomer who played as a guest takes over that account, and so keeps its games."""
    Roll.lock()  # So that the guest neither expires nor signs up elsewhere meanwhile.
    if guest := get_guest(request):
        user.pk = guest.pk
    user.save()
