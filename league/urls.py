from django.contrib import admin
from django.urls import include, path

from league.api.root import api
from league.pages import errors, health

urlpatterns = [
    path("tables/<str:table_id>/", health.health, name="table"),
    path("players/<int:number>/", health.health, name="player"),
    path("health/", health.health, name="health"),
    path("health/clock/", health.clock_health, name="clock-health"),
    path("api/v1/", api.urls),
    path("accounts/", include("accounts.urls")),
    path("admin/", admin.site.urls),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
