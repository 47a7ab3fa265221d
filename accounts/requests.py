from django.http import HttpRequest

from accounts.models import User


class MemberRequest(HttpRequest):
    """For annotating a view that only a signed-in member reaches."""

    user: User
