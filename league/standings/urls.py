from django.urls import path

from league.standings import views

urlpatterns = [
    path("standings/", views.standings, name="standings"),
    path("players/<int:number>/", views.player, name="player"),
]
