"""The smallest game with secrets: each seat has a digit, and bids in secret for three rounds."""

from typing import Literal

from games.engine.events import announce
from games.engine.phrases import phrase
from games.engine.results import Result, places_by
from games.engine.ruleset import IllegalMove, Phase, Ruleset, Step
from games.engine.values import Value

ROUNDS = 3


class Bid(Value):
    type: Literal["bid"]
    seat: int
    amount: int


class State(Value):
    digits: tuple[int, ...]
    bids: tuple[int | None, ...]
    round: int = 1


class View(Value):
    round: int
    seat: int | None = None
    digit: int | None = None
    bid: int | None = None
    extra: int | None = None


class Toy(Ruleset):
    slug = "toy"
    version = 1
    title = phrase("Toy")
    summary = phrase("Bid in secret.")
    seat_counts = (2, 3)
    usual_seats = 2
    state_type = State
    move_types = (Bid,)

    def setup(self, seats, options, chance):
        digits = chance("digits").shuffled(range(10))[:seats]
        return Step(self.state_type(digits=digits, bids=[None] * seats))

    def phase(self, state):
        if state.round > ROUNDS:
            return None
        return Phase(
            key=f"round-{state.round}",
            name="round",
            title=phrase("Round"),
            task=phrase("Bid"),
            hours=24,
            playing=range(len(state.digits)),
            uses_ready=True,
        )

    def todo(self, state):
        return tuple(seat for seat, bid in enumerate(state.bids) if bid is None)

    def act(self, state, seat, move, chance):
        if move.seat != seat:
            raise IllegalMove(self.refusal(state))
        return Step(state.but(bids=(*state.bids[:seat], move.amount, *state.bids[seat + 1 :])))

    def refusal(self, state):
        return phrase("Bid for yourself.")

    def expire(self, state, chance):
        state = state.but(round=state.round + 1, bids=(None,) * len(state.bids))
        return Step(state, (announce("close", phrase("The round is over.")),))

    def view(self, state, viewer):
        if isinstance(viewer, str):
            return View(round=state.round)
        digit, bid = state.digits[viewer], state.bids[viewer]
        return View(round=state.round, seat=viewer, digit=digit, bid=bid)

    def result(self, state):
        if self.phase(state):
            return None
        places = places_by([(digit,) for digit in state.digits])
        chips = [0] * len(places)
        return Result(winners=[places.index(1)], places=places, scores=state.digits, chips=chips)

    def random_move(self, view, random):
        return Bid(type="bid", seat=view.seat, amount=random.randrange(10))

    def redraw(self, state, viewer, random):
        seats = range(len(state.digits))
        digits = [state.digits[s] if s == viewer else random.randrange(10) for s in seats]
        bids = [state.bids[s] if s == viewer else random.choice([None, 5]) for s in seats]
        return state.but(digits=tuple(digits), bids=tuple(bids))
