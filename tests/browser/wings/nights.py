from datetime import timedelta

from django.utils import timezone

from games.moderation.models import HouseRules
from league.nights import absences, adjustments, dealing, rescheduling, scheduling, sign_ups
from league.nights.line_up import build_line_up
from league.nights.locks import lock_night
from league.nights.plans import Plan
from tests.browser.tour import Stop
from tests.conftest import member
from tests.dealing import DOUBLE_BLUFF, LIARS_CLUE


def stops(cast, awkward, dealer):
    soon = (timezone.now() + timedelta(hours=30)).astimezone(HouseRules.current().zone)
    day, hour = soon.date(), soon.time().replace(minute=0, second=0, microsecond=0)
    roll_call = timedelta(hours=48)
    owls = [member(name) for name in ("Nia", "Omar", "Pia", "Quin", "Rosa")]

    held = scheduling.schedule_night(dealer, Plan(LIARS_CLUE, day, hour, 4, roll_call=roll_call))
    for each in owls:
        sign_ups.sign_up(each, held.pk)
    with lock_night(held.pk) as night:
        dealing.deal_night(night)

    early = Plan(DOUBLE_BLUFF, day, hour, 4, roll_call=timedelta(hours=1), every_weeks=1)
    night = scheduling.schedule_night(dealer, early)
    sign_ups.sign_up(owls[0], night.pk)
    rescheduling.change_night(
        dealer, night.pk, Plan(DOUBLE_BLUFF, day, hour, 4, roll_call=roll_call)
    )
    for each in [*owls[1:], *awkward[:5]]:
        sign_ups.sign_up(each, night.pk)
    absences.add_absence(owls[1], day + timedelta(days=2), day + timedelta(days=9))
    night.refresh_from_db()
    adjustments.swap_players(
        dealer, night.pk, *(table[0].member for table in build_line_up(night).tables)
    )

    yield Stop("nights", owls[0], "/nights/")
    yield Stop("roll-call-at-home", owls[0], "/")
    yield Stop("night", owls[1], night.get_absolute_url())
    yield Stop("night-dealt", owls[4], held.get_absolute_url())
    yield Stop("away", owls[1], "/accounts/away/")
    yield Stop("desk-nights", dealer, "/desk/nights/")
    yield Stop("desk-new-night", dealer, "/desk/nights/new/")
    yield Stop("desk-change-night", dealer, f"/desk/nights/{night.pk}/change/")
    change = f"/desk/nights/{night.pk}/change/"
    yield Stop("desk-preview-series", dealer, change, taps=("[name=preview]", "#outcomes"))
    for action in ("redraw", "cancel", "stop"):
        yield Stop(f"desk-{action}-night", dealer, f"/desk/nights/{night.pk}/{action}/")
    yield Stop("desk-night", dealer, f"/desk/nights/{night.pk}/")
    yield Stop("desk-night-dealt", dealer, f"/desk/nights/{held.pk}/")
    yield Stop("desk-away", dealer, "/desk/nights/away/")
