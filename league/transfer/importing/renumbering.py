"""Giving members other gambler numbers, and keeping what was written about them true."""

from collections.abc import Mapping
from typing import Any

from django.db.models import F, Model
from django.urls import reverse
from django.utils import timezone

from accounts.models import FIRST_BOT, User
from games.engine.phrases import Gambler, Part, Phrase, phrase
from games.moderation import audit
from games.moderation.models import DeskEntry
from games.notices import outbox
from games.notices.models import Bulletin, Notice
from games.tables.models import LogEntry

# Every column whose phrases may name a `Gambler`.
PHRASES: list[tuple[type[Model], str]] = [
    (Bulletin, "sentence"),
    (DeskEntry, "stored_sentence"),
    (LogEntry, "sentence"),
    (Notice, "sentence"),
]
# Above every member's number, and below every bot's.
OUT_OF_THE_WAY = FIRST_BOT // 2


def renumber_members(dealer: User | None, moves: Mapping[User, int]) -> None:
    if not moves:
        return
    numbers = {member.gambler_number: number for member, number in moves.items()}
    # In two steps, since a number is unique at every moment and two members may swap.
    movers = User.objects.filter(pk__in=[member.pk for member in moves])
    movers.update(gambler_number=F("gambler_number") + OUT_OF_THE_WAY)
    for model, column in PHRASES:
        _reword(model, column, numbers)
    for member, number in moves.items():
        User.objects.filter(pk=member.pk).update(gambler_number=number)
        own = Notice.objects.filter(user=member)
        old, new = (reverse("ledger", args=[each]) for each in (member.gambler_number, number))
        own.filter(path=old).update(path=new)
        change: dict[str, Any] = {"old": member.gambler, "new": f"#{number:02}"}
        done = phrase(
            "Moved {member} from {old} to {new}.", member=Gambler(number=number), **change
        )
        audit.record_action(dealer, done, member=member)
        if not member.is_placeholder:
            news = phrase("An import changed your gambler number from {old} to {new}.", **change)
            key = f"gambler {number} {timezone.now().timestamp()}"
            outbox.notify([member], key, news, reverse("profile"))


def _reword(model: type[Model], column: str, numbers: Mapping[int, int]) -> None:
    rows = model._base_manager
    naming = rows.filter(**{f"{column}__icontains": '"number"'})
    for pk, stored in naming.values_list("pk", column):
        old = Phrase.model_validate(stored)
        if (new := _renumbered(old, numbers)) != old:
            rows.filter(pk=pk).update(**{column: new.as_json()})


def _renumbered(phrase: Phrase, numbers: Mapping[int, int]) -> Phrase:
    def follow(part: Part) -> Part:
        if isinstance(part, Gambler):
            return Gambler(number=numbers.get(part.number, part.number))
        return _renumbered(part, numbers) if isinstance(part, Phrase) else part

    parts = {name: follow(part) for name, part in phrase.parts.items()}
    return phrase.model_copy(update={"parts": parts})
