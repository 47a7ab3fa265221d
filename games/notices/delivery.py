"""The job that sends the outbox. Each channel keeps its own account of what it has sent."""

from django.utils import timezone

from games.notices import hosts, mail, outbox, retention
from games.notices.push import delivery
from games.notices.webhook.delivery import post_due


def send_notices() -> None:
    outbox.prompt_players()
    outbox.remind_players()
    hosts.chase_hosts()
    # Notices made after this wait for the next round, to go out together with their "your move".
    now = timezone.now()
    delivery.send_due(now)
    mail.send_due(now)
    post_due()
    retention.prune_notices()
