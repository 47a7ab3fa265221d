"""The seasons that a file names."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

from django.utils.translation import gettext as _

from accounts import names
from games.moderation.models import Work
from games.moderation.work import Draft
from league.standings import seasons
from league.standings.models import Season
from league.transfer.importing.dates import spell_date
from league.transfer.importing.problems import quote
from league.transfer.importing.results import PastResult

SEASON_COST = 25


@dataclass
class SeasonPlan:
    named: dict[str, Season] = field(default_factory=dict)
    """By the key of the name in the file. A new season is not saved yet."""
    notes: list[str] = field(default_factory=list)

    def of(self, result: PastResult) -> Season | None:
        return self.named.get(names.make_name_key(result.season))


def plan_seasons(results: Sequence[PastResult]) -> SeasonPlan:
    every = [*Season.objects.order_by("starts_on")]
    known = {season.slug: season for season in every}
    known |= {names.make_name_key(season.name): season for season in every}
    groups = defaultdict(list)
    for result in results:
        if key := names.make_name_key(result.season):
            groups[key].append(result)
    plan = SeasonPlan()
    for key, group in groups.items():
        if key in known:
            plan.named[key] = known[key]
            continue
        name, days = group[0].season, [result.day for result in group]
        first, last = min(days), max(days)
        parts = {"name": quote(name), "first": spell_date(first), "last": spell_date(last)}
        if other := _find_season(every, first, last):
            note = _(
                "The season %(name)s is not made, as %(first)s to %(last)s overlaps %(other)s. "
                "Its results count by their dates."
            )
            plan.notes.append(note % {**parts, "other": quote(other.name)})
        else:
            plan.named[key] = Season(name=names.tidy_name(name), starts_on=first, ends_on=last)
            every.append(plan.named[key])
            note = _("The season %(name)s is new, and runs from %(first)s to %(last)s.")
            plan.notes.append(note % parts)
    closed = [season for season in every if season.closed_at]
    homes = (plan.of(result) or _find_season(closed, result.day, result.day) for result in results)
    touched = {season.pk for season in homes if season}
    final = _("The season %s is closed, so these results leave its final table as it is.")
    plan.notes += [final % quote(season.name) for season in closed if season.pk in touched]
    return plan


def add_seasons(draft: Draft, plan: SeasonPlan) -> None:
    for season in plan.named.values():
        if not season.pk:
            terms = season.name, season.starts_on.isoformat(), season.ends_on.isoformat()
            draft.add(make_seasons, [terms], SEASON_COST)
            seasons.plan_recount(draft, season)


def make_seasons(work: Work, terms: list[tuple[str, str, str]]) -> None:
    for name, first, last in terms:
        seasons.insert_season(
            work.dealer, name, date.fromisoformat(first), date.fromisoformat(last)
        )


def _find_season(among: list[Season], first: date, last: date) -> Season | None:
    return next((each for each in among if each.starts_on <= last and first <= each.ends_on), None)
