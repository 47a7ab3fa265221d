"""Notices and account mail. One counts as sent only after the mail server has taken it."""

import logging
from datetime import datetime
from email.utils import parseaddr, quote
from smtplib import SMTPDataError, SMTPRecipientsRefused, SMTPServerDisconnected

from allauth.account.models import EmailAddress
from django.conf import settings
from django.core.mail import EmailMessage
from django.db import InterfaceError, OperationalError
from django.db.models import Q
from django.template.loader import render_to_string
from django.utils import timezone

from accounts import addresses
from accounts.models import User
from games.identity.current import UNNAMED, get_identity
from games.notices import retries
from games.notices.digest import Digest, build_digest
from games.notices.models import AccountMail, Channel, Kind, Notice
from games.tables.rendering.sentences import TextRenderer, load_sentences

log = logging.getLogger(__name__)

# After one of these errors the rest of the mail waits, so that push is not held up too.
SILENCE = (TimeoutError, SMTPServerDisconnected)


def queue_account_mail(user: User | None, address: str, subject: str, body: str) -> None:
    now = timezone.now()
    AccountMail.objects.create(
        user=user, address=address, subject=subject, body=body, created_at=now, due_at=now
    )


def send_due(by: datetime) -> None:
    # Account mail goes first, since someone is waiting at the screen for it.
    waiting = AccountMail.objects.filter(due_at__lte=by)
    for pk in sorted(waiting.values_list("pk", flat=True)):
        for mail in retries.claim_deliveries(waiting.filter(pk=pk)):
            if not _send_account_mail(mail):
                return
    due = retries.ration_news(Notice.objects.filter(due_at__lte=by), Q(kind=Kind.NEWS))
    for user in User.objects.filter(pk__in=due.values("user")):
        notices = retries.claim_deliveries(due.filter(user=user).select_related("table"))
        if notices and not _send(user, notices):
            return


def has_address(user: User) -> bool:
    """Real mail goes only to an address that its owner has confirmed."""
    confirmed = EmailAddress.objects.filter(user=user, email__iexact=user.email, verified=True)
    return bool(user.email) and (not settings.SENDS_MAIL or confirmed.exists())


def make_subject(headline: str) -> str:
    return _keep_as_text(f"[{get_identity().name}] {headline}")


def _name_sender() -> str:
    """The league, unless the operator has chosen a name."""
    identity, (name, address) = get_identity(), parseaddr(settings.DEFAULT_FROM_EMAIL)
    if identity.is_named and name in ("", UNNAMED):
        return f'"{quote(_keep_as_text(identity.name))}" <{address}>'
    return settings.DEFAULT_FROM_EMAIL


def _keep_as_text(header: str) -> str:
    """In a header, "=?" begins an encoded word, which could hide a line's end."""
    return header.replace("=?", "= ?")


def _send_account_mail(mail: AccountMail) -> bool:
    """False if the mail server is silent."""
    headers = {"Auto-Submitted": "auto-generated"}
    try:
        EmailMessage(
            mail.subject, mail.body, _name_sender(), [mail.address], headers=headers
        ).send()
    except Exception as error:  # Its text may quote the address, so it is not logged.
        log.warning("An account mail could not be sent: %s", type(error).__name__)
        if _is_permanent(error) or mail.due_at is None:
            mail.delete()
        return not isinstance(error, SILENCE)
    mail.delete()
    return True


def _is_permanent(error: Exception) -> bool:
    """A 5xx for this mail. A refused login or sender is retried, as the operator can mend it."""
    if isinstance(error, SMTPRecipientsRefused):
        return all(code >= 500 for code, _reason in error.recipients.values())
    return isinstance(error, SMTPDataError) and error.smtp_code >= 500


def _send(user: User, notices: list[Notice]) -> bool:
    """False if the mail server is silent."""
    claimed = Notice.objects.filter(pk__in=[notice.pk for notice in notices])
    is_reachable = user.wants_mail and has_address(user)
    try:
        digest = build_digest(user, Channel.MAIL, notices if is_reachable else [])
        notices = digest.notices
        told = [notice.pk for notice in notices]
        # Dropped before sending: left queued by a failure, they could reveal a secret notice.
        claimed.exclude(pk__in=told).update(due_at=None)
        if told:
            _build_mail(user, digest).send()
            claimed.filter(pk__in=told).update(due_at=None, sent_at=timezone.now())
    except (InterfaceError, OperationalError):
        raise
    except Exception as error:  # One member's bad address must not hold up the others' mail.
        retries.log_failure("A mail", notices, type(error).__name__)
        if _is_permanent(error):
            claimed.update(due_at=None)
        return not isinstance(error, SILENCE)
    return True


def _build_mail(user: User, digest: Digest) -> EmailMessage:
    unsubscribe = settings.SITE_URL + addresses.make_unsubscribe_link(user)
    sentences, names = load_sentences((notice.sentence for notice in digest.league), "a notice")
    said = map(TextRenderer(others=names).say, sentences)
    context = {
        "user": user,
        "news": digest.tables,
        "league": [*zip(said, (notice.path for notice in digest.league), strict=True)],
        "posts": digest.posts.values(),
        "identity": get_identity(),
        "site": settings.SITE_URL,
        "unsubscribe": unsubscribe,
    }
    with timezone.override(user.zone):
        body = render_to_string("notices/letter.txt", context)
    return EmailMessage(
        make_subject(digest.headline),
        body,
        _name_sender(),
        to=[user.email],
        headers={
            "Auto-Submitted": "auto-generated",
            "List-Unsubscribe": f"<{unsubscribe}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        },
    )
