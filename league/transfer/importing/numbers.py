"""Chips, places and gambler numbers, as people and spreadsheets write them."""

import re
from decimal import Decimal

from django.utils.translation import gettext as _

from league.transfer.importing.problems import BadCell, quote

MAX_CHIPS = 1_000_000
MAX_GAMBLER_NUMBER = 99_999

MINUS_SIGNS = str.maketrans("−–‐", "---")
MINUS_LAST = re.compile(r"^(.+)-$")
SIGNED = re.compile(r"'?(?:(?P<minus>-) ?|\+ ?|(?P<bracket>\())?(?P<size>.*?)(?(bracket)\))")
WHOLE = re.compile(
    r"(?P<whole>\d{1,12}|[1-9]\d{0,2}(?P<mark>[.,'’ ])\d{3}(?:(?P=mark)\d{3}){0,3})"
    r"(?:(?!(?P=mark))[.,]0+)?"
)
EITHER_WAY = re.compile(r"([1-9]\d{0,2})([.,])(\d{3})")
GAMBLER = re.compile(r"'?(?:gambler ?)?(?:#|no\.?)? ?(\d{1,9})(?:[.,]0{1,2})?", re.IGNORECASE)
PLACE = re.compile(r"[=#]?([1-9]\d{0,2})(?:st|nd|rd|th|\.|[.,]0{1,2})?=?", re.IGNORECASE)
SCIENTIFIC = re.compile(r"\d(?:[.,]\d{1,15})?e\+?0?\d", re.IGNORECASE)
NOTHING = ("", "-", "–", "—")


def read_chips(cell: str, decimal_mark: str = "") -> int:
    if cell in NOTHING:
        return 0
    signed = SIGNED.fullmatch(MINUS_LAST.sub(r"-\1", cell.translate(MINUS_SIGNS)))
    assert signed is not None
    size = _expand_exponent(signed["size"])
    if either := EITHER_WAY.fullmatch(size):
        before, mark, after = either.groups()
        if not decimal_mark:
            doubt = _("The chips %(cell)s are ambiguous: “%(mark)s” marks decimals or thousands.")
            raise BadCell(doubt % {"cell": quote(cell), "mark": mark}, "decimal_mark")
        size = f"{before}.{after}0" if mark == decimal_mark else before + after
    whole = WHOLE.fullmatch(size)
    if whole is None:
        raise BadCell(_("The chips %s are not a whole number.") % quote(cell))
    count = int(re.sub(r"\D", "", whole["whole"]))
    if count > MAX_CHIPS:
        raise BadCell(_("The chips %s are over a million.") % quote(cell))
    return -count if signed["minus"] or signed["bracket"] else count


def read_gambler_number(cell: str) -> int | None:
    if cell in NOTHING:
        return None
    found = GAMBLER.fullmatch(_expand_exponent(cell))
    if found is None or not 0 < int(found[1]) <= MAX_GAMBLER_NUMBER:
        raise BadCell(_("%s is not a gambler number from 1 to 99999.") % quote(cell))
    return int(found[1])


def read_place(cell: str) -> int | None:
    if cell in NOTHING:
        return None
    found = PLACE.fullmatch(_expand_exponent(cell))
    if found is None:
        raise BadCell(
            _("%s is not a place, such as 1 or 2nd. Mend it, or rename the column.") % quote(cell)
        )
    return int(found[1])


def _expand_exponent(number: str) -> str:
    """1.2E+03 as 1200. A fraction is left as it is, to be refused."""
    if SCIENTIFIC.fullmatch(number) and not (value := Decimal(number.replace(",", "."))) % 1:
        return str(int(value))
    return number
