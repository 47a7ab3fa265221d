"""Planning an import of past results, paying it into the ledger, and taking it back."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, time

from django.db.models.functions import TruncDate
from django.utils import timezone
from django.utils.translation import gettext, ngettext

from accounts.models import User
from games.desk import journal
from games.desk.models import HouseRules
from games.engine import phrases
from games.engine.phrases import _
from games.engine.registry import installed
from games.tables.refusals import Conflict, Unknown
from league.standings import ledger, totals
from league.standings.models import LedgerRow
from league.standings.scope import ALL_TIME, PUBLIC
from league.transfer.importing import enrolment, seasoning
from league.transfer.importing.columns import folded
from league.transfer.importing.dates import spelt
from league.transfer.importing.receipts import Receipts
from league.transfer.importing.results import PastResult
from league.transfer.models import Import, Receipt

# So that a result shows the same date to members in nearly every time zone.
NOON = time(12)
BATCH = 2000


@dataclass(frozen=True)
class Total:
    player: User
    number: int
    chips: int
    unpaid: int


@dataclass(frozen=True)
class Plan:
    results: Sequence[PastResult]
    unpaid: list[tuple[PastResult, Receipt]]
    enrolment: enrolment.Enrolment
    seasoning: seasoning.Seasoning
    games: dict[str, str]

    def player_of(self, result: PastResult) -> User:
        return self.enrolment.players[result.player.key]

    def totals(self) -> list[Total]:
        """Of the whole file, most chips first."""
        chips, unpaid = Counter[str](), Counter[str]()
        for result in self.results:
            chips[self.player_of(result).name_key] += result.chips
        for result, _receipt in self.unpaid:
            unpaid[self.player_of(result).name_key] += result.chips
        players = {player.name_key: player for player in self.enrolment.players.values()}
        return [
            Total(players[key], self.enrolment.number_of(players[key]), chips[key], unpaid[key])
            for key in sorted(players, key=lambda key: (-chips[key], key))
        ]

    def notes(self) -> Iterator[str]:
        days = [result.day for result in self.results]
        yield ngettext(
            "The file has %(count)d result, on %(first)s.",
            "The file has %(count)d results, from %(first)s to %(last)s.",
            len(days),
        ) % {"count": len(days), "first": spelt(min(days)), "last": spelt(max(days))}
        if paid := len(self.results) - len(self.unpaid):
            again = ngettext(
                "%d was imported before, and is not paid again.",
                "%d were imported before, and are not paid again.",
                paid,
            )
            yield again % paid
        if twins := self._paid_here():
            twice = ngettext(
                "%d matches a result that this site has paid itself, and would be paid again. "
                "If it is that result, take it out of the file.",
                "%d match results that this site has paid itself, and would be paid again. "
                "If they are those results, take them out of the file.",
                twins,
            )
            yield twice % twins
        yield from self.enrolment.notes()
        yield from self.seasoning.notes

    def _paid_here(self) -> int:
        """As when the file is the league's own download. Only an import leaves a receipt."""
        own = ALL_TIME.standing_rows().filter(PUBLIC).exclude(kind=LedgerRow.Kind.IMPORT)
        dated = own.annotate(day=TruncDate("played_at", tzinfo=HouseRules.current().zone))
        paid = Counter(dated.values_list("player", "day", "game", "chips"))
        due = Counter(
            (self.player_of(result).pk, result.day, self.games[result.game], result.chips)
            for result, _receipt in self.unpaid
        )
        return (due & paid).total()


def plan(results: Sequence[PastResult]) -> Plan:
    """Writes nothing."""
    receipts, games = Receipts(), _games(results)
    entrants = [result.player for result in results]
    enrolled = enrolment.plan(entrants, is_roster=False, formerly=receipts.formerly(results))
    unpaid = [*receipts.unpaid(results, enrolled.players, games)]
    return Plan(results, unpaid, enrolled, seasoning.plan([each for each, _r in unpaid]), games)


@enrolment.holding_the_roll()
def pay(
    dealer: User | None, results: Sequence[PastResult], source: str = ""
) -> tuple[Plan, Import | None]:
    """If every result was paid before, there is no import and nothing changes."""
    # Before renumbering anyone, whose row a game that ends would need while it has the turn.
    zone = totals.take_turn().zone
    planned, now = plan(results), timezone.now()
    if not planned.unpaid:
        return planned, None
    enrolment.carry_out(dealer, planned.enrolment)
    seasoning.carry_out(dealer, planned.seasoning)
    rows = [
        LedgerRow(
            player_id=planned.player_of(result).pk,
            kind=LedgerRow.Kind.IMPORT,
            at=now,
            played_at=datetime.combine(result.day, NOON, zone),
            season=planned.seasoning.of(result),
            game=planned.games[result.game],
            chips=result.chips,
            place=result.place,
            won=result.place == 1,
        )
        for result, _receipt in planned.unpaid
    ]
    ledger.write(rows)
    batch = Import.objects.create(
        at=now,
        dealer=dealer,
        source="".join(filter(str.isprintable, source))[:100],
        results=len(rows),
        chips=sum(row.chips for row in rows),
    )
    receipts = [receipt for _result, receipt in planned.unpaid]
    for row, receipt in zip(rows, receipts, strict=True):
        receipt.row_id, receipt.batch_id = row.pk, batch.pk
    Receipt.objects.bulk_create(receipts, BATCH)
    sentence = phrases.ngettext(
        "Imported {count} past result, as import {number}.",
        "Imported {count} past results, as import {number}.",
        len(rows),
        number=batch.pk,
    )
    journal.record(dealer, sentence)
    return planned, batch


@enrolment.holding_the_roll()
def reverse(dealer: User | None, number: int) -> Import:
    """Takes back its chips. The placeholders and seasons that it made stay."""
    batch = Import.objects.filter(pk=number).first()
    if batch is None:
        raise Unknown(gettext("There is no import %d.") % number)
    if batch.reversed_at:
        raise Conflict(gettext("Import %d has been reversed already.") % number)
    batch.reversed_at = timezone.now()
    batch.save(update_fields=["reversed_at"])
    rows = LedgerRow.objects.filter(receipt__batch=batch)
    ledger.reverse(rows, gettext("Import %d was reversed.") % number, batch.reversed_at)
    batch.receipts.all().delete()
    journal.record(dealer, _("Reversed import {number}.", number=number))
    return batch


def _games(results: Sequence[PastResult]) -> dict[str, str]:
    """For each title in the file, a plugin's slug or else the league's first spelling of it."""
    played = LedgerRow.objects.order_by("game").values_list("game", flat=True).distinct()
    known = {folded(game): game for game in played} | {"": ""}
    for slug, ruleset in installed().newest().items():
        known[folded(slug)] = known[folded(str(ruleset.title))] = slug
    titles = dict.fromkeys(result.game for result in results)
    return {title: known.setdefault(folded(title), title) for title in titles}
