from django.urls import path

from league.nights.views import desk, members

urlpatterns = [
    path("nights/", members.nights, name="nights"),
    path("nights/<int:night_id>/", members.night, name="night"),
    path("accounts/away/", members.away_dates, name="away"),
    path("desk/nights/", desk.nights, name="desk-nights"),
    path("desk/nights/new/", desk.plan, name="desk-new-night"),
    path("desk/nights/away/", desk.absences, name="desk-away"),
    path("desk/nights/<int:night_id>/", desk.night, name="desk-night"),
    path("desk/nights/<int:night_id>/change/", desk.plan, name="desk-change-night"),
    path(
        "desk/nights/<int:night_id>/redraw/",
        desk.confirm,
        {"action": "redraw"},
        name="desk-redraw-night",
    ),
    path(
        "desk/nights/<int:night_id>/cancel/",
        desk.confirm,
        {"action": "cancel"},
        name="desk-cancel-night",
    ),
    path(
        "desk/nights/<int:night_id>/stop/",
        desk.confirm,
        {"action": "stop"},
        name="desk-stop-series",
    ),
]
