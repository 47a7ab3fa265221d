"""The member's time zone for each request, and the type of a signed-in request."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone

from accounts.models import User

View = TypeVar("View", bound=Callable[..., HttpResponseBase])


class MemberRequest(HttpRequest):
    """For annotating a view that only a signed-in member reaches."""

    user: User


def sessionless(view: View) -> View:
    """Marks a view that is the same for everyone, and too often called to load a session."""
    vars(view)["sessionless"] = True
    return view


class TimeZoneMiddleware:
    """Shows and reads times in the member's own zone."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        with timezone.override(None):
            return self.get_response(request)

    def process_view(self, request: HttpRequest, view: object, *_arguments: Any) -> None:
        if not getattr(view, "sessionless", False) and request.user.is_authenticated:
            timezone.activate(request.user.zone)
