from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest

PAGE_SIZE = 50


def paginate(request: HttpRequest, rows: Any, count: int | None = None) -> Page[Any]:
    """Pass `count` if it can be had more cheaply than by counting the rows."""
    pages = Paginator(rows, PAGE_SIZE)
    if count is not None:
        pages.count = count
    return pages.get_page(request.GET.get("page"))


def read_number(text: str) -> int:
    """From an address or a form. Anything else is 0."""
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else 0
