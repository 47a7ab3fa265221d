"""What each round plays, and how a field is spread over its tables. Nothing here writes."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle

from django.db.models import Sum
from django.utils.translation import gettext as _

from games.engine.values import Json
from games.exceptions import Conflict, Illegal
from games.tables import plugins
from games.tables.actions import opening
from games.tables.models import Pace
from league.competitions.models import Cup, Stage, Terms
from league.nights.draw import choose_sizes, count_most_seated
from league.standings.models import Total

MAX_EARLY_STAGES = 3


def build_stage(game: str, options: Json, table_size: int | None, advancing: int | None) -> Stage:
    """Not yet saved. None stands for what is usual in that game, and the final advances 0."""
    if table_size is None and (rules := plugins.list_playable().get(game)):
        counts = rules.seat_counts_for(opening.check_options(rules, options))
        table_size = min(counts, key=lambda size: abs(size - rules.usual_seats))
    size = table_size or 0
    ruleset, options = opening.check_terms(game, size, Pace.OFFICIAL, options)
    advancing = max((size - 1) // 2, 1) if advancing is None else advancing
    if size < 2 or advancing >= size:
        raise Illegal(_("Fewer must go through from a table than sit at it."), "advancing")
    title = opening.name_table(ruleset, options)
    return Stage(
        game=game, stored_title=title, options=options, table_size=size, advancing=advancing
    )


def complete_stages(early: Sequence[Stage], final: Stage) -> list[Stage]:
    """With no earlier rounds planned, any that are needed play the final's game."""
    early = early or [build_stage(final.game, final.options, final.table_size, None)]
    for stage in early:
        if (least := min(list_sizes(stage))) > final.table_size + 1:
            raise Illegal(
                _(
                    "An earlier round needs %(least)d players, so the final must seat at least "
                    "%(size)d. Otherwise those who are left could play neither."
                )
                % {"least": least, "size": least - 1},
                "stages",
            )
    return [*early, final]


def list_stages(cup: Cup) -> list[Stage]:
    """Play-offs that nobody has planned are at the game that their season played most."""
    if stages := [*cup.stages.order_by("number")]:
        return stages
    games = [slug for slug, rules in plugins.list_playable().items() if not rules.has_host]
    if not games:
        raise _make_not_installed()
    totals = Total.objects.filter(season=cup.season.slug if cup.season else "", game__in=games)
    played = dict(totals.values_list("game").annotate(Sum("games")))
    game = max(games, key=lambda slug: played.get(slug, 0))
    return complete_stages([], build_stage(game, {}, None, 0))


def choose_stage(stages: Sequence[Stage], number: int, players: int) -> Stage:
    """For the round of that number. The final comes as soon as everyone fits at its table."""
    *early, final = stages
    return final if players <= final.table_size else early[min(number, len(early)) - 1]


def list_sizes(terms: Terms) -> list[int]:
    """Those at which its game can be dealt, in rising order."""
    ruleset = plugins.list_playable().get(terms.game)
    if ruleset is None:
        raise _make_not_installed()
    return sorted(n for n in ruleset.seat_counts_for(ruleset.read_options(terms.options)) if n > 1)


def count_needed(stages: Sequence[Stage], players: int) -> int:
    """So many players or, if they are too few for the final's game, the fewest that it takes."""
    final = stages[-1]
    if players >= final.table_size:
        return players
    return next(size for size in list_sizes(final) if size >= players)


def count_through(terms: Terms, players: int) -> int:
    """From a table of so many. Someone always goes out, so every cup comes to an end."""
    return max(min(terms.advancing, players - 1), 1)


@dataclass(frozen=True)
class Draw:
    """Of positions in the field, from 0."""

    tables: list[list[int]]
    byes: list[int]


def draw_tables(terms: Terms, byes_had: Sequence[int]) -> Draw:
    """`byes_had` has a count for each player, the top seed first.

    Those whom no legal table can hold get a bye: the top seeds, but nobody a second before all have
    had one. The rest are dealt out back and forth, so that the tables are equally strong.
    """
    field = range(len(byes_had))
    if terms.is_final:
        return Draw([[*field]], [])
    legal = list_sizes(terms)
    seated = count_most_seated(len(field), legal)
    byes = sorted(sorted(field, key=byes_had.__getitem__)[: len(field) - seated])
    sizes = sorted(choose_sizes(seated, legal, terms.table_size))
    tables: list[list[int]] = [[] for _size in sizes]
    turns = cycle([*range(len(sizes)), *reversed(range(len(sizes)))])
    for player in (each for each in field if each not in byes):
        tables[next(at for at in turns if len(tables[at]) < sizes[at])].append(player)
    return Draw(tables, byes)


def _make_not_installed() -> Conflict:
    return Conflict(
        _("A round’s game is not installed. Install it, or choose another."), "not_installed"
    )
