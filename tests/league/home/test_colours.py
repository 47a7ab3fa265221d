"""Against the grounds and inks that site.css really has."""

import re

from django.conf import settings
from hypothesis import example, given
from hypothesis import strategies as st

from games.identity.colours import HOUSE, make_palette

CSS = (settings.PACKAGE / "static" / "site.css").read_text()
GROUNDS = ("paper", "panel", "sunk", "lit", "good-ground", "bad-ground", "on-accent")
MIST = re.search(r"--mist: (#\w+)", (settings.PACKAGE / "static" / "table.css").read_text())[1]


def token(name):
    """Its colour, or its light one and its dark one."""
    return re.findall(r"#\w{6}", re.search(rf"--{name}: (.*);", CSS)[1])


def contrast(*colours):
    def luminance(colour):
        channels = [each / 255 for each in bytes.fromhex(colour[1:])]
        linear = [c / 12.92 if c <= 0.03928 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
        return sum(w * c for w, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


def test_the_measure_agrees_with_wcag():
    assert round(contrast("#000000", "#ffffff")) == 21
    assert round(contrast("#777777", "#ffffff"), 2) == 4.48


@given(st.binary(min_size=3, max_size=3).map(lambda channels: f"#{channels.hex()}"))
@example("#ffffff")
@example("#000000")
@example("#ffff00")
@example("#0000ff")
def test_text_can_be_read_with_any_colour_in_light_and_dark(accent):
    shades = make_palette(accent)
    for light, dark in map(token, GROUNDS):
        assert contrast(shades.on_light, light) >= 4.5
        assert contrast(shades.on_dark, dark) >= 4.5
    for ink in (*token("brass"), *token("ivory"), MIST):
        for ground in (shades.banner, shades.glow, shades.night):
            assert contrast(ink, ground) >= 4.5


def test_a_colour_that_is_dark_enough_is_used_as_it_is():
    assert make_palette("#7a2740").on_light == "#7a2740"


def test_the_house_palette_is_the_stylesheets():
    assert [HOUSE.on_light, HOUSE.on_dark] == token("accent")
    assert [HOUSE.banner, HOUSE.glow, HOUSE.night] == token("banner") + token("glow") + token(
        "night"
    )
