from django.urls import path

from league.standings.views import bookings, exports, players, readers, seasons, standings

urlpatterns = [
    path("standings/", standings.standings, name="standings"),
    path("standings/export/", exports.standings, name="export-standings"),
    path("standings/seasons/", standings.all_seasons, name="seasons"),
    path("standings/readers/", readers.best_readers, name="readers"),
    path("standings/results/", standings.results, name="results"),
    path("standings/results/export/", exports.results, name="export-results"),
    path("tables/<slug:table_id>/export/", exports.table_result, name="export-result"),
    path("players/<int:number>/", players.player, name="player"),
    path("players/<int:number>/ledger/", players.player_ledger, name="ledger"),
    path("desk/seasons/", seasons.every_season, name="desk-seasons"),
    path("desk/seasons/<str:slug>/", seasons.one_season, name="desk-season"),
    path("desk/results/", bookings.result, name="desk-result"),
    path("desk/chips/", bookings.chips, name="desk-chips"),
    path("desk/reverse/<int:number>/", bookings.reversal, name="desk-reversal"),
]
