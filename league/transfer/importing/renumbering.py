"""Giving members other gambler numbers. Stored sentences name accounts, so they stay true."""

from collections.abc import Mapping
from typing import Any

from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from accounts.models import FIRST_BOT, User
from games.engine.phrases import phrase
from games.moderation import audit
from games.notices import outbox
from games.notices.models import Notice
from games.tables.rendering.sentences import refer_to

# Above every member's number, and below every bot's.
OUT_OF_THE_WAY = FIRST_BOT // 2


def renumber_members(dealer: User | None, moves: Mapping[User, int]) -> None:
    if not moves:
        return
    # In two steps, since a number is unique at every moment and two members may swap.
    movers = User.objects.filter(pk__in=[member.pk for member in moves])
    movers.update(gambler_number=F("gambler_number") + OUT_OF_THE_WAY)
    for member, number in moves.items():
        User.objects.filter(pk=member.pk).update(gambler_number=number)
        own = Notice.objects.filter(user=member)
        old, new = (reverse("ledger", args=[each]) for each in (member.gambler_number, number))
        own.filter(path=old).update(path=new)
        change: dict[str, Any] = {"old": member.gambler, "new": f"#{number:02}"}
        done = phrase("Moved {member} from {old} to {new}.", member=refer_to(member), **change)
        audit.record_action(dealer, done, member=member)
        if not member.is_placeholder:
            news = phrase("An import changed your gambler number from {old} to {new}.", **change)
            key = f"gambler {number} {timezone.now().timestamp()}"
            outbox.notify([member], key, news, reverse("profile"))
