"""Standings and results, as a download or as text to copy."""

from dataclasses import replace
from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.exceptions import Conflict
from games.moderation.models import HouseRules
from games.tables import access
from games.tables.models import Status, Table
from games.tables.rendering.results import list_placings
from games.tables.rendering.sentences import TextRenderer
from league.standings import titles
from league.standings.models import LedgerRow
from league.standings.sheets import Cell, Sheet
from league.standings.views.standings import list_lines, list_results, read_scope

MAX_ROWS_IN_A_POST = 500


def standings(request: HttpRequest) -> HttpResponse:
    scope = read_scope(request)
    lines = [*list_lines(scope)]
    header = [
        _("Rank"),
        _("Gambler"),
        _("Player"),
        _("Chips"),
        _("Games"),
        _("Wins"),
        _("Average place"),
    ]
    rows: list[list[Cell]] = [
        [
            line.rank,
            line.gambler_number,
            line.username,
            line.chips,
            line.games,
            line.wins,
            line.average_place and round(line.average_place, 2),
        ]
        for line in lines
    ]
    note = _name_champions(lines) if scope.is_final and not scope.game else ""
    return _send(request, Sheet(_("Standings: %s") % scope, header, rows, note))


def results(request: HttpRequest) -> HttpResponse:
    scope, zone = read_scope(request), HouseRules.current().zone
    needed = None if _is_download(request) else MAX_ROWS_IN_A_POST + 1
    header = [_("Date"), _("Game"), _("Source"), _("Place"), _("Gambler"), _("Player"), _("Chips")]
    # Plain values, to keep a long list small. An iterator would hold a cursor open outside a
    # transaction, which a transaction pooler cannot serve.
    found = list_results(scope).values_list(
        *("played_at", "game", "table", "kind", "place"),
        *("player__gambler_number", "player__username", "chips"),
    )
    title_of = cache(titles.get_game_title)
    kinds = {kind: str(label) for kind, label in LedgerRow.Kind.choices}
    rows: list[list[Cell]] = [
        [
            timezone.localdate(played_at, zone),
            title_of(game),
            _("Table %s") % Table(pk=table).nickname if table else kinds[kind],
            *rest,
        ]
        for played_at, game, table, kind, *rest in found[:needed]
    ]
    return _send(request, Sheet(_("Results: %s") % scope, header, rows))


def table_result(request: HttpRequest, table_id: str) -> HttpResponse:
    sight = access.get_visible_table(request.user, table_id)
    table = sight.table
    if table.status != Status.FINISHED:
        raise Conflict(_("Only a finished game has a result."), "not_finished")
    header = [_("Place"), _("Gambler"), _("Player"), _("Score"), _("Chips")]
    rows: list[list[Cell]] = [
        [
            placing.place,
            None if placing.sitter.bot_level else placing.sitter.gambler_number,
            placing.sitter.name,
            placing.score,
            placing.chips if table.ranked else 0,
        ]
        for placing in list_placings(sight)
    ]
    return _send(
        request, Sheet(f"{TextRenderer().say(table.title)} {table.nickname}", header, rows)
    )


def _name_champions(lines: list[Any]) -> str:
    champions = [line.username for line in lines if line.rank == 1 and line.chips > 0]
    if not champions:
        return _("Final table. Nobody won the title.")
    count = len(champions)
    if sum(line.chips == lines[0].chips for line in lines) > count:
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


def _send(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    if _is_download(request):
        name = f"{slugify(sheet.title, allow_unicode=True)}.csv"
        headers = {"Content-Disposition": content_disposition_header(True, name)}
        return HttpResponse(sheet.as_csv(), "text/csv; charset=utf-8", headers=headers)
    post = replace(sheet, rows=sheet.rows[:MAX_ROWS_IN_A_POST])
    return render(request, "standings/export.html", {"sheet": post, "is_cut": post != sheet})
