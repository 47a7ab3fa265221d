"""The news and the league's own pages, which anyone may read."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from games.identity.models import NewsPost, Page
from league.common.pagination import paginate
from league.home import news


def all_news(request: HttpRequest) -> HttpResponse:
    return render(request, "news/list.html", {"page": paginate(request, news.list_posts())})


def post(request: HttpRequest, post_id: int) -> HttpResponse:
    found = get_object_or_404(NewsPost.objects.select_related("author"), pk=post_id)
    return render(request, "news/post.html", {"post": found})


def page(request: HttpRequest, slug: str) -> HttpResponse:
    return render(request, "league_page.html", {"article": get_object_or_404(Page, slug=slug)})
