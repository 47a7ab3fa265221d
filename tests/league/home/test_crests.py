import struct
import zlib
from random import Random

import pytest
from PIL import Image, ImageCms, ImageDraw, ImageOps, PngImagePlugin

from games.exceptions import Illegal
from league.home.crests import MAX_BYTES, read_crest
from league.home.icons import draw_icon
from tests.league.home.common import BLUE, RED, flag, opened, saved
from tests.refusals import refused

LEFT, RIGHT, TOP, BOTTOM = (128, 256), (384, 256), (256, 60), (256, 450)
SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()


def near(colour):
    return pytest.approx((*colour, 255), abs=12)


def crest_of(picture, *arguments, **options):
    return opened(read_crest(saved(picture, *arguments, **options)))


def claiming_to_be(width, height):
    """A small PNG whose header names that size."""
    png, header = saved(flag()), b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


@pytest.mark.parametrize(
    ("mode", "format", "options"),
    [
        ("RGB", "PNG", {}),
        ("RGB", "PNG", {"icc_profile": SRGB}),
        ("RGB", "JPEG", {"progressive": True, "icc_profile": b"no profile at all"}),
        ("CMYK", "JPEG", {}),
        ("RGB", "WEBP", {}),
        *(
            ("RGB", each, {"save_all": True, "append_images": [Image.new("RGB", (200, 100))]})
            for each in ("GIF", "WEBP", "PNG")
        ),
    ],
)
def test_any_usual_picture_becomes_a_still_square_png_with_nothing_cut_off(mode, format, options):
    crest = crest_of(flag().convert(mode), format, **options)
    assert (crest.format, crest.size, crest.n_frames, crest.info) == ("PNG", (512, 512), 1, {})
    assert (crest.getpixel(LEFT), crest.getpixel(RIGHT)) == (near(RED), near(BLUE))
    assert crest.getpixel(TOP)[3] == 0


def test_a_photo_is_turned_as_its_camera_says_and_loses_what_else_it_said():
    exif, notes = Image.Exif(), PngImagePlugin.PngInfo()
    exif[0x0112], exif[0x013B] = 6, "Telltale"
    notes.add_text("Author", "Telltale")
    for upload in (saved(flag(), "JPEG", exif=exif), saved(flag(), exif=exif, pnginfo=notes)):
        written = read_crest(upload + b"<script>Telltale")
        assert (opened(written).getpixel(TOP), opened(written).getpixel(BOTTOM)) == (
            near(RED),
            near(BLUE),
        )
        assert b"Telltale" not in written


@pytest.mark.parametrize("orientation", range(1, 10))
def test_each_orientation_is_read_as_pillow_reads_it(orientation):
    picture, exif = flag((64, 48)), Image.Exif()
    picture.paste("white", (0, 0, 20, 20))
    exif[0x0112] = orientation
    upload = saved(picture, exif=exif)
    upright = ImageOps.exif_transpose(opened(upload))
    assert opened(read_crest(upload)).tobytes() == crest_of(upright).tobytes()


@pytest.mark.parametrize(
    "field",
    [(0x011A, 2, 3, b"72"), (0x0128, 4, 1, b"\1\0\1"), (0x0131, 11, 1, b"\1")],
    ids=["text for a number", "too large a number", "a number for text"],
)
def test_a_photo_is_turned_though_its_camera_wrote_another_field_wrongly(field):
    fields = (struct.pack("<HHI4s", *each) for each in [(0x0112, 3, 1, b"\6"), field])
    exif = b"Exif\0\0II*\0" + struct.pack("<IH", 8, 2) + b"".join(fields) + bytes(4)
    crest = crest_of(flag(), "JPEG", exif=exif)
    assert (crest.getpixel(TOP), crest.getpixel(BOTTOM)) == (near(RED), near(BLUE))


@pytest.mark.parametrize("format", ["PNG", "JPEG", "WEBP"])
def test_a_sound_picture_with_unreadable_exif_is_taken_as_it_lies(format):
    crest = crest_of(flag(), format, exif=b"Exif\0\0not a TIFF")
    assert (crest.getpixel(LEFT), crest.getpixel(RIGHT)) == (near(RED), near(BLUE))


def test_sixteen_bit_grey_keeps_its_shade():
    assert crest_of(Image.new("I;16", (64, 64), 128 * 257)).getpixel(LEFT) == near((128,) * 3)


@pytest.mark.parametrize(("ink", "middle"), [("black", (255, 253, 245, 255)), ("gold", (0,) * 4)])
def test_a_ring_loses_its_empty_margin_and_only_a_dark_one_gets_a_plate(ink, middle):
    ring = Image.new("RGBA", (900, 300))
    ImageDraw.Draw(ring).ellipse((20, 20, 220, 220), outline=ink, width=20)
    crest = crest_of(ring)
    assert (crest.getbbox(), crest.getpixel((256, 256))) == ((0, 0, 512, 512), middle)


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize(
    ("upload", "code"),
    [
        (lambda: bytes(MAX_BYTES + 1), "too_large"),
        (lambda: claiming_to_be(5001, 5000), "picture_large"),
        (lambda: claiming_to_be(10_000, 10_000), "picture_large"),
        (lambda: claiming_to_be(60_000, 60_000), "picture_large"),
        (lambda: saved(flag((16, 16))), "picture_small"),
        (lambda: saved(Image.new("RGBA", (64, 64))), "picture_empty"),
        (lambda: saved(flag())[:100], "picture_damaged"),
        (lambda: saved(flag(), "TIFF"), "picture_format"),
    ],
)
def test_what_is_refused(upload, code):
    with refused(Illegal, code):
        read_crest(upload())


@pytest.mark.parametrize(
    ("upload", "named"),
    [(b"\0\0\0\x18ftypheic\0\0\0\0mif1", "HEIC"), (b'<?xml version="1.0"?>\n<svg/>', "SVG")],
)
def test_a_format_that_people_will_try_is_named(upload, named):
    with pytest.raises(Illegal, match=f"{named} .* Export it"):
        read_crest(upload)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("format", ["PNG", "JPEG", "GIF", "WEBP"])
def test_a_damaged_file_is_read_or_refused_and_never_an_error(format):
    exif, random, outcomes = Image.Exif(), Random(1), set()
    exif[0x0112] = 6
    whole = saved(flag((40, 40)), format, exif=exif)
    for _try in range(15):
        upload = bytearray(whole)
        for _byte in range(3):
            upload[random.randrange(len(upload))] = random.randrange(256)
        try:
            outcomes.add(opened(read_crest(bytes(upload))).size)
        except Illegal:
            outcomes.add("refused")
    assert outcomes - {(512, 512)} == {"refused"}


def test_a_maskable_icon_keeps_the_whole_crest_inside_the_safe_circle():
    icon = opened(draw_icon("maskable", read_crest(saved(flag((64, 64)))), "#000000"))
    left, top, _right, _bottom = icon.convert("RGB").getbbox()
    assert 150 < abs(complex(256 - left, 256 - top)) <= 0.4 * 512
