"""Away dates, and whom they keep out of a night."""

from collections.abc import Iterable
from datetime import date, datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.exceptions import Conflict, Illegal
from games.locking import Lock, lock_rows
from games.tables.models import Pace
from league.nights.models import Absence, Night

DAY = timedelta(days=1)
MAX_AHEAD = timedelta(days=2 * 365)
MAX_ABSENCES = 20


def list_absences(member: User) -> QuerySet[Absence]:
    """Those that are not over."""
    today = timezone.localdate(timezone=member.zone)
    return Absence.objects.filter(member=member, last__gte=today).order_by("first")


def add_absence(member: User, first: date, last: date) -> None:
    """Ranges that overlap or touch become one."""
    today = timezone.localdate(timezone=member.zone)
    if last < first:
        raise Illegal(_("The last day comes before the first. Swap them."), "days_reversed")
    if last < today:
        raise Illegal(_("Those days have passed. Enter days that are still to come."), "days_past")
    if last > today + MAX_AHEAD:
        raise Illegal(_("Enter days within two years of today."), "days_too_far")
    first = max(first, today)
    with transaction.atomic():
        lock_rows(Lock.MEMBER, User.objects.filter(pk=member.pk)).get()
        own = Absence.objects.filter(member=member)
        own.filter(last__lt=today).delete()
        for touching in own.filter(first__lte=last + DAY, last__gte=first - DAY):
            first, last = min(first, touching.first), max(last, touching.last)
            touching.delete()
        if own.count() >= MAX_ABSENCES:
            raise Conflict(
                _("You can keep %d ranges of days. Remove one first.") % MAX_ABSENCES,
                "too_many_absences",
            )
        Absence.objects.create(member=member, first=first, last=last)


def remove_absence(member: User, first: date) -> None:
    """A range is named by its first day, since its id would count other members' absences."""
    Absence.objects.filter(member=member, first=first).delete()


def find_absent_during(night: Night, members: Iterable[User]) -> dict[int, Absence]:
    """By member, an absence that keeps them out. A live game is over on the night itself."""
    return find_absent_within(
        night.closes_at, 1 if night.pace == Pace.LIVE else night.days_of_play, members
    )


def find_absent_within(start: datetime, days: int, members: Iterable[User]) -> dict[int, Absence]:
    first_day = {member.pk: start.astimezone(member.zone).date() for member in members}
    return {
        each.member_id: each
        for each in Absence.objects.filter(member__in=first_day).order_by("-first")
        if each.first < first_day[each.member_id] + days * DAY
        and each.last >= first_day[each.member_id]
    }
