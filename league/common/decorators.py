"""Who may open a page."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpResponseBase

from accounts.middleware import MemberRequest

View = Callable[..., HttpResponseBase]


def dealers_only(view: View) -> View:
    @wraps(view)
    def guarded(request: MemberRequest, **route: Any) -> HttpResponseBase:
        if not request.user.is_dealer:
            raise PermissionDenied
        return view(request, **route)

    vars(guarded)["for_dealers"] = True
    return login_required(guarded)
