from django.urls import path

from league.transfer.views import accounts, imports, merges

urlpatterns = [
    path("accounts/delete/", accounts.delete_account, name="delete-account"),
    path("accounts/download/", accounts.download_account, name="download-account"),
    path("accounts/claim/<slug:code>/", accounts.claim, name="claim-account"),
    path("desk/import/", imports.import_results, name="desk-import"),
    path("desk/import/<int:number>/reverse/", imports.reverse_import, name="desk-reverse-import"),
    path("desk/roster/", imports.import_roster, name="desk-roster"),
    path("desk/merge/players/", merges.merge_players, name="desk-merge-players"),
    path("desk/merge/games/", merges.merge_games, name="desk-merge-games"),
    path("desk/placeholders/", accounts.placeholder_list, name="desk-placeholders"),
    path("desk/placeholders/<int:number>/revoke/", accounts.revoke, name="desk-revoke-claim"),
]
