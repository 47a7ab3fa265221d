"""What a claim says, and whether it is true."""

from collections.abc import Iterable
from typing import get_args

from games.engine.cards import SUITS, rank_of, suit_of
from games.engine.phrases import Phrase, phrase, shown
from games.engine.ruleset import IllegalMove
from games.engine.values import Value
from games.rulesets.double_bluff.hands import Cards, from_the_bottom, from_the_top
from games.rulesets.double_bluff.moves import Claim, Kind

KINDS: tuple[Kind, ...] = get_args(Kind)
WHOLE_HAND_KINDS: tuple[Kind, ...] = ("highest", "lowest")


class Published(Value):
    """A seat's card on the table. An absent player's has no claim."""

    seat: int
    card: str
    claim: Claim | None

    @property
    def sentence(self) -> Phrase:
        if self.claim:
            return word_claim(self.claim)
        if rank_of(self.card) in ("8", "A"):
            return phrase("I have an {card}.", card=shown(self.card))
        return phrase("I have a {card}.", card=shown(self.card))


class Revealed(Published):
    true: bool | None
    """None for an absent player."""


def list_kinds(card: str) -> tuple[Kind, ...]:
    """What may be said of a card. A joker has no suit."""
    return KINDS if suit_of(card) else WHOLE_HAND_KINDS


def check_kind(claim: Claim) -> None:
    if claim.kind not in list_kinds(claim.card):
        raise IllegalMove(phrase("A joker has no suit. Say where it ranks in your whole hand."))


def is_true(claim: Claim, hand: Iterable[str]) -> bool:
    if claim.kind not in WHOLE_HAND_KINDS:
        hand = [card for card in hand if suit_of(card) == suit_of(claim.card)]
    if claim.kind == "only_of_suit":
        return hand == [claim.card]
    order = from_the_top if claim.kind in ("highest", "highest_of_suit") else from_the_bottom
    places = order(hand)
    return claim.card in places and places.index(claim.card) + 1 == claim.position


def list_true_claims(hand: Cards) -> list[Claim]:
    """Everything that can truly be said of a hand, once each."""
    suits = [[card for card in hand if suit_of(card) == suit] for suit in SUITS]
    orders: list[tuple[Kind, Cards]] = [
        ("highest", from_the_top(hand)),
        ("lowest", from_the_bottom(hand)),
    ]
    for cards in suits:
        orders.append(("highest_of_suit", from_the_top(cards)))
        orders.append(("lowest_of_suit", from_the_bottom(cards)))
    ranked = [
        Claim(card=card, kind=kind, position=position)
        for kind, order in orders
        for position, card in enumerate(order, start=1)
    ]
    return ranked + [Claim(card=only[0], kind="only_of_suit") for only in suits if len(only) == 1]


def word_claim(claim: Claim) -> Phrase:
    """The claim in its maker's words."""
    card = shown(claim.card)
    if claim.position is None:
        return phrase("The {card} is my only card of that suit.", card=card)
    if claim.position == 1:
        return {
            "highest": phrase("The {card} is my highest card."),
            "lowest": phrase("The {card} is my lowest card."),
            "highest_of_suit": phrase("The {card} is my highest card of that suit."),
            "lowest_of_suit": phrase("The {card} is my lowest card of that suit."),
        }[claim.kind].but(parts={"card": card})
    return {
        "highest": phrase("The {card} is my {nth} highest card."),
        "lowest": phrase("The {card} is my {nth} lowest card."),
        "highest_of_suit": phrase("The {card} is my {nth} highest card of that suit."),
        "lowest_of_suit": phrase("The {card} is my {nth} lowest card of that suit."),
    }[claim.kind].but(parts={"card": card, "nth": word_ordinal(claim.position)})


def word_ordinal(number: int) -> Phrase:
    # Translators: these four are ordinals, as in "my 2nd highest card". They may all be alike.
    if number % 100 not in (11, 12, 13):
        match number % 10:
            case 1:
                return phrase("{number}st", number=number)
            case 2:
                return phrase("{number}nd", number=number)
            case 3:
                return phrase("{number}rd", number=number)
    return phrase("{number}th", number=number)
