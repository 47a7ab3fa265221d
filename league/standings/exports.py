"""Standings and results, as a download or as text to copy."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _

from games.desk.models import HouseRules
from games.tables import access
from games.tables.models import Status
from games.tables.refusals import Conflict
from games.tables.speech import TextVoice
from league.pages.placings import placings
from league.standings import titles
from league.standings.sheets import Cell, Sheet
from league.standings.views import lines_of, results_in, scope_of

MOST_ROWS_IN_A_POST = 500


def standings(request: HttpRequest) -> HttpResponse:
    scope = scope_of(request)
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
        for line in lines_of(scope)
    ]
    return _send(request, Sheet(_("Standings: %s") % scope, header, rows))


def results(request: HttpRequest) -> HttpResponse:
    scope, zone = scope_of(request), HouseRules.current().zone
    needed = None if _is_download(request) else MOST_ROWS_IN_A_POST + 1
    header = [_("Date"), _("Game"), _("Source"), _("Place"), _("Gambler"), _("Player"), _("Chips")]
    rows: list[list[Cell]] = [
        [
            timezone.localdate(row.played_at, zone),
            titles.title_of(row.game),
            _("Table %s") % row.table.nickname if row.table else row.get_kind_display(),
            row.place,
            row.player.gambler_number,
            row.player.username,
            row.chips,
        ]
        for row in results_in(scope)[:needed].iterator()
    ]
    return _send(request, Sheet(_("Results: %s") % scope, header, rows))


def table_result(request: HttpRequest, table_id: str) -> HttpResponse:
    sight = access.look(request.user, table_id)
    table = sight.table
    if table.status != Status.FINISHED:
        raise Conflict(_("Only a finished game has a result."))
    header = [_("Place"), _("Gambler"), _("Player"), _("Score"), _("Chips")]
    rows: list[list[Cell]] = [
        [
            placing.place,
            None if placing.sitter.bot_level else placing.sitter.gambler_number,
            placing.sitter.name,
            placing.score,
            placing.chips if table.ranked else 0,
        ]
        for placing in placings(sight)
    ]
    return _send(request, Sheet(f"{TextVoice().say(table.title)} {table.nickname}", header, rows))


def _is_download(request: HttpRequest) -> bool:
    return request.GET.get("format") == "csv"


def _send(request: HttpRequest, sheet: Sheet) -> HttpResponse:
    if _is_download(request):
        name = f"{slugify(sheet.title, allow_unicode=True)}.csv"
        headers = {"Content-Disposition": content_disposition_header(True, name)}
        return HttpResponse(sheet.as_csv(), "text/csv; charset=utf-8", headers=headers)
    post = replace(sheet, rows=sheet.rows[:MOST_ROWS_IN_A_POST])
    return render(request, "standings/export.html", {"sheet": post, "is_cut": post != sheet})
