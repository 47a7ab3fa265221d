"""Planning an import of past results, paying it into the ledger, and taking it back."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time
from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from games.engine import phrases
from games.engine.phrases import phrase
from games.exceptions import Conflict, NotFound
from games.moderation import audit
from games.moderation.models import HouseRules, Work
from games.moderation.work import Draft, replanning
from league.standings import ledger, titles
from league.standings.models import LedgerRow, Season
from league.transfer.importing import enrolment
from league.transfer.importing.dates import spell_date
from league.transfer.importing.problems import list_lines, list_quoted, on_line
from league.transfer.importing.receipts import Due, Receipts, Unreceipted
from league.transfer.importing.results import PastResult
from league.transfer.importing.seasons import SeasonPlan, add_seasons, plan_seasons
from league.transfer.models import Import, Receipt

# So that a result shows the same date to members in nearly every time zone.
NOON = time(12)
MAX_EXAMPLES = 5


class Payment(NamedTuple):
    """A result, as it waits in a step. Its player and its season may not exist yet."""

    order: int
    gambler: int
    day: str
    season: str
    game: str
    chips: int
    place: int | None
    name_hash: str
    result_hash: str


@dataclass(frozen=True)
class Total:
    player: User
    number: int
    chips: int
    unpaid: int


@dataclass(frozen=True)
class Plan:
    results: Sequence[PastResult]
    found: Unreceipted
    pays_again: bool
    unpaid: list[Due]
    enrolment: enrolment.Enrolment
    season_plan: SeasonPlan
    games: dict[str, str]
    known_games: Collection[str]
    today: date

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
        ) % {"count": len(days), "first": spell_date(min(days)), "last": spell_date(max(days))}
        if paid := len(self.results) - len(self.found.new) - len(self.found.lookalikes):
            again = ngettext(
                "%d was imported before, and is not paid again.",
                "%d were imported before, and are not paid again.",
                paid,
            )
            yield again % paid
        yield from self._note_lookalikes()
        yield from self._note_days()
        yield from self.enrolment.notes()
        yield from self._note_new_games()
        yield from self.season_plan.notes

    def _note_lookalikes(self) -> Iterator[str]:
        alike = [result for result, _receipt in self.found.lookalikes]
        if not alike:
            return
        if self.pays_again:
            note = ngettext(
                "%(count)d looks paid already, and is paid all the same: line %(lines)s.",
                "%(count)d look paid already, and are paid all the same: lines %(lines)s.",
                len(alike),
            )
        else:
            note = ngettext(
                "%(count)d looks paid already, and is left out: line %(lines)s.",
                "%(count)d look paid already, and are left out: lines %(lines)s.",
                len(alike),
            )
        yield note % {"count": len(alike), "lines": list_lines(each.player.line for each in alike)}
        for each in alike[:MAX_EXAMPLES]:
            held = _("The ledger has %(chips)d for %(name)s on %(day)s.")
            name = self.player_of(each).username
            parts = {"chips": each.chips, "name": name, "day": spell_date(each.day)}
            yield on_line(each.player.line, held % parts)

    def _note_days(self) -> Iterator[str]:
        if moved := [each.player.line for each in self.results if each.day != each.written_day]:
            yield ngettext(
                "Line %s has a time that falls on another day in the league’s time zone.",
                "Lines %s have times that fall on other days in the league’s time zone.",
                len({*moved}),
            ) % list_lines(moved)
        if ahead := [result for result, _receipt in self.unpaid if result.day > self.today]:
            lines = {result.player.line for result in ahead}
            yield ngettext(
                "Line %(lines)s has a day in the future, %(day)s. Check its year and its month.",
                "Lines %(lines)s have days in the future, such as %(day)s. Check their years and "
                "their months.",
                len(lines),
            ) % {"lines": list_lines(lines), "day": spell_date(ahead[0].day)}

    def _note_new_games(self) -> Iterator[str]:
        played = {self.games[result.game] for result, _receipt in self.unpaid}
        if new := sorted(played - {"", *self.known_games}):
            note = ngettext("This game is new: %s.", "These games are new: %s.", len(new))
            yield note % list_quoted(new)


def plan_import(results: Sequence[PastResult], pay_again: bool = False) -> Plan:
    """Writes nothing. Results that look paid already are left out, unless to `pay_again`."""
    zone = HouseRules.current().zone
    results = [result.in_zone(zone) for result in results]
    receipts, games = Receipts(), titles.resolve_games(result.game for result in results)
    entrants = [result.player for result in results]
    enrolled = enrolment.plan_enrolment(
        entrants, is_roster=False, formerly=receipts.formerly(results)
    )
    found = receipts.find_unreceipted(results, enrolled.players, games, zone)
    unpaid = found.new + found.lookalikes if pay_again else found.new
    seasons = plan_seasons([result for result, _receipt in unpaid])
    known, today = titles.list_known_games(), timezone.localdate(timezone=zone)
    return Plan(results, found, pay_again, unpaid, enrolled, seasons, games, known, today)


@replanning
def pay_import(
    dealer: User | None, results: Sequence[PastResult], source: str = "", pay_again: bool = False
) -> tuple[Plan, Import | None]:
    """If every result was paid before, there is no import and nothing changes."""
    draft = Draft(ledger.LANE, dealer)
    planned = plan_import(results, pay_again)
    if not planned.unpaid:
        return planned, None
    enrolment.add_enrolment(draft, planned.enrolment)
    add_seasons(draft, planned.season_plan)
    payments = _list_payments(planned)
    with draft.begin(phrase("Importing past results")):
        enrolment.reserve_numbers(dealer, planned.enrolment)
        batch = Import.objects.create(
            at=timezone.now(),
            dealer=dealer,
            source="".join(filter(str.isprintable, source))[:100],
            results=len(payments),
            chips=sum(each.chips for each in payments),
        )
        draft.add(pay_results, payments, number=batch.pk)
        sentence = phrases.ngettext(
            "Imported {count} past result, as import {number}.",
            "Imported {count} past results, as import {number}.",
            len(payments),
            number=batch.pk,
        )
        audit.record_action(dealer, sentence)
    return planned, batch


def pay_results(_work: Work, stored: list[Any], number: int) -> None:
    payments, batch = sorted(map(Payment._make, stored)), Import.objects.get(pk=number)
    members = User.objects.filter(gambler_number__in={each.gambler for each in payments})
    players = dict(members.values_list("gambler_number", "pk"))
    seasons = Season.objects.in_bulk({each.season for each in payments}, field_name="name")
    zone = HouseRules.current().zone
    rows = [
        LedgerRow(
            player_id=players[each.gambler],
            kind=LedgerRow.Kind.IMPORT,
            at=batch.at,
            played_at=datetime.combine(date.fromisoformat(each.day), NOON, zone),
            season=seasons.get(each.season),
            game=each.game,
            chips=each.chips,
            place=each.place,
            won=each.place == 1,
        )
        for each in payments
    ]
    ledger.write_rows(rows)
    Receipt.objects.bulk_create(
        Receipt(row_id=row.pk, batch=batch, name=each.name_hash, result=each.result_hash)
        for row, each in zip(rows, payments, strict=True)
    )


@replanning
def reverse_import(dealer: User | None, number: int) -> Import:
    """Takes back its chips. The placeholders and seasons that it made stay, with no results."""
    draft = Draft(ledger.LANE, dealer)
    batch = Import.objects.filter(pk=number).first()
    if batch is None:
        raise NotFound(_("There is no import %d.") % number)
    if batch.reversed_at:
        raise Conflict(_("Import %d has been reversed already.") % number, "already_done")
    rows = batch.receipts.order_by("row__player", "pk").values_list("pk", flat=True)
    draft.add(take_back_results, [*rows], reason=_("Import %d was reversed.") % number)
    with draft.begin(phrase("Reversing an import")):
        batch.reversed_at = timezone.now()
        batch.save(update_fields=["reversed_at"])
        audit.record_action(dealer, phrase("Reversed import {number}.", number=number))
    return batch


def take_back_results(_work: Work, rows: list[int], reason: str) -> None:
    ledger.reverse_rows(LedgerRow.objects.filter(pk__in=rows), reason, timezone.now())
    Receipt.objects.filter(pk__in=rows).delete()


def _list_payments(planned: Plan) -> list[Payment]:
    """Each player's together, so that their totals are added up once and not in every step."""
    payments = [
        Payment(
            order,
            planned.enrolment.number_of(planned.player_of(result)),
            result.day.isoformat(),
            season.name if (season := planned.season_plan.of(result)) else "",
            planned.games[result.game],
            result.chips,
            result.place,
            receipt.name,
            receipt.result,
        )
        for order, (result, receipt) in enumerate(planned.unpaid)
    ]
    return sorted(payments, key=lambda each: each.gambler)
