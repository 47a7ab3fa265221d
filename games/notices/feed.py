"""A member's deadlines as a calendar, behind a secret link."""

import secrets
from datetime import timedelta
from uuid import NAMESPACE_URL, uuid5

from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from icalendar import Calendar, Event, Timezone, vDuration, vText

from accounts.models import User
from games.identity.current import get_identity
from games.notices import digest
from games.notices.models import Feed
from games.tables import access
from games.tables.models import Pace, Status
from games.tables.rendering.sentences import TextRenderer
from games.tables.sight import VisibleTable


def get_feed_link(user: User) -> str:
    """Empty until they have asked for one."""
    feed = Feed.objects.filter(user=user).first()
    return settings.SITE_URL + reverse("calendar", args=[feed.code]) if feed else ""


def renew_feed(user: User) -> None:
    Feed.objects.update_or_create({"code": secrets.token_urlsafe(32)}, user=user)


def stop_feed(user: User) -> None:
    Feed.objects.filter(user=user).delete()


def find_feed_owner(code: str) -> User | None:
    feed = Feed.objects.filter(code=code, user__is_active=True).select_related("user").first()
    return feed.user if feed else None


def build_calendar(user: User) -> bytes:
    calendar = Calendar()
    calendar.add("prodid", "-//Bluffhouse//Deadlines//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", vText(get_identity().name))
    calendar.add("refresh-interval", vDuration(timedelta(hours=1)), {"VALUE": "DURATION"})
    # A calendar must have a component, even while no deadline is open.
    calendar.add_component(Timezone.from_tzid("UTC"))
    # No calendar is fetched often enough for a live table.
    tables = access.list_seated_at(user).filter(status=Status.RUNNING).exclude(pace=Pace.LIVE)
    for sight in access.get_visible_tables(user, tables.order_by("deadline", "pk")):
        if event := _build_event(user, sight):
            calendar.add_component(event)
    return bytes(calendar.to_ical())


def _build_event(user: User, sight: VisibleTable) -> Event | None:
    table, phase, renderer = sight.table, sight.table.phase, TextRenderer(sight.sitters)
    if phase is None or sight.deadline is None or sight.seat not in phase.playing:
        return None
    link = settings.SITE_URL + table.get_absolute_url()
    task = renderer.say(sight.task) if sight.task else _("nothing waits for you")
    event = Event()
    event.add("uid", str(uuid5(NAMESPACE_URL, f"{link}#{phase.key}/{user.pk}")))
    event.add("dtstamp", timezone.now())
    event.add("dtstart", sight.deadline)
    event.add("sequence", table.revision + (sight.mine.revision if sight.mine else 0))
    event.add("summary", digest.make_headline(table, task))
    event.add("description", f"{renderer.say(phase.title)}\n{link}")
    event.add("url", link)
    event.add("transp", "TRANSPARENT")
    return event
