"""Cards as HTML. The stylesheet draws them."""

from functools import lru_cache

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.engine.cards import PIPS, rank_of, suit_of
from games.tables.rendering.languages import cache_by_language

SUIT_NAMES = {
    "S": gettext_lazy("%s of spades"),
    "C": gettext_lazy("%s of clubs"),
    "D": gettext_lazy("%s of diamonds"),
    "H": gettext_lazy("%s of hearts"),
}
RANK_NAMES = {
    "J": gettext_lazy("jack"),
    "Q": gettext_lazy("queen"),
    "K": gettext_lazy("king"),
    "A": gettext_lazy("ace"),
}
JOKER_PIP = "★"
# Without it, phones draw the suits as emoji, in colours of their own.
AS_TEXT = "\ufe0e"
# A grid's squares, and the row and column of its labels, in pixels.
SQUARE_WIDTH, SQUARE_HEIGHT = 19, 12


@cache_by_language
def name_card(card: str) -> str:
    rank, suit = rank_of(card), suit_of(card)
    if rank is None or suit is None:
        return _("black joker") if card == "JKB" else _("red joker")
    return SUIT_NAMES[suit] % RANK_NAMES.get(rank, rank)


@cache_by_language
def render_face(card: str) -> SafeString:
    return format_html(
        '<span class="card suit-{}{}" role="img" aria-label="{}">'
        "<b>{}</b><i>{}</i><u>{}</u></span>",
        suit_of(card) or card,
        " court" if rank_of(card) in ("J", "Q", "K") else "",
        name_card(card),
        rank_of(card) or "JK",
        _get_pip(card),
        _get_pip(card),
    )


@cache_by_language
def render_inline(card: str) -> SafeString:
    return format_html(
        '<span class="pip suit-{}" role="img" aria-label="{}">{}{}</span>',
        suit_of(card) or card,
        name_card(card),
        rank_of(card) or "JK",
        _get_pip(card),
    )


@lru_cache(maxsize=1024)
def render_grid(rows: tuple[str, ...], columns: tuple[str, ...], marked: int) -> SafeString:
    """Hidden from screen readers, so it needs words beside it."""
    wide, high = SQUARE_WIDTH, SQUARE_HEIGHT
    right, bottom = wide * (len(columns) + 1), high * (len(rows) + 1)
    across, down = range(wide, right, wide), range(high, bottom, high)
    corners = [(x, y) for y in down for x in across]
    filled = [corner for bit, corner in enumerate(corners) if marked >> bit & 1]
    labels = [(x, 0, card) for x, card in zip(across, columns, strict=True)]
    labels += [(0, y, card) for y, card in zip(down, rows, strict=True)]
    return format_html(
        '<svg class="card-grid" viewBox="0 0 {} {}" aria-hidden="true">'
        '<path class="marked" d="{}"/><path d="{}"/>{}</svg>',
        right + 2,
        bottom + 2,
        "".join(f"M{x} {y}h{wide}v{high}H{x}" for x, y in filled),
        "".join([*(f"M{x} 0V{bottom}" for x in across), *(f"M0 {y}H{right}" for y in down)]),
        format_html_join(
            "",
            '<text x="{}" y="{}" class="suit-{}">{}{}</text>',
            (
                (x + wide // 2, y + high - 2, suit_of(card), rank_of(card) or "JK", _get_pip(card))
                for x, y, card in labels
            ),
        ),
    )


def _get_pip(card: str) -> str:
    return PIPS.get(suit_of(card) or "", JOKER_PIP) + AS_TEXT
