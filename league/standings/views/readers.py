"""The list of the best readers among the spectators."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.exceptions import NotFound
from league.common.pagination import paginate
from league.standings import readers, seasons, titles
from league.standings.scope import get_today
from league.standings.views.standings import read_scope


@require_safe
def best_readers(request: HttpRequest) -> HttpResponse:
    scope, games = read_scope(request), readers.list_games()
    if not games:
        raise NotFound(_("Spectators cannot play along in any of this league’s games."))
    if scope.game not in games:
        scope = replace(scope, game=next(iter(games)))
    season = scope.season or seasons.find_latest_season(get_today())
    context = {
        "scope": scope,
        "all_time": replace(scope, season=None),
        "a_season": season and replace(scope, season=season),
        "games": [(replace(scope, game=game), titles.get_game_title(game)) for game in games],
        "page": paginate(request, readers.list_readers(scope)),
        "scoring": games[scope.game].scoring,
        "min_games": readers.MIN_GAMES,
    }
    return render(request, "standings/readers.html", context)
