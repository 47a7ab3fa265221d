"""Fitting members' words into a picture, in fonts that lack some scripts."""

import unicodedata
from bisect import bisect
from functools import cache, lru_cache
from pathlib import Path

import regex
from PIL import ImageFont
from PIL.ImageFont import FreeTypeFont

from accounts.names import BLANKS

SANS, SERIF = "DejaVuSans.ttf", "DejaVuSerif-Bold.ttf"
# Drawn a letter at a time from the left, these would come out backwards or unjoined.
RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")
NO_CHARACTER = "\U0010ffff"


@cache
def load_font(face: str, size: int) -> FreeTypeFont:
    # The basic layout needs no library of the system's, so every machine draws alike.
    path = Path(__file__).parent / "fonts" / face
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


def make_drawable(text: str, face: str = SANS) -> str:
    """Without the symbols that the font lacks. Blank if it lacks a letter, or a digit."""
    kept = []
    for character in BLANKS.sub("", " ".join(unicodedata.normalize("NFC", text).split())):
        if character == " " or _can_draw(character, face):
            kept.append(character)
        elif character.isalnum():
            return ""
    return " ".join("".join(kept).split())


@lru_cache(maxsize=4096)
def _can_draw(character: str, face: str) -> bool:
    if RIGHT_TO_LEFT.match(character) or not character.isprintable():
        return False
    font = load_font(face, 24)
    return bytes(font.getmask(character)) != bytes(font.getmask(NO_CHARACTER))


def wrap_text(text: str, font: FreeTypeFont, width: int, most_lines: int = 1) -> list[str]:
    """What does not fit ends in an ellipsis."""
    lines: list[str] = []
    words = text.split()
    while words and len(lines) < most_lines - 1:
        line = words.pop(0)
        while words and font.getlength(f"{line} {words[0]}") <= width:
            line += f" {words.pop(0)}"
        lines.append(line)
    return [_shorten(line, font, width) for line in [*lines, " ".join(words)] if line]


def _shorten(line: str, font: FreeTypeFont, width: int) -> str:
    if font.getlength(line) <= width:
        return line
    fitting = bisect(
        range(len(line)), float(width), key=lambda end: font.getlength(f"{line[:end]}…")
    )
    return f"{line[: fitting - 1].rstrip()}…"
