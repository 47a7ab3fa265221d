"""Recognising a result that was imported before, however its file was saved."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, tzinfo

from django.utils import timezone

from accounts.digests import make_digest
from accounts.models import User
from games.engine.registry import get_registry
from league.standings import scope
from league.standings.scope import ALL_TIME, PUBLIC
from league.standings.titles import fold
from league.transfer.importing.results import PastResult
from league.transfer.models import Receipt

Due = tuple[PastResult, Receipt]
"""A result, and the receipt that it gets if it is paid."""


@dataclass
class Unreceipted:
    """The results that no import has paid as they are written now."""

    new: list[Due] = field(default_factory=list)
    lookalikes: list[Due] = field(default_factory=list)
    """Each matches a row of the ledger that no other result in the file accounts for."""


class Receipts:
    """Each is found by name or by member, so that a change of name pays nothing twice."""

    def __init__(self) -> None:
        kept = [*Receipt.objects.order_by("pk").values_list("name", "row__player", "result", "pk")]
        self.by_name = {(name, result): row for name, _member, result, row in kept}
        self.by_member = {(member, result): row for _name, member, result, row in kept}
        self.members = {name: member for name, member, _result, _row in kept}

    def formerly(self, results: Sequence[PastResult]) -> dict[str, int]:
        """By the key of a name, the member who was last paid under it."""
        marks = {key: _hash(key) for key in {result.player.key for result in results}}
        return {key: self.members[mark] for key, mark in marks.items() if mark in self.members}

    def find_unreceipted(
        self,
        results: Sequence[PastResult],
        players: Mapping[str, User],
        games: Mapping[str, str],
        zone: tzinfo,
    ) -> Unreceipted:
        due, accounted = [], set()
        for result, receipt in _write_receipts(results, players):
            member = players[result.player.key].pk
            row = self.by_name.get((receipt.name, receipt.result))
            if row := row or self.by_member.get((member, receipt.result)):
                accounted.add(row)
            else:
                due.append((result, receipt))
        paid = _read_ledger(due, accounted, zone)
        alike = set()
        # The same game first, so that a row with none does not use up another's match.
        for is_exact in (True, False):
            for index, (result, _receipt) in enumerate(due):
                game = games[result.game]
                left = paid.get((players[result.player.key].pk, result.day, result.chips), [])
                matches = [each for each in left if is_same_game(each, game, is_exact)]
                if matches and index not in alike:
                    left.remove(matches[0])
                    alike.add(index)
        found = Unreceipted()
        for index, each in enumerate(due):
            (found.lookalikes if index in alike else found.new).append(each)
        return found


def is_same_game(one: str, other: str, is_exact: bool) -> bool:
    """A row that names no game may be of any."""
    return one == other or not (is_exact or (one and other))


def _write_receipts(results: Sequence[PastResult], players: Mapping[str, User]) -> Iterator[Due]:
    """From the day and game as written, which no merge and no change of time zone can alter."""
    slugs = {fold(str(rules.title)): fold(slug) for slug, rules in get_registry().newest().items()}
    keys = {game: slugs.get(fold(game), fold(game)) for game in {each.game for each in results}}
    # A player may get the same result twice in a day, so equal rows are numbered.
    seen = Counter[tuple[str, str]]()
    for result in results:
        player = players[result.player.key].name_key
        facts = f"{result.written_day} {result.chips} {keys[result.game]}"
        seen[player, facts] += 1
        mark = _hash(f"{seen[player, facts]} {facts}")
        yield result, Receipt(name=_hash(result.player.key), result=mark)


def _read_ledger(
    due: Sequence[Due], accounted: set[int], zone: tzinfo
) -> dict[tuple[int, date, int], list[str]]:
    """By player, day and chips, the games of unreversed rows. Private tables' days stay secret."""
    paid = defaultdict(list)
    if every := [result.day for result, _receipt in due]:
        span = scope.get_span(min(every), max(every), zone)
        rows = ALL_TIME.standing_rows().filter(PUBLIC, played_at__range=span)
        found = rows.order_by("pk").values_list("pk", "player", "played_at", "chips", "game")
        for row, player, played_at, chips, game in found:
            if row not in accounted:
                paid[player, timezone.localdate(played_at, zone), chips].append(game)
    return paid


def _hash(text: str) -> str:
    return make_digest(text)[:32]
