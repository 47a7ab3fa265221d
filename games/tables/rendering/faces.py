"""What tells players apart at a glance: a face made from the name, and the name's own part."""

import hashlib
from collections.abc import Iterable
from functools import lru_cache

import regex
from django.utils.safestring import SafeString, mark_safe

# Each is drawn in a square of 32, with the head a circle at its middle.
GROUNDS = (
    *("#e5484d", "#f07f2e", "#f2c230", "#9bc53d", "#2fb380", "#22b5c4"),
    *("#3e8ef0", "#7a6ff0", "#b968e0", "#ee6bb0", "#b08968", "#9aa7b4"),
)
SKINS = ("#fff3dc", "#fbd5a8", "#e3ac7a", "#c08552")
CLOTHS = ("#1b1d22", "#7a1f3a", "#1c3f8f", "#fffdf5")
HATS = (
    "M10 1h12v9h5v3H5v-3h5z",  # top hat
    "M9 11a7 8 0 0 1 14 0h4v2H5v-2z",  # bowler
    "M8 13 6 3l6 5 4-7 4 7 6-5-2 10z",  # crown
    "M7 13a9 8 0 0 1 18-2h6v2z",  # cap
    "M7 13C0 8 12 2 22 5c6 2 5 6 3 8z",  # beret
    "M11 4l5 2 5-2 2 6 8-2-4 5H5L1 8l8 2z",  # stetson
    "M8 13 16 0l8 13z",  # cone
    "M5 24C1 2 31 2 27 24l-3-9-8-4-8 4z",  # bob
)
EYES = (
    '<path d="M12 17v1m8-1v1" stroke-width="2.6"/>',
    '<path d="M12 17v1" stroke-width="2.6"/><path d="M18 18h4"/>',
    '<path d="M8 16h16l-2 3h-4l-2-3-2 3h-4z" fill="#1b1d22"/>',
    '<path d="M12 17v1m8-1v1" stroke-width="2"/><circle cx="20" cy="17.5" r="3.2"/>',
    '<path d="M10 18q2-3 4 0m4 0q2-3 4 0"/>',
    '<path d="M10 16h4v2m4-2h4v2"/>',
)
MOUTHS = (
    '<path d="M12 23q4 4 8 0"/>',
    '<path d="M13 24h6"/>',
    '<path d="M13 25q5 0 7-3"/>',
    '<path d="M10 24l6-2 6 2z" fill="#1b1d22"/>',
    '<path d="M12 22a4 4 0 0 0 8 0z" fill="#fff"/>',
)
# The letters of a name that even the narrowest seat shows.
SHOWN_LETTERS = 7
MIN_SHARED = 4


@lru_cache(maxsize=4096)
def render_portrait(name: str) -> SafeString:
    """The name only chooses among our own drawings, so nothing here needs escaping."""
    dice = iter(hashlib.blake2s(name.encode()).digest())
    ground, skin, cloth, hat, eyes, mouth = (
        choices[next(dice) % len(choices)]
        for choices in (GROUNDS, SKINS, CLOTHS, HATS, EYES, MOUTHS)
    )
    return mark_safe(
        '<svg class="face" viewBox="0 0 32 32" aria-hidden="true">'
        f'<path d="M0 0h32v32H0z" fill="{ground}"/><circle cx="16" cy="19" r="10" fill="{skin}"/>'
        f'<path d="{hat}" fill="{cloth}"/><g>{eyes}{mouth}</g></svg>'
    )


def split_name(name: str, others: Iterable[str]) -> tuple[str, str]:
    """The start that it shares with another name, which a seat may cut short, and the rest."""
    alike = [each for each in others if each != name and each[:MIN_SHARED] == name[:MIN_SHARED]]
    letters = regex.findall(r"\X", name) if alike else []
    if len(letters) <= SHOWN_LETTERS:
        return "", name
    starts = ["".join(letters[:length]) for length in range(len(letters))]
    shared = [start for start in starts if any(each.startswith(start) for each in alike)][-1]
    return shared, name.removeprefix(shared)
