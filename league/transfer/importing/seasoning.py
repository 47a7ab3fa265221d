"""The seasons that a file names."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

from django.utils.translation import gettext as _

from accounts import names
from accounts.models import User
from league.standings import seasons
from league.standings.models import Season
from league.transfer.importing.dates import spelt
from league.transfer.importing.problems import quoted
from league.transfer.importing.results import PastResult


@dataclass
class Seasoning:
    named: dict[str, Season] = field(default_factory=dict)
    """By the key of the name in the file. A new season is not saved yet."""
    notes: list[str] = field(default_factory=list)

    def of(self, result: PastResult) -> Season | None:
        return self.named.get(names.key_of(result.season))


def plan(results: Sequence[PastResult]) -> Seasoning:
    every = [*Season.objects.order_by("starts_on")]
    known = {season.slug: season for season in every}
    known |= {names.key_of(season.name): season for season in every}
    groups = defaultdict(list)
    for result in results:
        if key := names.key_of(result.season):
            groups[key].append(result)
    seasoning = Seasoning()
    for key, group in groups.items():
        if key in known:
            seasoning.named[key] = known[key]
            continue
        name, days = group[0].season, [result.day for result in group]
        first, last = min(days), max(days)
        parts = {"name": quoted(name), "first": spelt(first), "last": spelt(last)}
        if other := _during(every, first, last):
            note = _(
                "The season %(name)s is not made, as %(first)s to %(last)s overlaps %(other)s. "
                "Its results count by their dates."
            )
            seasoning.notes.append(note % {**parts, "other": quoted(other.name)})
        else:
            seasoning.named[key] = Season(name=name, starts_on=first, ends_on=last)
            every.append(seasoning.named[key])
            note = _("The season %(name)s is new, and runs from %(first)s to %(last)s.")
            seasoning.notes.append(note % parts)
    closed = [season for season in every if season.closed_at]
    homes = (seasoning.of(result) or _during(closed, result.day, result.day) for result in results)
    touched = {season.pk for season in homes if season}
    final = _("The season %s is closed, so these results leave its final table as it is.")
    seasoning.notes += [final % quoted(season.name) for season in closed if season.pk in touched]
    return seasoning


def carry_out(dealer: User | None, seasoning: Seasoning) -> None:
    for key, season in seasoning.named.items():
        if not season.pk:
            made = seasons.create(dealer, season.name, season.starts_on, season.ends_on)
            seasoning.named[key] = made


def _during(among: list[Season], first: date, last: date) -> Season | None:
    return next((each for each in among if each.starts_on <= last and first <= each.ends_on), None)
