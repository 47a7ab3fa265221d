"""A preview's picture: the league's crest and colour, a title, and the players."""

from io import BytesIO

from PIL import Image
from PIL.ImageDraw import ImageDraw

from games.identity.colours import BRASS
from games.identity.current import Identity, fetch_crest
from league.home.crests import IVORY, write_png
from league.home.icons import draw_icon
from league.previews.lettering import SANS, SERIF, load_font, make_drawable, wrap_text
from league.previews.preview import Preview, Row

WIDTH, HEIGHT = 1200, 630
MARGIN = 64
PANEL_LEFT, ROW_HEIGHT = 640, 68
INK, FAINT, LIT, CLARET = "#1f2622", "#59615a", "#f6e4b0", "#7a2740"


def draw_picture(preview: Preview | None, league: Identity) -> bytes:
    """With no preview, it is the league's own."""
    picture = Image.new("RGB", (WIDTH, HEIGHT), league.palette.banner)
    pen = ImageDraw(picture)
    pen.rounded_rectangle((20, 20, WIDTH - 21, HEIGHT - 21), 24, outline=BRASS, width=3)
    if preview is None:
        _paste_crest(picture, league, (WIDTH - 256) // 2, 84, 256)
        width = WIDTH - 2 * MARGIN
        below = _write(pen, league.name, WIDTH // 2, 364, width, 64, SERIF, BRASS, 2, "ma")
        _write(pen, league.motto, WIDTH // 2, below + 8, width, 34, anchor="ma")
    else:
        width = (PANEL_LEFT - 32 if preview.rows else WIDTH - MARGIN) - MARGIN
        _paste_crest(picture, league, MARGIN, MARGIN - 8, 96)
        is_long = load_font(SERIF, 32).getlength(league.name) > width - 116
        _write(
            pen,
            league.name,
            MARGIN + 116,
            MARGIN + 20 * (not is_long),
            width - 116,
            32,
            SERIF,
            lines=2,
        )
        _write_heading(pen, preview, width)
        if preview.rows:
            _draw_panel(pen, preview)
    return write_png(picture)


def _paste_crest(picture: Image.Image, league: Identity, left: int, top: int, side: int) -> None:
    icon = Image.open(BytesIO(draw_icon("crest", fetch_crest(), league.palette.banner)))
    crest = icon.convert("RGBA").resize((side, side), Image.Resampling.LANCZOS)
    picture.paste(crest, (left, top), crest)


def _write_heading(pen: ImageDraw, preview: Preview, width: int) -> None:
    title = make_drawable(preview.title) or preview.kind
    size = 76 if len(wrap_text(title, load_font(SERIF, 76), width, 2)) == 1 else 54
    top = _write(pen, title, MARGIN, 200, width, size, SERIF, BRASS, 3 if preview.rows else 2) + 20
    for fact in preview.facts:
        if (lines := (HEIGHT - MARGIN + 16 - top) // 45) > 0:
            top = _write(pen, fact, MARGIN, top, width, 36, lines=lines) + 10


def _draw_panel(pen: ImageDraw, preview: Preview) -> None:
    height = ROW_HEIGHT * (len(preview.shown) + bool(preview.more))
    top, right = (HEIGHT - height) // 2, WIDTH - MARGIN
    pen.rounded_rectangle((PANEL_LEFT, top - 14, right, top + height + 14), 20, IVORY)
    for row in preview.shown:
        _draw_row(pen, row, top)
        top += ROW_HEIGHT
    _write(pen, preview.more, PANEL_LEFT + 28, top + 34, 400, 30, fill=FAINT, anchor="lm")


def _draw_row(pen: ImageDraw, row: Row, top: int) -> None:
    left, right, middle = PANEL_LEFT + 28, WIDTH - MARGIN - 24, top + ROW_HEIGHT // 2
    if row.has_won:
        pen.rectangle((PANEL_LEFT, top + 2, WIDTH - MARGIN, top + ROW_HEIGHT - 2), LIT)
    if row.rank:
        _write(pen, row.rank, left, middle, 52, 34, SERIF, INK, anchor="lm")
        left += 52
    if row.chips is not None:
        wide = max(round(load_font(SANS, 30).getlength(str(row.chips))) + 28, 52)
        if row.chips:
            pen.rounded_rectangle((right - wide, middle - 26, right, middle + 26), 26, CLARET)
        ink = IVORY if row.chips else FAINT
        _write(pen, str(row.chips), right - wide // 2, middle, wide, 30, fill=ink, anchor="mm")
        right -= wide + 12
    # The league knows a member by their number too, and the preview's text has the name.
    name = make_drawable(row.name) or f"#{row.gambler_number:02}"
    _write(pen, name, left, middle, right - left, 36, fill=INK, anchor="lm")


def _write(
    pen: ImageDraw,
    text: str,
    x: int,
    y: int,
    width: int,
    size: int,
    face: str = SANS,
    fill: str = IVORY,
    lines: int = 1,
    anchor: str = "la",
) -> int:
    """Gives the height at which the next line would go. What cannot be drawn is left out."""
    drawable = make_drawable(text)
    font = load_font(face if make_drawable(text, face) == drawable else SANS, size)
    for line in wrap_text(drawable, font, width, lines):
        pen.text((x, y), line, fill, font, anchor)
        y += size * 5 // 4
    return y
