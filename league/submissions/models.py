from datetime import timedelta

from django.db import models
from django.utils import timezone

from games.pacing import delete_some

KEPT_FOR = timedelta(days=1)


class Submission(models.Model):
    """A form that was sent. Only the request itself can tell whose it is, or read the answer."""

    key = models.CharField(max_length=64, primary_key=True)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    # Encrypted, since it may hold a hand, a token or a cookie. Empty until the view has answered.
    answer = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.key


def prune_submissions() -> None:
    delete_some(Submission.objects.filter(created_at__lt=timezone.now() - KEPT_FOR))
