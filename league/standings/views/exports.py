"""Standings and results, as a download or as text to copy."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import cache, lru_cache
from itertools import islice
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.exceptions import Conflict
from games.moderation.models import HouseRules
from games.sql import read_moment, run_sql
from games.tables import access
from games.tables.models import Status, make_nickname
from games.tables.rendering.names import name_table
from games.tables.rendering.results import list_placings
from league.common import downloads
from league.standings import titles
from league.standings.models import LedgerRow, Season
from league.standings.sheets import Cell, Sheet, stream_csv
from league.standings.views.standings import list_lines, list_results, read_scope

MAX_ROWS_IN_A_POST = 500


def standings(request: HttpRequest) -> HttpResponseBase:
    _limit_downloads(request)
    scope = read_scope(request)
    lines = list_lines(scope)[: None if _is_download(request) else MAX_ROWS_IN_A_POST + 1]
    header = [
        _("Rank"),
        _("Gambler"),
        _("Player"),
        _("Chips"),
        _("Games"),
        _("Wins"),
        _("Average place"),
    ]
    best = scope.season.best_results if scope.season and not scope.game else 0
    if best:
        header.append(_("Best %d") % best)
    rows: Iterator[list[Cell]] = (
        [
            line.rank,
            line.gambler_number,
            line.username,
            line.chips,
            line.games,
            line.wins,
            line.average_place and round(line.average_place, 2),
            *([line.score] if best else []),
        ]
        for line in lines
    )
    note = (
        _name_champions(scope.season, lines)
        if scope.season and scope.is_final and not scope.game
        else ""
    )
    return _send(request, _("Standings: %s") % scope, header, rows, note)


def results(request: HttpRequest) -> HttpResponseBase:
    _limit_downloads(request)
    scope = read_scope(request)
    header = [_("Date"), _("Game"), _("Source"), _("Place"), _("Gambler"), _("Player"), _("Chips")]
    found = list_results(scope)[: None if _is_download(request) else MAX_ROWS_IN_A_POST + 1]
    return _send(request, _("Results: %s") % scope, header, _read_results(found))


def table_result(request: HttpRequest, table_id: str) -> HttpResponseBase:
    sight = access.get_visible_table(request.user, table_id)
    table = sight.table
    if table.status != Status.FINISHED:
        raise Conflict(_("Only a finished game has a result."), "not_finished")
    placings = list_placings(sight)
    header = [_("Place"), _("Gambler"), _("Player"), _("Score"), _("Chips")]
    rows: list[list[Cell]] = [
        [
            placing.place,
            None if placing.sitter.bot_level else placing.sitter.gambler_number,
            placing.sitter.name,
            placing.score,
            placing.chips if table.ranked else 0,
        ]
        for placing in placings
    ]
    if table.anonymous:
        header.append(_("Alias"))
        rows = [[*row, each.sitter.alias] for row, each in zip(rows, placings, strict=True)]
    if sight.seats_played_by_token:
        header.append(_("By token"))
        rows = [
            [*row, _("Yes") if each.by_token else _("No")]
            for row, each in zip(rows, placings, strict=True)
        ]
    return _send(request, name_table(table), header, rows)


def _read_results(found: QuerySet[LedgerRow]) -> Iterator[list[Cell]]:
    zone, at_a_table = HouseRules.current().zone, _("Table %s")
    title_of = cache(titles.get_game_title)
    kinds = {kind: str(label) for kind, label in LedgerRow.Kind.choices}

    @lru_cache(maxsize=1)  # A game's rows come together.
    def describe(
        played_at: datetime, game: str, table: str | None, name: str | None, kind: str
    ) -> tuple[Cell, ...]:
        source = name or (at_a_table % make_nickname(table) if table else kinds[kind])
        return read_moment(played_at).astimezone(zone).date(), title_of(game), source

    for ids in downloads.split_ids(found):
        rows = run_sql(  # The ORM would take longer over each row than all the rest does.
            "SELECT r.id, r.played_at, r.game, r.table_id, t.name, r.kind, r.place, "
            "u.gambler_number, u.username, r.chips FROM standings_ledgerrow r "
            "JOIN accounts_user u ON u.id = r.player_id "
            "LEFT JOIN tables_table t ON t.id = r.table_id "
            f"WHERE r.id IN ({', '.join(map(str, ids))})"
        )
        by_id = {row[0]: row for row in rows}
        for row in map(by_id.__getitem__, ids):
            yield [*describe(*row[1:6]), *row[6:]]


def _name_champions(season: Season, lines: list[Any]) -> str:
    champions = [each.username for each in season.champions.order_by("gambler_number")]
    if season.qualifiers and not champions:
        return _("Final table. The play-offs decide the title.")
    if not champions:
        return _("Final table. Nobody won the title.")
    count = len(champions)
    if not season.qualifiers and sum(line.score == lines[0].score for line in lines) > count:
        note = ngettext(
            "Final table. Champion, on a tie-break: %s",
            "Final table. Champions, on a tie-break: %s",
            count,
        )
    else:
        note = ngettext("Final table. Champion: %s", "Final table. Champions: %s", count)
    return note % ", ".join(champions)


def _is_download(request: HttpRequest) -> bool:
    return request.GET.get("format") == "csv"


def _limit_downloads(request: HttpRequest) -> None:
    if _is_download(request):
        downloads.count_download(request)


def _send(
    request: HttpRequest, title: str, header: list[str], rows: Iterable[list[Cell]], note: str = ""
) -> HttpResponseBase:
    if _is_download(request):
        name = f"{slugify(title, allow_unicode=True)}.csv"
        return downloads.send_file(name, "text/csv; charset=utf-8", stream_csv(header, rows))
    first = [*islice(rows, MAX_ROWS_IN_A_POST + 1)]
    post = Sheet(title, header, first[:MAX_ROWS_IN_A_POST], note)
    return render(request, "standings/export.html", {"sheet": post, "is_cut": post.rows != first})
