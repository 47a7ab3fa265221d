"""Letting a member back in who has lost their second step."""

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games.engine.phrases import phrase
from games.moderation import second_step
from games.notices import outbox


@transaction.atomic
def reset_second_step(dealer: User | None, member: User) -> None:
    """`None` is the operator, at the command line."""
    second_step.remove_authenticators(dealer, member)
    news = phrase("Your passkeys and one-time codes were removed. You can set up new ones.")
    outbox.notify([member], f"second step {timezone.now().timestamp()}", news, reverse("mfa_index"))
