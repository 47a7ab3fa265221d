from django.urls import path

from games.notices.pages import choosing, reading

urlpatterns = [
    path("notices/", reading.notices, name="notices"),
    path("calendar/<slug:code>.ics", reading.calendar, name="calendar"),
    path("service-worker.js", reading.service_worker, name="service-worker"),
    path("accounts/notices/", choosing.notice_settings, name="notice-settings"),
    path("accounts/notices/devices/", choosing.add_device, name="add-device"),
    path("accounts/notices/devices/renew/", choosing.renew_device, name="renew-device"),
    path(
        "accounts/notices/devices/<slug:digest>/remove/",
        choosing.remove_device,
        name="remove-device",
    ),
    path("accounts/notices/calendar/", choosing.calendar_link, name="calendar-link"),
]
