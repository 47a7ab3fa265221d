"""Who is mentioned in Discord when a phase opens.

The whole channel reads a mention. So it goes to everyone who asked and is still in, and nothing
here may look at who has moved, or at what the phase asks of whom.
"""

from typing import Any

from django.db.models import QuerySet

from accounts import providers
from accounts.models import User
from games.notices.models import MentionRequest, Webhook
from games.notices.webhook.services import find_service
from games.tables import damage
from games.tables.models import Occupancy, Table


def are_posted(hook: Webhook | None) -> bool:
    service = find_service(hook.url) if hook and hook.posts != Webhook.Posts.RESULTS else None
    return service is not None and service.can_mention


def list_discord_links(user: User) -> QuerySet[Any]:
    return providers.list_links(user).filter(provider="discord")


def is_wanted(user: User) -> bool:
    return MentionRequest.objects.filter(link__user=user).exists()


def set_wanted(user: User, wanted: bool) -> None:
    if wanted:
        requests = [MentionRequest(link=link) for link in list_discord_links(user)]
        MentionRequest.objects.bulk_create(requests, ignore_conflicts=True)
    else:
        MentionRequest.objects.filter(link__user=user).delete()


def list_mentioned(table: Table, phase_key: str) -> list[str]:
    """Their ids at Discord. Nobody, once that phase has closed, or at an anonymous table."""
    phase = damage.read_phase(table)
    if phase is None or phase.key != phase_key or table.anonymous:
        return []
    still_in = Occupancy.objects.filter(table=table, left_at=None, seat__in=phase.playing)
    asked = MentionRequest.objects.filter(link__user__in=still_in.values("user"))
    return sorted(asked.values_list("link__uid", flat=True))
