"""Showing how far long work has come."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from games.moderation.work import is_under_way


def redirect_after_work(request: HttpRequest, lane: str, done: str, to: str) -> HttpResponse:
    """Small work is done by now, and says so. For the rest there is a page to watch."""
    if is_under_way(lane):
        return redirect("desk-work")
    messages.success(request, done)
    return redirect(to)
