"""Filters that every page has. Most show times."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import TypeVar

from django import template
from django.utils import timezone
from django.utils.dateformat import format as format_date
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

T = TypeVar("T")
register = template.Library()


@register.filter
def when(moment: datetime) -> str:
    """In the reader's time zone, with that zone's abbreviation."""
    return format_date(timezone.localtime(moment), pgettext("date format", "D j M, H:i T"))


@register.filter
def stamp(moment: datetime) -> SafeString:
    return format_html('<time datetime="{}">{}</time>', moment.isoformat(), when(moment))


@register.filter
def span(length: timedelta) -> str:
    """Its two largest units. countdown.js writes the same."""
    minutes, seconds = divmod(max(int(length.total_seconds()), 0), 60)
    hours, minutes = divmod(minutes, 60)
    days, hours = divmod(hours, 24)
    units = {"d": days, "h": hours, "m": minutes, "s": seconds}
    return _get_span_formats()[0 if days else 1 if hours else 2].format(**units)


@register.filter
def countdown(deadline: datetime) -> SafeString:
    # The script counts from the seconds left, since the phone's own clock may be wrong.
    left = deadline - timezone.now()
    return format_html(
        '<span class="countdown" data-left="{}" data-spans="{}">{}</span>',
        int(left.total_seconds()),
        "|".join(_get_span_formats()),
        span(left),
    )


@register.filter
def at_table(by_table: Mapping[str, T], table_id: str) -> T | None:
    return by_table.get(table_id)


def _get_span_formats() -> tuple[str, str, str]:
    return _("{d} d {h} h"), _("{h} h {m} min"), _("{m} min {s} s")
