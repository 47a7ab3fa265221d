from django.urls import path

from league.transfer.pages import account, claiming, importing, merging

urlpatterns = [
    path("accounts/delete/", account.delete_account, name="delete-account"),
    path("accounts/download/", account.download_account, name="download-account"),
    path("accounts/claim/<slug:code>/", claiming.claim, name="claim-account"),
    path("desk/import/", importing.import_results, name="desk-import"),
    path("desk/import/<int:number>/reverse/", importing.reverse_import, name="desk-reverse-import"),
    path("desk/roster/", importing.import_roster, name="desk-roster"),
    path("desk/merge/players/", merging.merge_players, name="desk-merge-players"),
    path("desk/merge/games/", merging.merge_games, name="desk-merge-games"),
    path("desk/placeholders/", claiming.listing, name="desk-placeholders"),
    path("desk/placeholders/<int:number>/revoke/", claiming.revoke, name="desk-revoke-claim"),
]
