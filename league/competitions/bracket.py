"""A cup's rounds as they are shown: those that were dealt, the next, and those still to come."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime

from games.exceptions import Conflict
from games.tables.models import Table
from league.competitions import stages
from league.competitions.models import Berth, Cup, Deal, Heat, Round, Stage, Terms


@dataclass
class Box:
    """One table of a round. In a round that is not drawn, only its size is known."""

    size: int
    through: int
    berths: Sequence[Berth] = ()
    heat: Heat | None = None
    table: Table | None = None
    earlier: Sequence[Table] = ()
    """Its games that no longer count."""


@dataclass
class Column:
    number: int
    terms: Terms
    boxes: list[Box]
    bye_count: int
    byes: Sequence[Berth] = field(default_factory=list)
    is_dealt: bool = False
    deals_at: datetime | None = None
    """Only for the round that is drawn and waits."""

    @property
    def survivors(self) -> int:
        return sum(box.through for box in self.boxes) + self.bye_count


def build_bracket(cup: Cup, expected: int) -> list[Column]:
    """Before it begins, it shows the rounds that so many `expected` players would need."""
    berths: dict[int, list[Berth]] = defaultdict(list)
    found = Berth.objects.filter(round__cup=cup).order_by("entrant__seed")
    for berth in found.select_related("entrant__member", "stands_in_for__member"):
        berths[berth.round_id].append(berth)
    rounds = [*cup.rounds.order_by("number")]
    boxes = _build_boxes(cup, berths)
    columns = [
        _build_dealt(round, boxes[round.pk], berths[round.pk]) for round in rounds if round.is_dealt
    ]
    if cup.is_coming or cup.is_running:
        with suppress(Conflict):  # A game is not installed, which the job reports.
            plan = stages.list_stages(cup)
            if rounds and not rounds[-1].is_dealt:
                columns.append(_build_drawn(plan, rounds[-1], berths[rounds[-1].pk], columns))
            columns += _project(plan, columns[-1] if columns else None, expected)
    return columns


def _build_boxes(cup: Cup, berths: dict[int, list[Berth]]) -> dict[int, list[Box]]:
    """By the round's id."""
    tables: dict[int, dict[int, Table]] = defaultdict(dict)
    for deal in Deal.objects.filter(heat__round__cup=cup).select_related("table").order_by("pk"):
        tables[deal.heat_id][deal.attempt] = deal.table
    boxes = defaultdict(list)
    for heat in Heat.objects.filter(round__cup=cup).select_related("round").order_by("number"):
        own = [each for each in berths[heat.round_id] if each.heat_id == heat.pk]
        own.sort(key=lambda each: (not each.is_through, each.place or 0))
        table = tables[heat.pk].pop(heat.attempt, None)
        through = stages.count_through(heat.round, len(own))
        earlier = [*tables[heat.pk].values()]
        boxes[heat.round_id].append(Box(len(own), through, own, heat, table, earlier))
    return boxes


def _build_dealt(round: Round, boxes: list[Box], berths: Sequence[Berth]) -> Column:
    byes = [each for each in berths if each.heat_id is None]
    return Column(round.number, round, boxes, len(byes), byes, is_dealt=True)


def _build_drawn(
    plan: Sequence[Stage], round: Round, berths: Sequence[Berth], before: Sequence[Column]
) -> Column:
    """As it would be dealt now."""
    had = Counter(each.entrant_id for column in before for each in column.byes)
    terms = stages.choose_stage(plan, round.number, len(berths))
    draw = stages.draw_tables(terms, [had[each.entrant_id] for each in berths])
    boxes = [
        Box(len(table), stages.count_through(terms, len(table)), [berths[at] for at in table])
        for table in draw.tables
    ]
    byes = [berths[at] for at in draw.byes]
    return Column(round.number, terms, boxes, len(byes), byes, deals_at=round.deals_at)


def _project(plan: Sequence[Stage], last: Column | None, players: int) -> Iterator[Column]:
    while last is None or not last.terms.is_final:
        number = last.number + 1 if last else 1
        players = stages.count_needed(plan, last.survivors if last else players)
        terms = stages.choose_stage(plan, number, players)
        draw = stages.draw_tables(terms, [0] * players)
        boxes = [Box(len(table), stages.count_through(terms, len(table))) for table in draw.tables]
        yield (last := Column(number, terms, boxes, len(draw.byes)))
