"""Setting and removing the webhook. The dealers' desk decides who may."""

from django.utils import timezone
from django.utils.translation import gettext as _

from games.notices.models import Bulletin, Webhook
from games.notices.webhook.services import Service, service_of
from games.tables.refusals import Illegal


def connect(url: str) -> Service:
    service = service_of(url)
    if service is None:
        raise Illegal(
            _(
                "That is not a webhook’s address. Discord’s start with "
                "https://discord.com/api/webhooks/ and Slack’s with "
                "https://hooks.slack.com/services/."
            )
        )
    Webhook(pk=1, url=url, due_at=timezone.now()).save()
    return service


def disconnect() -> bool:
    """Whether there was one."""
    Bulletin.objects.filter(is_waiting=True).update(is_waiting=False)
    removed, _by_model = Webhook.objects.all().delete()
    return bool(removed)
