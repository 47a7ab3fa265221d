"""A member's waiting notices as one mail, made only from what they may see."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import subscription
from accounts.models import User
from games.engine.phrases import Phrase
from games.notices.models import Kind, Notice
from games.tables import access
from games.tables.paces import Pace
from games.tables.sight import Happening, Sight
from games.tables.speech import TextVoice


@dataclass(frozen=True)
class News:
    """What one table has to tell."""

    sight: Sight
    kinds: set[str]
    events: list[Happening]

    @property
    def headline(self) -> str:
        table = self.sight.table
        if table.result:
            what = _("the result")
        elif self.sight.deadline is None:
            what = _("paused")
        elif Kind.DEAL in self.kinds:
            what = _("the cards are dealt")
        elif Kind.REMINDER in self.kinds:
            what = _("a deadline is near")
        elif self.sight.todo:
            what = _("your move")
        else:
            what = _("news from the table")
        return f"{TextVoice().say(table.title)} {table.nickname}: {what}"


def letter_for(user: User, notices: Sequence[Notice]) -> EmailMessage | None:
    """None if nothing in them is still worth a mail."""
    if not (user.is_active and user.wants_mail and user.email):
        return None
    sights = access.look_at_all(user, dict.fromkeys(each.table for each in notices if each.table))
    news = [found for sight in sights if (found := _news(sight, notices))]
    league = [
        (TextVoice().say(Phrase.model_validate(each.sentence)), each.path)
        for each in notices
        if each.sentence
    ]
    if not (news or league):
        return None
    unsubscribe = settings.SITE_URL + subscription.link_for(user)
    context = {"user": user, "news": news, "site": settings.SITE_URL, "unsubscribe": unsubscribe}
    with timezone.override(user.zone):
        body = render_to_string("notices/letter.txt", context | {"league": league})
    subject = news[0].headline if len(news) == 1 else _("News from %d tables") % len(news)
    if league:
        subject = _("News from the league")
    return EmailMessage(
        f"[Bluffhouse] {subject}",
        body,
        to=[user.email],
        headers={
            "Auto-Submitted": "auto-generated",
            "List-Unsubscribe": f"<{unsubscribe}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        },
    )


def _news(sight: Sight, notices: Sequence[Notice]) -> News | None:
    fresh = [each for each in notices if each.table_id == sight.table.pk and _is_fresh(each, sight)]
    if not fresh:
        return None
    since = min(notice.created_at for notice in fresh)
    events = [event for event in sight.events() if event.at >= since]
    return News(sight, {notice.kind for notice in fresh}, events)


def _is_fresh(notice: Notice, sight: Sight) -> bool:
    if not sight.is_seated:
        return False
    if notice.kind == Kind.REMINDER:
        phase = sight.table.phase
        is_open = sight.deadline is not None and timezone.now() < sight.deadline
        return is_open and sight.todo and phase is not None and phase.key == notice.key
    # A live phase is over before its mail would be read.
    return notice.kind != Kind.PHASE or sight.table.pace != Pace.LIVE
