"""Goofspiel, which Merrill Flood devised in the 1930s: sealed bids for a row of prizes."""

from random import Random
from typing import Literal

from games.engine.cards import Card
from games.engine.chance import Chance
from games.engine.events import DEALER, Viewer, announce
from games.engine.phrases import Phrase, _, listed, ngettext, shown, who
from games.engine.results import Result, chips_each, places_by
from games.engine.ruleset import IllegalMove, Phase, Ruleset, Step
from games.engine.values import BySeat, OnFelt, Seat, Value

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = "SHCSHC"  # By seat. Past three players it takes a second deck.


def worth(*cards: str) -> int:
    return sum(RANKS.index(card[:-1]) + 1 for card in cards)


class Options(Value):
    rounds: Literal[7, 10, 13] = 13


class Bid(Value):
    """Seal one of your cards. You can change it until the round closes."""

    type: Literal["bid"] = "bid"
    card: Card


class State(Value):
    round: int = 1
    stake: tuple[Card, ...]
    pile: tuple[Card, ...]
    hands: BySeat[tuple[Card, ...]]
    bids: BySeat[Card | None]
    points: BySeat[int]


class View(Value):
    seat: Seat | None
    at_stake: OnFelt[tuple[Card, ...]]
    your_bid: Card | None
    sealed_bids: BySeat[Card | None] | None
    points: BySeat[int]
    prizes_to_come: tuple[Card, ...]
    hands: BySeat[tuple[Card, ...]]


class Goofspiel(Ruleset[State, Bid, View]):
    slug = "goofspiel"
    title = _("Goofspiel")
    summary = _("Everyone holds the same cards. Bid them in secret, and win each prize cheaply.")
    how_to_play = (
        _("You hold one suit, from the ace, worth 1, to the king, worth 13. So does everyone."),
        _("Each round turns up a diamond as its prize, and everyone seals one card as a bid."),
        _("The highest bid wins what the prize is worth. Every card that was bid is spent."),
        _("If the highest bid is tied, the prize stays and joins the next. The last is lost."),
        _("If you miss the deadline, you bid your lowest card. In the end, the most points win."),
        _("A game of 7 or 10 rounds leaves out the higher cards."),
    )
    seat_counts = (2, 3, 4, 5, 6)
    state_type = State
    move_types = (Bid,)
    options_type = Options
    newsworthy = {"prize": "reveal"}

    def setup(self, seats: int, options: Options, chance: Chance) -> Step[State]:
        ranks = RANKS[: options.rounds]
        prizes = tuple(chance("prizes").shuffled(rank + "D" for rank in ranks))
        hands = tuple(tuple(rank + suit for rank in ranks) for suit in SUITS[:seats])
        bids, points = (None,) * seats, (0,) * seats
        return Step(State(stake=prizes[:1], pile=prizes[1:], hands=hands, bids=bids, points=points))

    def phase(self, state: State) -> Phase | None:
        if not state.stake:
            return None
        return Phase(
            key=f"round-{state.round}",
            name="bidding",
            title=_("Round {number}", number=state.round),
            task=_("Seal your bid"),
            hours=24,
            playing=tuple(range(len(state.hands))),
        )

    def todo(self, state: State) -> tuple[int, ...]:
        return tuple(seat for seat, bid in enumerate(state.bids) if state.stake and not bid)

    def act(self, state: State, seat: int, move: Bid, chance: Chance) -> Step[State]:
        if move.card not in state.hands[seat]:
            raise IllegalMove(_("You do not hold the {card}.", card=shown(move.card)))
        return Step(state.but(bids=(*state.bids[:seat], move.card, *state.bids[seat + 1 :])))

    def expire(self, state: State, chance: Chance) -> Step[State]:
        seats, missed = range(len(state.hands)), self.todo(state)
        bids = [state.bids[seat] or state.hands[seat][0] for seat in seats]
        best = [seat for seat in seats if worth(bids[seat]) == max(map(worth, bids))]
        points, prize = list(state.points), listed(map(shown, state.stake))
        left: tuple[str, ...]
        if len(best) == 1:
            points[best[0]] += worth(*state.stake)
            left, outcome = (), _("{player} wins {prize}.", player=who(best[0]), prize=prize)
        else:
            left, outcome = state.stake, _("A tie: nobody wins {prize}.", prize=prize)
        after = State(
            round=state.round + 1,
            stake=(*left, state.pile[0]) if state.pile else (),
            pile=state.pile[1:],
            hands=tuple(tuple(c for c in state.hands[seat] if c != bids[seat]) for seat in seats),
            bids=(None,) * len(seats),
            points=tuple(points),
        )
        each = (_("{player} bids {card}", player=who(s), card=shown(bids[s])) for s in seats)
        events = (announce("bids", _("{bids}.", bids=listed(each))), announce("prize", outcome))
        met = tuple(seat for seat in seats if seat not in missed)
        return Step(after, events, met=met, missed=missed)

    def view(self, state: State, viewer: Viewer) -> View:
        seat = viewer if isinstance(viewer, int) else None
        return View(
            seat=seat,
            at_stake=state.stake,
            your_bid=None if seat is None else state.bids[seat],
            sealed_bids=state.bids if viewer == DEALER else None,
            points=state.points,
            prizes_to_come=tuple(sorted(state.pile, key=worth)),
            hands=state.hands,
        )

    def legal_moves(self, view: View) -> list[Bid]:
        return [] if view.seat is None else [Bid(card=card) for card in view.hands[view.seat]]

    def guidance(self, view: View) -> Phrase:
        return ngettext(
            "{count} point is at stake. Win it by a little, or lose it by a lot.",
            "{count} points are at stake. Win them by a little, or lose them by a lot.",
            worth(*view.at_stake),
        )

    def result(self, state: State) -> Result | None:
        if state.stake:
            return None
        places = places_by([(points,) for points in state.points])
        # A table where nobody ever bids ties every round, and must not be paid for it.
        winners = tuple(s for s, place in enumerate(places) if place == 1 and state.points[s])
        chips = tuple(chips_each(len(winners)) * (seat in winners) for seat in range(len(places)))
        return Result(winners=winners, places=places, scores=state.points, chips=chips)

    def redraw(self, state: State, viewer: Viewer, random: Random) -> State:
        bids = tuple(
            bid if seat == viewer else random.choice([None, *state.hands[seat]])
            for seat, bid in enumerate(state.bids)
        )
        return state.but(bids=bids, pile=tuple(random.sample(state.pile, len(state.pile))))
