from django.urls import path

from games.notices import views

urlpatterns = [
    path("notices/", views.notices, name="notices"),
    path("calendar/<slug:code>.ics", views.calendar, name="calendar"),
    path("service-worker.js", views.service_worker, name="service-worker"),
    path("accounts/notices/", views.notice_settings, name="notice-settings"),
    path("accounts/notices/devices/", views.add_device, name="add-device"),
    path("accounts/notices/devices/renew/", views.renew_device, name="renew-device"),
    path(
        "accounts/notices/devices/<slug:digest>/remove/",
        views.remove_device,
        name="remove-device",
    ),
    path("accounts/notices/calendar/", views.calendar_link, name="calendar-link"),
    path("accounts/notices/mentions/", views.choose_mentions, name="choose-mentions"),
]
