"""The job that sends the outbox. Each channel keeps its own account of what it has sent."""

from django.utils import timezone

from games.notices import forgetting, mail, outbox
from games.notices.push import sending as push
from games.notices.webhook import posting as webhook


def send_notices() -> None:
    outbox.prompt()
    outbox.remind()
    # A later step waits for the next round, where it goes together with its "your move".
    now = timezone.now()
    push.send_due(now)
    mail.send_due(now)
    webhook.post_due()
    forgetting.prune()
