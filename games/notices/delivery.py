"""The job that sends the outbox. Each channel keeps its own account of what it has sent."""

from django.utils import timezone

from games.notices import mail, outbox, retention
from games.notices.push import delivery
from games.notices.webhook.delivery import post_due


def send_notices() -> None:
    outbox.prompt_players()
    outbox.remind_players()
    # A later step waits for the next round, where it goes together with its "your move".
    now = timezone.now()
    delivery.send_due(now)
    mail.send_due(now)
    post_due()
    retention.prune_notices()
