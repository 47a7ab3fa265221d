"""Making a crest of an uploaded picture. Only its pixels are kept."""

import re
import struct
from contextlib import suppress
from io import BytesIO

from django.utils.translation import gettext as _
from PIL import ExifTags, Image, ImageCms, ImageDraw, UnidentifiedImageError

from games.exceptions import Illegal

FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
MAX_BYTES = 5 * 1024 * 1024
MAX_PIXELS = 25_000_000
MIN_SIDE = 32
SIDE = 512
# Pillow has no one error for a damaged file.
DAMAGE = (OSError, SyntaxError, ValueError, EOFError, struct.error)
HEIC = re.compile(rb".{4}ftyp(hei|hev|mif1|msf1)", re.DOTALL)
IVORY = "#fffdf5"
DARK = 90  # Of 255.
# What sets a picture upright, for each of EXIF's orientations.
TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def read_crest(upload: bytes) -> bytes:
    """A square PNG that shows on a dark ground. Of an animation, it has the first frame."""
    if len(upload) > MAX_BYTES:
        raise Illegal(describe_size_limit(), "too_large")
    try:
        picture = _decode(upload)
    except Image.DecompressionBombError:
        raise _refuse_pixels() from None
    except UnidentifiedImageError:
        raise Illegal(_describe_other_file(upload), "picture_format") from None
    except DAMAGE:
        raise Illegal(_("That picture is damaged. Save it again."), "picture_damaged") from None
    visible = picture.getbbox()
    if visible is None:
        raise Illegal(_("That picture is wholly transparent."), "picture_empty")
    picture = picture.crop(visible)
    crest = Image.new("RGBA", (SIDE, SIDE))
    if needs_plate := _is_dark_cutout(picture):
        ImageDraw.Draw(crest).rounded_rectangle((0, 0, SIDE - 1, SIDE - 1), SIDE // 6, IVORY)
    place_in_centre(picture, crest, 0.8 if needs_plate else 1)
    return write_png(crest)


def describe_size_limit() -> str:
    return _("The picture is over 5 MB. Choose a smaller one.")


def place_in_centre(picture: Image.Image, square: Image.Image, share: float) -> None:
    """Its longer side takes that share of the square's."""
    scale = share * square.width / max(picture.size)
    width, height = (max(round(scale * side), 1) for side in picture.size)
    corner = (square.width - width) // 2, (square.height - height) // 2
    square.alpha_composite(picture.resize((width, height), Image.Resampling.LANCZOS), corner)


def write_png(picture: Image.Image) -> bytes:
    file = BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def _decode(upload: bytes) -> Image.Image:
    picture: Image.Image = Image.open(BytesIO(upload), formats=FORMATS)
    # So far only the header has been read.
    if picture.width * picture.height > MAX_PIXELS:
        raise _refuse_pixels()
    if min(picture.size) < MIN_SIDE:
        small = _("That picture is too small. Each side needs at least %d pixels.") % MIN_SIDE
        raise Illegal(small, "picture_small")
    picture.draft(None, (2 * SIDE, 2 * SIDE))
    picture.load()
    turn, profile = _read_turn(picture), picture.info.get("icc_profile")
    if picture.mode == "I;16":  # Converting it would cut off every grey above 255.
        picture = picture.point(lambda grey: grey / 257)
    if picture.mode != "CMYK":
        picture = picture.convert("RGBA")
    picture.thumbnail((2 * SIDE, 2 * SIDE))
    if turn is not None:
        picture = picture.transpose(turn)
    if profile:
        with suppress(OSError, ImageCms.PyCMSError):  # Then its colours are taken as they are.
            source, target = BytesIO(profile), ImageCms.createProfile("sRGB")
            mode = "RGB" if picture.mode == "CMYK" else "RGBA"
            picture = ImageCms.profileToProfile(picture, source, target, outputMode=mode) or picture
    return picture.convert("RGBA")


def _read_turn(picture: Image.Image) -> Image.Transpose | None:
    """Pillow's `exif_transpose` also writes the other fields back, and fails at a faulty one."""
    with suppress(*DAMAGE):
        return TURNS.get(picture.getexif().get(ExifTags.Base.Orientation, 1))
    return None


def _is_dark_cutout(picture: Image.Image) -> bool:
    """Such as black lines on nothing, which would vanish in the header."""
    drawn = picture.getchannel("A").point(lambda alpha: 255 * (alpha > 127))
    greys = picture.convert("L").histogram(drawn)
    is_cutout = sum(greys) < 0.95 * picture.width * picture.height
    return is_cutout and sum(greys[:DARK]) > 0.8 * sum(greys)


def _refuse_pixels() -> Illegal:
    many = _("That picture has over %d million pixels. Choose a smaller one.")
    return Illegal(many % (MAX_PIXELS // 1_000_000), "picture_large")


def _describe_other_file(upload: bytes) -> str:
    if HEIC.match(upload):
        return _("That is a HEIC photo. Export it as a JPEG, or take a screenshot of it.")
    if b"<svg" in upload[:4096]:
        return _("That is an SVG drawing. Export it as a PNG, about 512 pixels wide.")
    return _("That file is not a PNG, JPEG, WebP or GIF picture.")
