"""Each seat's items, cards and counters, which only the host can change."""

from collections.abc import Sequence

from games.engine.phrases import Part, phrase, who
from games.engine.ruleset import IllegalMove
from games.rulesets.hosted import limits
from games.rulesets.hosted.draft import Draft
from games.rulesets.hosted.formats import Counter
from games.rulesets.hosted.moves import AddCounter, Give, Show, Take, Transfer
from games.rulesets.hosted.state import State
from games.rulesets.hosted.wording import name_item, name_items, name_seats


def add_counter(draft: Draft, move: AddCounter) -> None:
    state = draft.state
    if state.find_counter(move.name) is not None:
        raise IllegalMove(phrase("There is a counter called {name} already.", name=move.name))
    if len(state.counters) >= limits.MAX_COUNTERS:
        raise IllegalMove(phrase("A table has at most {most} counters.", most=limits.MAX_COUNTERS))
    draft.change(
        counters=(*state.counters, Counter(name=move.name, public=move.public, start=move.start)),
        holdings=tuple(each.but(counters=(*each.counters, move.start)) for each in state.holdings),
    )
    sentence = phrase("Everyone starts with {name} at {start}.", name=move.name, start=move.start)
    draft.tell(None, "counter", sentence)


def give_goods(draft: Draft, move: Give) -> None:
    seats = draft.require_seats(move.seats)
    if move.items:
        for seat in seats:
            add_items(draft, seat, move.items)
        items = name_items(move.items)
        draft.tell(
            (),
            "inventory",
            phrase("To {players}: {items}.", players=name_seats(seats), items=items),
        )
    if move.counter:
        change_counter(draft, seats, move.counter, move.amount)


def take_goods(draft: Draft, move: Take) -> None:
    seats = draft.require_seats(move.seats)
    if move.items:
        for seat in seats:
            remove_items(draft, seat, move.items)
        items = name_items(move.items)
        draft.tell(
            (),
            "inventory",
            phrase("From {players}: {items}.", players=name_seats(seats), items=items),
        )
    if move.counter:
        change_counter(draft, seats, move.counter, -move.amount)


def transfer_goods(draft: Draft, move: Transfer) -> None:
    """Neither seat is told of the other. A host who wants that can say it."""
    giver, receiver = draft.require_seats((move.giver, move.receiver))
    if giver == receiver:
        raise IllegalMove(phrase("Choose two different seats."))
    if move.items:
        remove_items(draft, giver, move.items)
        add_items(draft, receiver, move.items)
        sentence = phrase(
            "From {giver} to {receiver}: {items}.",
            giver=who(giver),
            receiver=who(receiver),
            items=name_items(move.items),
        )
        draft.tell((), "inventory", sentence)
    if move.counter:
        change_counter(draft, [giver], move.counter, -move.amount)
        change_counter(draft, [receiver], move.counter, move.amount)


def show_items(draft: Draft, move: Show) -> None:
    (seat,) = draft.require_seats([move.seat])
    holding = draft.state.holdings[seat]
    subtract((*holding.secrets, *holding.items), move.items, who(seat))
    draft.change_holding(seat, shown=move.items)
    sentence = phrase(
        "The host shows what {player} holds: {items}.",
        player=who(seat),
        items=name_items(move.items),
    )
    draft.tell(None, "shown", sentence)


def add_items(draft: Draft, seat: int, items: Sequence[str]) -> None:
    held = (*draft.state.holdings[seat].items, *items)
    if len(held) > limits.MAX_ITEMS:
        raise IllegalMove(
            phrase("A seat holds at most {most} items and cards.", most=limits.MAX_ITEMS)
        )
    draft.change_holding(seat, items=held)
    draft.log(seat, kind="gained", names=items)
    draft.whisper(seat, "inventory", phrase("You get {items}.", items=name_items(items)))


def remove_items(draft: Draft, seat: int, items: Sequence[str]) -> None:
    draft.change_holding(seat, items=subtract(draft.state.holdings[seat].items, items, who(seat)))
    draft.log(seat, kind="lost", names=items)
    draft.whisper(seat, "inventory", phrase("You give up {items}.", items=name_items(items)))


def subtract(held: Sequence[str], items: Sequence[str], holder: Part) -> tuple[str, ...]:
    left = [*held]
    for item in items:
        if item not in left:
            raise IllegalMove(
                phrase("{holder} has no {item}.", holder=holder, item=name_item(item))
            )
        left.remove(item)
    return tuple(left)


def require_counter(state: State, name: str) -> int:
    if (at := state.find_counter(name)) is None:
        raise IllegalMove(phrase("There is no counter called {name}. Add it first.", name=name))
    return at


def change_counter(draft: Draft, seats: Sequence[int], name: str, amount: int) -> None:
    """It may fall below nought, as a debt."""
    at = require_counter(draft.state, name)
    is_public, change = draft.state.counters[at].public, f"{amount:+}".replace("-", "−")
    for seat in seats:
        counters = [*draft.state.holdings[seat].counters]
        counters[at] += amount
        draft.change_holding(seat, counters=tuple(counters))
        draft.log(seat, kind="counter", names=(name,), amount=amount)
        if not is_public:
            sentence = phrase(
                "Your {name}: {change}, which makes {total}.",
                name=name,
                change=change,
                total=counters[at],
            )
            draft.whisper(seat, "inventory", sentence)
    sentence = phrase(
        "{name}: {change} for {players}.",
        name=name,
        change=change,
        players=name_seats(sorted(seats)),
    )
    draft.tell(None if is_public else (), "counter", sentence)
