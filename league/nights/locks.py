"""Every change to a night or its sign-ups is made under its series' lock."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext as _

from games.exceptions import Conflict, NotFound
from games.locking import Lock, lock_rows
from league.nights.models import Night, Series


@contextmanager
def lock_night(night_id: int) -> Iterator[Night]:
    with transaction.atomic():
        its_own = Night.objects.filter(pk=night_id).values("series")
        series = lock_rows(Lock.SERIES, Series.objects.filter(pk__in=its_own)).first()
        if series is None:
            raise NotFound(_("There is no such league night."))
        night = Night.objects.get(pk=night_id)
        night.series = series
        yield night


@contextmanager
def lock_coming_night(night_id: int) -> Iterator[Night]:
    with lock_night(night_id) as night:
        if night.status == Night.Status.DEALT:
            raise Conflict(
                _("This night has been dealt, so it can no longer change."), "already_dealt"
            )
        if not night.is_coming:
            raise Conflict(_("This night is off. Choose another."), "cancelled")
        yield night
