"""Reading the league's identity. Every page shows it, so each process keeps it for a moment."""

from contextlib import suppress
from dataclasses import dataclass
from math import inf
from time import monotonic
from typing import Any

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.templatetags.static import static
from django.urls import reverse
from django.utils.functional import cached_property

from accounts.digests import make_digest
from games.identity.colours import Palette, make_palette
from games.identity.models import League, Page

UNNAMED = "Bluffhouse"
HOUSE_ICONS = {
    "mark": "icons/house.svg",
    "crest": "icons/house.svg",
    "192": "icons/192.png",
    "512": "icons/512.png",
    "maskable": "icons/512.png",
}


@dataclass(frozen=True)
class Identity:
    name: str = UNNAMED
    motto: str = ""
    accent: str = ""
    crest_digest: str = ""
    """Blank if the league has no crest."""
    pages: tuple[tuple[str, str], ...] = ()
    """The slug and the title of each of its own pages."""
    is_setting_up: bool = False

    @property
    def is_named(self) -> bool:
        return self.name != UNNAMED

    @property
    def has_own_looks(self) -> bool:
        return bool(self.accent or self.crest_digest)

    @property
    def palette(self) -> Palette:
        return make_palette(self.accent)

    @cached_property
    def version(self) -> str:
        """Changes with any of it. For the key of whatever is cached."""
        return make_digest(repr(self))[:16]

    @cached_property
    def looks_version(self) -> str:
        return make_digest(f"{self.palette} {self.crest_digest}")[:16]

    @cached_property
    def icons(self) -> dict[str, str]:
        """The path of each."""
        return {
            name: reverse("icon", args=[self.looks_version, name])
            if self.has_own_looks
            else static(file)
            for name, file in HOUSE_ICONS.items()
        }


class _Kept:
    identity = Identity()
    until = -inf


def get_identity() -> Identity:
    """At most `IDENTITY_SECONDS` old. While the database is down, it is the last one read."""
    if monotonic() >= _Kept.until:
        keep_identity(_Kept.identity)  # So that the other threads do not all ask too.
        with suppress(InterfaceError, OperationalError):
            reload_identity()
    return _Kept.identity


def get_last_identity() -> Identity:
    """Never asks the database."""
    return _Kept.identity


def reload_identity() -> Identity:
    fields = "name", "motto", "accent", "crest_digest", "is_setting_up"
    row: dict[str, Any] = {**(League.objects.values(*fields).first() or {})}
    row["name"] = row.get("name") or UNNAMED
    pages = Page.objects.order_by("pk").values_list("slug", "title")
    identity = Identity(**row, pages=tuple(pages))
    keep_identity(identity)
    return identity


def keep_identity(identity: Identity) -> None:
    _Kept.identity, _Kept.until = identity, monotonic() + settings.IDENTITY_SECONDS


def fetch_crest() -> bytes:
    """A square PNG of 512 pixels, which may be transparent. Empty if the league has none."""
    return bytes(League.objects.values_list("crest", flat=True).first() or b"")
