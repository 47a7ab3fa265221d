"""League nights that fall due as the faults strike, for the league job to deal."""

from contextlib import closing
from datetime import timedelta

from django.db import connection
from django.utils import timezone

from accounts.models import User
from games.tables.models import Occupancy
from league.nights import sign_ups
from league.nights.locks import lock_night
from league.nights.models import Night
from tests.league.nights.common import schedule

MEMBERS = 8


def bring_on_a_night(number):
    with closing(connection):
        dealer = User.objects.create_user(f"Dealer {number}", is_staff=True, is_superuser=True)
        night = schedule(dealer, day=timezone.now().date() + timedelta(days=3))
        make_due(night, "calls_at")
        for nth in range(MEMBERS):
            sign_ups.sign_up(User.objects.create_user(f"Night {number} player {nth}"), night.pk)
        make_due(night, "starts_at")


def make_due(night, moment):
    """Under the night's lock, or the job could save the old time over it."""
    with lock_night(night.pk):
        Night.objects.filter(pk=night.pk).update(**{moment: timezone.now()})


def audit_nights():
    """The nights that have not seated each of their members once, at a table that was dealt."""
    broken = []
    for night in Night.objects.all():
        seats = Occupancy.objects.filter(table__in=night.tables.exclude(dealt_at=None))
        seated = sorted(seats.values_list("user", flat=True))
        if seated != sorted(night.sign_ups.values_list("member", flat=True)):
            name = f"Night {night.pk} ({night.status}, at {night.starts_at:%F %T})"
            broken.append(f"{name} breaks the promise that each member is seated once.")
    return broken
