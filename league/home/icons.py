"""The league's icons: its crest, or else the house's spade, on its colour."""

from functools import lru_cache
from io import BytesIO

from django.conf import settings
from PIL import Image, ImageColor, ImageOps

from games.identity.colours import BRASS, HOUSE
from league.home.crests import place_in_centre, write_png

# "mark" is for the header and the browser's tab, and "crest" for the front page.
SIDES = {"mark": 96, "crest": 256, "192": 192, "512": 512, "maskable": 512}
# A phone may cut a maskable icon to a circle of four fifths, and the crest's corners must stay.
SHARES = {"192": 0.76, "512": 0.76, "maskable": 0.56}


@lru_cache(maxsize=2 * len(SIDES))
def draw_icon(name: str, crest: bytes, ground: str) -> bytes:
    size = SIDES[name], SIDES[name]
    if not crest:
        return write_png(_draw_spade(ground).resize(size, Image.Resampling.LANCZOS))
    icon = Image.new("RGBA", size, ground if name in SHARES else 0)
    place_in_centre(Image.open(BytesIO(crest)), icon, SHARES.get(name, 1))
    return write_png(icon)


def _draw_spade(ground: str) -> Image.Image:
    """The house's own icon has two colours, so its greys tell the spade from the ground."""
    with Image.open(settings.PACKAGE / "static" / "icons" / "512.png") as house:
        greys = house.convert("L")
    felt, brass = (ImageColor.getcolor(colour, "L") for colour in (HOUSE.banner, BRASS))
    assert isinstance(felt, int)
    assert isinstance(brass, int)
    return ImageOps.colorize(greys, ground, BRASS, blackpoint=felt, whitepoint=brass)
