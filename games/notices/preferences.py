"""Which topics a member wants by which channel. At first they want them all."""

from collections.abc import Collection

from django.db import transaction

from accounts.models import User
from games.notices.models import Channel, Kind, Mute


def list_wanted_kinds(user: User, channel: Channel) -> list[Kind]:
    muted = {*Mute.objects.filter(user=user, channel=channel).values_list("kind", flat=True)}
    return [kind for kind in Kind if kind not in muted]


def set_wanted_kinds(user: User, channel: Channel, kinds: Collection[str]) -> None:
    with transaction.atomic():
        Mute.objects.filter(user=user, channel=channel).delete()
        Mute.objects.bulk_create(
            (Mute(user=user, channel=channel, kind=kind) for kind in Kind if kind not in kinds),
            ignore_conflicts=True,
        )
