"""Secrets, cards and lots. Each is recorded, whether it was drawn or chosen, used or ignored."""

from collections.abc import Sequence
from typing import Any

from games.engine.phrases import Part, Phrase, listed, ngettext, phrase, who
from games.engine.ruleset import IllegalMove
from games.rulesets.hosted import limits
from games.rulesets.hosted.draft import Draft
from games.rulesets.hosted.formats import Deck
from games.rulesets.hosted.inventory import add_items, subtract
from games.rulesets.hosted.moves import (
    Deal,
    DealCards,
    Lot,
    PickSeats,
    Roll,
    SetDeck,
    Shuffle,
    TurnUp,
)
from games.rulesets.hosted.seats import change_team
from games.rulesets.hosted.wording import list_pairs, name_items, name_seats


def deal_secrets(draft: Draft, move: Deal) -> None:
    _require_draws_left(draft)
    seats, format = draft.require_seats(move.seats), draft.state.format
    secrets = format.list_secrets(len(seats)) if move.secrets is None else move.secrets
    if len(secrets) != len(seats):
        raise IllegalMove(
            phrase(
                "Give one secret for each seat: {seats}, not {given}.",
                seats=len(seats),
                given=len(secrets),
            )
        )
    if unknown := move.teams.keys() - {*secrets}:
        raise IllegalMove(phrase("{name} is not among these secrets.", name=min(unknown)))
    dealt = secrets if move.chosen else tuple(draft.open_stream().shuffled(secrets))
    pairs = list_pairs(zip(map(who, seats), dealt, strict=True))
    draft.record_draw(
        _describe_deal(pairs, move.chosen),
        kind="secrets",
        seats=seats,
        results=dealt,
        chosen=move.chosen,
    )
    for seat, secret in zip(seats, dealt, strict=True):
        kept = () if move.replace else draft.state.holdings[seat].secrets
        if len(kept) >= limits.MAX_SECRETS:
            raise IllegalMove(
                phrase("A seat holds at most {most} secrets.", most=limits.MAX_SECRETS)
            )
        draft.change_holding(seat, secrets=(*kept, secret))
        draft.log(seat, kind="secret", names=(secret,))
        draft.whisper(seat, "secret", phrase("Your secret: {secret}.", secret=secret))
    _form_teams(draft, move, dict(zip(seats, dealt, strict=True)))


def _form_teams(draft: Draft, move: Deal, dealt: dict[int, str]) -> None:
    state = draft.state
    joins = {
        name: move.teams.get(name) or state.format.find_secret(name).team for name in dealt.values()
    }
    for name in sorted({*filter(None, joins.values()), *(team.name for team in state.teams)}):
        team = state.find_team(name)
        leaving = dealt if move.replace and team.is_by_secret else {}
        joining = [seat for seat, secret in dealt.items() if joins[secret] == name]
        staying = [seat for seat in team.seats if seat not in leaving]
        if joining or len(staying) < len(team.seats):
            change_team(draft, team.but(is_by_secret=True), [*staying, *joining])


def set_deck(draft: Draft, move: SetDeck) -> None:
    if len({move.name, *(deck.name for deck in draft.state.decks)}) > limits.MAX_DECKS:
        raise IllegalMove(phrase("A table has at most {most} decks.", most=limits.MAX_DECKS))
    _store_deck(draft, move.name, move.cards)
    sentence = ngettext(
        "The deck {deck} now has {count} card.",
        "The deck {deck} now has {count} cards.",
        len(move.cards),
        deck=move.name,
    )
    draft.tell((), "deck", sentence)


