"""Knowing a result when it comes again, however its file was saved."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from accounts.digests import digest_of
from accounts.models import User
from league.transfer.importing.columns import folded
from league.transfer.importing.results import PastResult
from league.transfer.models import Receipt


class Receipts:
    """Each is found by name or by member, so that a change of name pays nothing twice."""

    def __init__(self) -> None:
        kept = [*Receipt.objects.order_by("pk").values_list("name", "row__player", "result")]
        self.by_name = {(name, result) for name, _member, result in kept}
        self.by_member = {(member, result) for _name, member, result in kept}
        self.members = {name: member for name, member, _result in kept}

    def formerly(self, results: Sequence[PastResult]) -> dict[str, int]:
        """By the key of a name, the member who was last paid under it."""
        marks = {key: _hash(key) for key in {result.player.key for result in results}}
        return {key: self.members[mark] for key, mark in marks.items() if mark in self.members}

    def unpaid(
        self, results: Sequence[PastResult], players: Mapping[str, User], games: Mapping[str, str]
    ) -> Iterator[tuple[PastResult, Receipt]]:
        # A player may get the same result twice in a day, so equal rows are numbered.
        seen = Counter[tuple[str, str]]()
        keys = {title: folded(game) for title, game in games.items()}
        for result in results:
            player = players[result.player.key]
            facts = f"{result.day} {result.chips} {keys[result.game]}"
            seen[player.name_key, facts] += 1
            name, mark = _hash(result.player.key), _hash(f"{seen[player.name_key, facts]} {facts}")
            if (name, mark) not in self.by_name and (player.pk, mark) not in self.by_member:
                yield result, Receipt(name=name, result=mark)


def _hash(text: str) -> str:
    return digest_of(text)[:32]
