"""Asking those who signed up whether they will play. All of it runs under the night's lock."""

from datetime import datetime, timedelta

from accounts.models import User
from games.engine.phrases import phrase
from games.tables.models import Pace
from games.tables.timing import grace
from league.nights import absences, notifications
from league.nights.models import Night

# Long enough to reach a member who visits every twelve hours.
MAX_EXTENSION = timedelta(hours=13)
# How long people can be expected to wait at their screens for a live game.
LIVE_GAME_TIMEOUT = timedelta(minutes=15)


def advance_roll_call(night: Night, now: datetime) -> None:
    """The job calls this repeatedly. It opens the roll call once, and reminds once, halfway."""
    _make_up_for_an_outage(night, now)
    night.watched_at = now
    if now >= night.closes_at:
        return
    if night.called_at is None:
        night.called_at = now
        _announce_opening(night)
    elif not night.was_reminded and now - night.called_at >= night.closes_at - now:
        night.was_reminded = True
        sentence = phrase(
            "You have not yet confirmed for {night}. Confirm by {close}, or you will have no seat.",
            night=notifications.name_night(night),
            close=notifications.format_local_time(night.closes_at),
        )
        notifications.notify_members(night, _list_awaited(night), "reminder", sentence)


def is_over(night: Night, now: datetime) -> bool:
    """Past the hour, it stays open only while it waits for someone."""
    return now >= night.closes_at or (now >= night.starts_at and not _list_awaited(night))


def _announce_opening(night: Night) -> None:
    name, members = notifications.name_night(night), notifications.list_signed_up(night)
    sentence = phrase(
        "The roll call is open for {night}. Confirm by {close} to be seated.",
        night=name,
        close=notifications.format_local_time(night.closes_at),
    )
    notifications.notify_members(night, _list_awaited(night), "call", sentence)
    notifications.post_bulletin(night, "call", sentence)
    absent = absences.find_absent_during(night, members)
    sentence = phrase("Your away dates keep you out of {night}. To play, remove them.", night=name)
    notifications.notify_members(
        night, [each for each in members if each.pk in absent], "away", sentence
    )


def _list_awaited(night: Night) -> list[User]:
    silent = night.sign_ups.filter(confirmed_at=None).select_related("member")
    members = [each.member for each in silent]
    absent = absences.find_absent_during(night, members)
    return [each for each in members if each.pk not in absent]


def _make_up_for_an_outage(night: Night, now: datetime) -> None:
    """Once the site is back, members have at least as long to answer as the outage took away."""
    since = max(night.watched_at, night.calls_at)
    if since >= night.closes_at or not grace.is_outage(since, now):
        return
    longest = LIVE_GAME_TIMEOUT if night.pace == Pace.LIVE else MAX_EXTENSION
    lost = min(min(now, night.closes_at) - since, longest)
    if night.pace == Pace.LIVE and now > night.closes_at + longest:
        # They have left their screens, and would miss every deadline of a game dealt now.
        night.sign_ups.update(confirmed_at=None)
        lost = longest
    if now + lost > night.closes_at:
        night.closes_at, night.revision = now + lost, night.revision + 1
        night.called_at, night.was_reminded = None, False
