"""The shades of a league's colour. Each keeps the hue, and is as light or dark as text needs."""

from colorsys import hls_to_rgb, rgb_to_hls
from dataclasses import dataclass
from functools import lru_cache

# From site.css. Of the grounds that a link may lie on, these two leave it the least contrast.
DARKEST_LIGHT_GROUND, LIGHTEST_DARK_GROUND = "#fbe5e0", "#17352a"
BRASS = "#e2bd6b"
# WCAG asks for 4.5.
TEXT_CONTRAST = 4.8
BANNER_CONTRAST = 6
NIGHT_CONTRAST = 9.7
STEPS = 200


@dataclass(frozen=True)
class Palette:
    on_light: str
    """For links and buttons in the light theme."""
    on_dark: str
    banner: str
    """The ground of the header and the icons. Brass and ivory can be read on it."""
    glow: str
    """The banner at its lightest."""
    night: str
    """The dark around a table."""


HOUSE = Palette("#14573f", BRASS, banner="#123c2f", glow="#1c5a44", night="#0b1d17")


@lru_cache(maxsize=16)
def make_palette(accent: str) -> Palette:
    if not accent:
        return HOUSE
    return Palette(
        on_light=_shade(accent, 0, DARKEST_LIGHT_GROUND, TEXT_CONTRAST),
        on_dark=_shade(accent, 1, LIGHTEST_DARK_GROUND, TEXT_CONTRAST),
        banner=_shade(accent, 0, BRASS, BANNER_CONTRAST),
        glow=_shade(accent, 0, BRASS, TEXT_CONTRAST),
        night=_shade(accent, 0, BRASS, NIGHT_CONTRAST),
    )


def _shade(colour: str, towards: int, other: str, contrast: float) -> str:
    """Moves its lightness towards black (0) or white (1), just until it stands out from `other`."""
    hue, lightness, saturation = rgb_to_hls(*_split(colour))
    for step in range(STEPS + 1):
        channels = hls_to_rgb(hue, lightness + (towards - lightness) * step / STEPS, saturation)
        shade = "#" + bytes(round(255 * channel) for channel in channels).hex()
        ratio = (_measure_luminance(shade) + 0.05) / (_measure_luminance(other) + 0.05)
        if (ratio if towards else 1 / ratio) >= contrast:
            break
    return shade


def _measure_luminance(colour: str) -> float:
    """As WCAG defines it."""
    red, green, blue = (
        channel / 12.92 if channel <= 0.04045 else float(((channel + 0.055) / 1.055) ** 2.4)
        for channel in _split(colour)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _split(colour: str) -> list[float]:
    return [channel / 255 for channel in bytes.fromhex(colour.removeprefix("#"))]
