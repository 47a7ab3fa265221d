"""What members are told about a night."""

import logging
import traceback
from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db.models import Count
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.engine.phrases import Phrase, phrase
from games.exceptions import ActionError, RateLimited
from games.moderation.models import HouseRules
from games.notices import outbox
from games.notices.models import Bulletin, Notice
from games.notices.webhook import bulletins
from league.nights.models import LeftOut, Night, SignUp

log = logging.getLogger(__name__)

MAX_NOTICES_AN_HOUR = 6


def name_night(night: Night) -> Phrase:
    return phrase(
        "the {game} night of {hour}", game=night.title, hour=format_local_time(night.starts_at)
    )


def format_local_time(moment: datetime) -> str:
    """In figures, since a stored sentence may be read in any language."""
    return f"{moment.astimezone(HouseRules.current().zone):%Y-%m-%d %H:%M %Z}"


def notify_members(night: Night, members: Iterable[User], topic: str, sentence: Phrase) -> None:
    """Once for each topic, until the night's plan changes."""
    key = f"night-{night.pk}-{night.revision}-{topic}"
    outbox.notify(
        [each for each in members if each.is_active], key, sentence, night.get_absolute_url()
    )


def post_bulletin(night: Night, topic: str, sentence: Phrase) -> None:
    """To the league's Discord or Slack channel."""
    key = f"night-{night.pk}-{night.revision}-{topic}"
    bulletins.announce(key, sentence, night.get_absolute_url())


def refuse_flood(night: Night, members: Iterable[User]) -> None:
    """Refuses the dealer's action. Dropping its notice would leave members with stale news."""
    since, prefix = timezone.now() - timedelta(hours=1), f"night-{night.pk}-"
    notices = Notice.objects.filter(user__in=members, created_at__gt=since, key__startswith=prefix)
    told = notices.values("user").annotate(times=Count("pk")).values_list("times", flat=True)
    posted = Bulletin.objects.filter(at__gt=since, key__startswith=prefix).count()
    if max([posted, *told]) >= MAX_NOTICES_AN_HOUR:
        raise RateLimited(
            _("Members have had much news of this night in the past hour. Try again later.")
        )


def report_fault(night: Night, error: Exception) -> str:
    """Logs why it was not dealt, and gives that in brief."""
    # A plugin's own message is left out: it may quote a hand.
    fault = (str(error) if isinstance(error, ActionError) else type(error).__name__)[:200]
    frames = "".join(traceback.format_tb(error.__traceback__))
    log.error("The night of %s was not dealt: %s\n%s", night, fault, frames)
    return fault


def list_signed_up(night: Night) -> list[User]:
    return [each.member for each in night.sign_ups.select_related("member")]


def explain_left_out(sign_up: SignUp) -> Phrase:
    match sign_up.left_out:
        case LeftOut.UNANSWERED:
            return phrase("You did not confirm in the roll call, so you were not seated.")
        case LeftOut.AWAY:
            reason = phrase("You were not seated, because of your away dates.")
        case LeftOut.REFUSED:
            reason = phrase("You could not be seated. {refusal}", refusal=sign_up.refusal)
        case LeftOut.APART:
            reason = phrase("You are kept apart from another player, and only one could be seated.")
        case _:
            reason = phrase("The players did not divide into full tables, so you have no seat.")
    if sign_up.confirmed_at is None:
        return reason
    return phrase("{reason} You wait as a substitute, and go first next time.", reason=reason)
