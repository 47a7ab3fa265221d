"""Notices by mail. One is marked sent only after the mail server has taken it."""

from datetime import datetime
from smtplib import SMTPServerDisconnected

from allauth.account.models import EmailAddress
from django.conf import settings
from django.core.mail import EmailMessage
from django.db import InterfaceError, OperationalError
from django.template.loader import render_to_string
from django.utils import timezone

from accounts import subscription
from accounts.models import User
from games.notices import retries
from games.notices.digest import Digest, digest_for
from games.notices.models import Channel, Notice
from games.tables.speech import TextVoice, names_in


def send_due(by: datetime) -> None:
    due = Notice.objects.filter(due_at__lte=by)
    for user in User.objects.filter(pk__in=due.values("user")):
        notices = retries.claim(due.filter(user=user).select_related("table"))
        if notices and not _send(user, notices):
            return


def has_address(user: User) -> bool:
    """Real mail goes only to an address that its owner has confirmed."""
    confirmed = EmailAddress.objects.filter(user=user, email__iexact=user.email, verified=True)
    return bool(user.email) and (not settings.SENDS_MAIL or confirmed.exists())


def _send(user: User, notices: list[Notice]) -> bool:
    """False if the mail server is silent, so that waiting for it holds up no other channel."""
    claimed = Notice.objects.filter(pk__in=[notice.pk for notice in notices])
    is_reachable = user.wants_mail and has_address(user)
    try:
        digest = digest_for(user, Channel.MAIL, notices if is_reachable else [])
        notices = digest.notices
        told = [notice.pk for notice in notices]
        # Dropped first, so that they do not wait on a letter whose reason may be a secret.
        claimed.exclude(pk__in=told).update(due_at=None)
        if told:
            _letter(user, digest).send()
            claimed.filter(pk__in=told).update(due_at=None, sent_at=timezone.now())
    except (InterfaceError, OperationalError):
        raise
    except Exception as error:  # One member's bad address must not hold up the others' mail.
        retries.report("A mail", notices, type(error).__name__)
        return not isinstance(error, TimeoutError | SMTPServerDisconnected)
    return True


def _letter(user: User, digest: Digest) -> EmailMessage:
    unsubscribe = settings.SITE_URL + subscription.link_for(user)
    voice = TextVoice(others=names_in(notice.phrase for notice in digest.league))
    context = {
        "user": user,
        "news": digest.tables,
        "league": [(voice.say(notice.phrase), notice.path) for notice in digest.league],
        "site": settings.SITE_URL,
        "unsubscribe": unsubscribe,
    }
    with timezone.override(user.zone):
        body = render_to_string("notices/letter.txt", context)
    return EmailMessage(
        f"[Bluffhouse] {digest.headline}",
        body,
        to=[user.email],
        headers={
            "Auto-Submitted": "auto-generated",
            "List-Unsubscribe": f"<{unsubscribe}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        },
    )
