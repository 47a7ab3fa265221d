from datetime import date
from importlib import import_module

from django.apps import apps

from games.moderation.models import HouseRules
from league.nights import rescheduling, scheduling
from league.nights.models import Night
from tests.dealing import DOUBLE_BLUFF
from tests.league.nights.common import coming, plan, schedule

migration = import_module("league.nights.migrations.0002_series_days")


def test_stored_nights_are_given_their_weeks_and_what_was_changed_alone(dealer):
    def stored():
        nights = Night.objects.order_by("pk")
        return [*nights.values_list("series_day", "has_own_hour", "has_own_terms")]

    HouseRules.objects.create(pk=1, time_zone="America/Los_Angeles")
    schedule(dealer, every_weeks=1)
    _first, moved, changed, cancelled = coming()
    rescheduling.change_night(dealer, moved.pk, plan(day=date(2030, 3, 18)))
    rescheduling.change_night(dealer, changed.pk, plan(DOUBLE_BLUFF, day=date(2030, 3, 22)))
    scheduling.cancel_night(dealer, cancelled.pk)
    rescheduling.change_night(dealer, coming()[-1].pk, plan(day=date(2030, 4, 20)))
    schedule(dealer, day=date(2030, 3, 12))
    schedule(dealer, every_weeks=2, until=date(2030, 3, 22))
    expected = stored()

    Night.objects.update(series_day=date.min, has_own_hour=False, has_own_terms=False)
    migration.find_series_days(apps, None)
    assert stored() == expected
