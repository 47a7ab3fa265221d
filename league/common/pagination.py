from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest

PAGE_SIZE = 50


def paginate(request: HttpRequest, rows: Any, count: int | None = None) -> Page[Any]:
    """Give the `count` where there is a cheaper way to it than to go through the rows."""
    pages = Paginator(rows, PAGE_SIZE)
    if count is not None:
        pages.count = count
    return pages.get_page(request.GET.get("page"))
