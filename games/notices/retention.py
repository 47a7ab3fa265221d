"""Deleting old notices, and those of a deleted account."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from games.notices.models import AccountMail, Bulletin, Device, Feed, Mute, Notice
from games.pacing import delete_some
from games.tables.models import IN_PLAY

KEPT_FOR = timedelta(days=90)
# By then a mail has used all its retries, unless the job was down.
MAX_ACCOUNT_MAIL_AGE = timedelta(days=1)


def forget_member(user: User) -> None:
    """For an account that is being deleted."""
    for model in (AccountMail, Notice, Mute, Device, Feed):
        model.objects.filter(user=user).delete()


def prune_notices() -> None:
    before = timezone.now() - KEPT_FOR
    # A game in play keeps its notices, since those rows prevent sending one twice.
    notices = Notice.objects.filter(created_at__lt=before).exclude(table__status__in=IN_PLAY)
    mails = AccountMail.objects.filter(created_at__lt=timezone.now() - MAX_ACCOUNT_MAIL_AGE)
    for old in (notices, mails, Bulletin.objects.filter(at__lt=before)):
        delete_some(old)
