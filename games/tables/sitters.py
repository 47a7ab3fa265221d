"""Who sat where and when: the public side of an occupancy."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Self

from django.urls import reverse

from accounts import bots
from games.tables.models import Occupancy


@dataclass(frozen=True)
class Sitter:
    name: str
    gambler_number: int
    seat: int | None
    joined_at: datetime
    has_left: bool
    is_on_offer: bool = False
    agrees: bool = False
    bot_level: str = ""
    account: int = field(default=0, repr=False)
    """The id by which stored sentences refer to them. It is never shown."""

    @classmethod
    def of(cls, occupancy: Occupancy) -> Self:
        return cls(
            occupancy.user.username,
            occupancy.user.gambler_number,
            occupancy.seat,
            occupancy.joined_at,
            occupancy.left_at is not None,
            occupancy.is_on_offer,
            occupancy.agrees,
            occupancy.bot_level,
            occupancy.user_id,
        )

    @property
    def bare_name(self) -> str:
        """The name without a bot's mark, for pages that show a badge instead."""
        return self.name.removesuffix(bots.MARK)

    @property
    def url(self) -> str:
        return reverse("player", args=[self.gambler_number])
