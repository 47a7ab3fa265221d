"""A yardstick: all of a Django site that has no middleware, and one view that does nothing."""

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.http import HttpResponse
from django.urls import path

settings.configure(ROOT_URLCONF=__name__, ALLOWED_HOSTS=["127.0.0.1"], MIDDLEWARE=[])
urlpatterns = [path("", lambda _request: HttpResponse(status=204))]
application = get_wsgi_application()