def deal_cards(draft: Draft, move: DealCards) -> None:
    _require_draws_left(draft)
    seats, is_chosen = draft.require_seats(move.seats), bool(move.cards)
    if is_chosen and len(seats) > 1:
        raise IllegalMove(phrase("Deal the cards that you choose to one seat at a time."))
    cards = _remove_cards(draft, move.deck, move.each * len(seats), move.cards)
    hands = tuple(cards[at :: len(seats)] for at in range(len(seats)))
    pairs = list_pairs(zip(map(who, seats), map(name_items, hands), strict=True))
    draft.record_draw(
        _describe_deal(pairs, is_chosen),
        kind="cards",
        label=move.deck,
        seats=seats,
        results=hands,
        chosen=is_chosen,
    )
    for seat, hand in zip(seats, hands, strict=True):
        add_items(draft, seat, hand)


def turn_up(draft: Draft, move: TurnUp) -> None:
    cards = _remove_cards(draft, move.deck, move.count)
    sentence = phrase("Drawn from a deck: {cards}.", cards=name_items(cards))
    _record_lot(draft, move, sentence, kind="turn_up", results=cards)


def roll_dice(draft: Draft, move: Roll) -> None:
    stream = draft.open_stream()
    faces = tuple(1 + stream.below(move.sides) for _die in range(move.dice))
    sentence = ngettext(
        "A die of {sides} sides shows {faces}.",
        "{count} dice of {sides} sides show {faces}, which makes {total}.",
        move.dice,
        sides=move.sides,
        faces=listed(faces),
        total=sum(faces),
    )
    _record_lot(draft, move, sentence, kind="dice", results=faces, sides=move.sides)


def pick_seats(draft: Draft, move: PickSeats) -> None:
    seats = tuple(sorted(draft.require_seats(move.seats)))
    if move.count > len(seats):
        raise IllegalMove(phrase("There are too few seats to pick so many."))
    picked = tuple(draft.open_stream().shuffled(seats)[: move.count])
    # The lot is fair only if it is known who was in it.
    sentence = phrase(
        "Picked at random from {players}: {picked}.",
        players=name_seats(seats),
        picked=name_seats(picked),
    )
    _record_lot(draft, move, sentence, kind="seats", seats=seats, results=picked)


def shuffle_list(draft: Draft, move: Shuffle) -> None:
    order = tuple(draft.open_stream().shuffled(move.items))
    sentence = phrase("Shuffled: {items}.", items=name_items(order))
    _record_lot(draft, move, sentence, kind="shuffle", results=order)


def _record_lot(draft: Draft, lot: Lot, sentence: Phrase, **fields: Any) -> None:
    _require_draws_left(draft)
    if lot.label:
        sentence = phrase("{label}: {value}", label=lot.label, value=sentence)
    draft.record_draw(sentence, label=lot.label or "", public=lot.public, **fields)


def _describe_deal(pairs: Part, is_chosen: bool) -> Phrase:
    if is_chosen:
        return phrase("Dealt by the host’s choice. {pairs}.", pairs=pairs)
    return phrase("Dealt at random. {pairs}.", pairs=pairs)


def _remove_cards(
    draft: Draft, name: str, count: int, chosen: tuple[str, ...] = ()
) -> tuple[str, ...]:
    """Those chosen or, with none, so many at random."""
    deck = next((deck for deck in draft.state.decks if deck.name == name), None)
    if deck is None:
        raise IllegalMove(phrase("There is no deck called {deck}. Add it first.", deck=name))
    if not chosen and count > len(deck.cards):
        raise IllegalMove(
            phrase(
                "That takes {count} cards, and the deck has {left}.",
                count=count,
                left=len(deck.cards),
            )
        )
    cards = chosen or tuple(draft.open_stream().shuffled(deck.cards)[:count])
    _store_deck(draft, name, subtract(deck.cards, cards, name))
    return cards


def _store_deck(draft: Draft, name: str, cards: Sequence[str]) -> None:
    decks = {deck.name: deck for deck in draft.state.decks} | {
        name: Deck(name=name, cards=tuple(cards))
    }
    draft.change(decks=tuple(decks.values()))


def _require_draws_left(draft: Draft) -> None:
    if len(draft.state.draws) >= limits.MAX_DRAWS:
        raise IllegalMove(
            phrase("A game has at most {most} deals and draws.", most=limits.MAX_DRAWS)
        )
