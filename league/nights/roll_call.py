"""Asking those who signed up whether they will play. All of it runs under the night's lock."""

from datetime import datetime, timedelta

from accounts.models import User
from games.engine.phrases import _
from games.tables import grace
from games.tables.paces import Pace
from league.nights import away, news
from league.nights.models import Night

# Someone who looks in every twelve hours gets one look.
LONGEST_EXTENSION = timedelta(hours=13)
# So long can people be expected to wait at their screens.
PATIENCE_FOR_A_LIVE_GAME = timedelta(minutes=15)


def call(night: Night, now: datetime) -> None:
    _make_up_for_an_outage(night, now)
    night.watched_at = now
    if now >= night.closes_at:
        return
    if night.called_at is None:
        night.called_at = now
        _open(night)
    elif not night.was_reminded and now - night.called_at >= night.closes_at - now:
        night.was_reminded = True
        sentence = _(
            "You have not yet confirmed for {night}. Confirm by {close}, or you will have no seat.",
            night=news.name_of(night),
            close=news.on_the_wall(night.closes_at),
        )
        news.tell(night, _awaited(night), "reminder", sentence)


def is_over(night: Night, now: datetime) -> bool:
    """Past the hour, it stays open only while it waits for someone."""
    return now >= night.closes_at or (now >= night.starts_at and not _awaited(night))


def _open(night: Night) -> None:
    name, members = news.name_of(night), news.signed_up(night)
    sentence = _(
        "The roll call is open for {night}. Confirm by {close} to be seated.",
        night=name,
        close=news.on_the_wall(night.closes_at),
    )
    news.tell(night, _awaited(night), "call", sentence)
    news.post(night, "call", sentence)
    absent = away.during(night, members)
    sentence = _("Your away dates keep you out of {night}. To play, remove them.", night=name)
    news.tell(night, [each for each in members if each.pk in absent], "away", sentence)


def _awaited(night: Night) -> list[User]:
    silent = night.sign_ups.filter(confirmed_at=None).select_related("member")
    members = [each.member for each in silent]
    absent = away.during(night, members)
    return [each for each in members if each.pk not in absent]


def _make_up_for_an_outage(night: Night, now: datetime) -> None:
    """Once the site is back, members have at least as long to answer as the outage took away."""
    since = max(night.watched_at, night.calls_at)
    if since >= night.closes_at or not grace.is_outage(since, now):
        return
    longest = PATIENCE_FOR_A_LIVE_GAME if night.pace == Pace.LIVE else LONGEST_EXTENSION
    lost = min(min(now, night.closes_at) - since, longest)
    if night.pace == Pace.LIVE and now > night.closes_at + longest:
        # They have left their screens, and would miss every deadline of a game dealt now.
        night.sign_ups.update(confirmed_at=None)
        lost = longest
    if now + lost > night.closes_at:
        night.closes_at, night.revision = now + lost, night.revision + 1
        night.called_at, night.was_reminded = None, False
