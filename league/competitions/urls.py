from django.urls import path

from league.competitions.views import desk, members

urlpatterns = [
    path("cups/", members.cups, name="cups"),
    path("cups/<int:cup_id>/", members.cup, name="cup"),
    path("play-offs/<str:slug>/", members.season_play_offs, name="play-offs"),
    path("desk/cups/new/", desk.plan, name="desk-new-cup"),
    path("desk/cups/<int:cup_id>/", desk.cup, name="desk-cup"),
    path("desk/cups/<int:cup_id>/change/", desk.plan, name="desk-change-cup"),
    path("desk/seasons/<str:slug>/play-offs/", desk.season_play_offs, name="desk-play-offs"),
]
