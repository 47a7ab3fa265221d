"""The desk's front page, and the log that everyone can read."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.requests import MemberRequest
from games.desk import reading
from league.desk.access import dealers_only
from league.pages.paging import page_of

LATEST = 5


@dealers_only
def desk(request: MemberRequest) -> HttpResponse:
    lines = reading.lines(reading.entries_for(request.user)[:LATEST])
    return render(request, "desk/index.html", {"lines": lines})


def log(request: HttpRequest) -> HttpResponse:
    page = page_of(request, reading.entries_for(request.user))
    return render(request, "desk/log.html", {"page": page, "lines": reading.lines(page)})
