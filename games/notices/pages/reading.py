from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from accounts.middleware import sessionless
from accounts.requests import MemberRequest
from games.notices import feed, inbox

PAGE_SIZE = 30


@require_safe
@login_required
def notices(request: MemberRequest) -> HttpResponse:
    page = Paginator(inbox.moments(request.user), PAGE_SIZE).get_page(request.GET.get("page"))
    items = inbox.read(request.user, [*page])
    return render(request, "notices/inbox.html", {"page": page, "items": items})


@sessionless
@require_safe
def calendar(request: HttpRequest, code: str) -> HttpResponse:
    member = feed.owner_of(code)
    if member is None:
        raise Http404
    return HttpResponse(feed.calendar_of(member), content_type="text/calendar; charset=utf-8")


@sessionless
@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """At the root, since a worker serves only the pages below its own address."""
    script = render_to_string("notices/service-worker.js")
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")
