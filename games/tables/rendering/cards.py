"""Cards as HTML. The stylesheet draws them."""

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.engine.cards import PIPS, rank_of, suit_of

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


def name_card(card: str) -> str:
    rank, suit = rank_of(card), suit_of(card)
    if rank is None or suit is None:
        return _("black joker") if card == "JKB" else _("red joker")
    return SUIT_NAMES[suit] % RANK_NAMES.get(rank, rank)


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


def render_inline(card: str) -> SafeString:
    return format_html(
        '<span class="pip suit-{}" role="img" aria-label="{}">{}{}</span>',
        suit_of(card) or card,
        name_card(card),
        rank_of(card) or "JK",
        _get_pip(card),
    )


def _get_pip(card: str) -> str:
    return PIPS.get(suit_of(card) or "", JOKER_PIP) + AS_TEXT
