"""Random moves and redraws, by which the conformance kit tries the rules."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, TypeVar

from games.engine.events import DEALER, HOST, Viewer
from games.rulesets.hosted import closing, limits, moves, polls
from games.rulesets.hosted.formats import Poll, Silence, ToHolders, ToTeam
from games.rulesets.hosted.state import Closed, Holding, State
from games.rulesets.hosted.view import Console, OpenPoll, View

T = TypeVar("T")

PHASES = 4
WORDS = ("Red", "Green", "Blue")


@dataclass(frozen=True)
class LooseDice:
    """A table's stream, as Python's generator stands in for it."""

    random: Random

    def below(self, bound: int) -> int:
        return self.random.randrange(bound)

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return self.random.sample(items, len(items))


def pick_move(view: View, random: Random) -> moves.Move | None:
    if view.console:
        return _pick_hosts_move(view, view.console, random)
    possible = [poll for poll in view.polls if poll.choices and poll.choices.is_possible]
    if not possible:
        return None
    poll = random.choice([poll for poll in possible if poll.is_owed] or possible)
    return moves.Reply(poll=poll.key, value=_pick_answer(poll, random))


def _pick_answer(poll: OpenPoll, random: Random) -> Any:
    choices = poll.choices
    assert choices is not None

    def pick() -> Any:
        if poll.asks == "text":
            return random.choice(WORDS)
        return polls.draw_picks(poll, choices, LooseDice(random))

    return {str(about): pick() for about in choices.about} if poll.about_each else pick()


def _pick_hosts_move(view: View, console: Console, random: Random) -> moves.HostMove:
    is_waiting = view.title is None
    if is_waiting and view.number >= PHASES:
        return moves.Finish(places=console.places)
    if is_waiting and random.random() < 0.5:
        return console.next or moves.Open(title="Round", polls=_pick_polls(view, random))
    return random.choice([*_list_hosts_moves(view, console, random)])


def _list_hosts_moves(view: View, console: Console, random: Random) -> Iterator[moves.HostMove]:
    holdings = view.holdings or ()
    seat, other = random.sample(range(len(holdings)), 2)
    word, is_public = random.choice(WORDS), random.random() < 0.5
    yield moves.Say(text=word, seats=None if is_public else (seat,))
    yield moves.Roll(public=is_public)
    yield moves.PickSeats(seats=(seat, other), public=is_public)
    yield moves.Shuffle(items=WORDS, public=is_public)
    yield moves.Deal(secrets=WORDS[:2], seats=(seat, other), teams={"Red": "Reds"}, replace=True)
    yield moves.BringBack(seat=seat) if seat in view.out else moves.PutOut(seat=seat)
    if all(team.name != word for team in view.teams):
        yield moves.SetTeam(name=word, seats=(seat, other))
    if not view.counters:
        yield moves.AddCounter(name="Coins", public=is_public, start=3)
    for counter in view.counters[:1]:
        yield moves.Transfer(giver=seat, receiver=other, counter=counter.name)
    if not console.decks:
        yield moves.SetDeck(name="Cards")
    if len(holdings[seat].items) < limits.MAX_ITEMS:
        yield moves.Give(seats=(seat,), items=(word,))
        yield from (
            moves.DealCards(deck=each.name, seats=(seat,)) for each in console.decks if each.cards
        )
    if items := holdings[seat].items[:1]:
        yield moves.Take(seats=(seat,), items=items)
        yield moves.Show(seat=seat, items=items)
    for closed in view.closed[-1:]:
        if closed.shown != "answers":
            yield moves.Publish(poll=closed.poll.key, phase=closed.phase)
    if view.title is not None:
        yield moves.Close()
    if view.number + len(console.queue) < PHASES:
        yield moves.Queue(title="Later", polls=_pick_polls(view, random))


def _pick_polls(view: View, random: Random) -> tuple[Poll, ...]:
    kinds: list[dict[str, Any]] = [
        {"options": WORDS, "then": "majority_out"},
        {"options": WORDS, "max_picks": 2},
        {"options": WORDS, "about_each": len(view.shown) < 9},
        {"asks": "player", "among": "others", "then": "most_voted_out"},
        {"asks": "player", "then": "learn"},
        {"asks": "number", "max": 3},
        {"asks": "item", "then": "spend"},
    ]
    audiences = ["in", "in", "out", (0, 1), ToTeam(team="Reds"), ToHolders(secret="Green")]
    silences = [Silence(), Silence(means="random"), Silence(means="out", misses=2)]
    return tuple(
        Poll.model_validate(
            {
                "key": key,
                "question": "Which?",
                "to": random.choice(audiences),
                "sealed": random.random() < 0.7,
                "reveal": random.choice(closing.ORDER),
                "silence": random.choice(silences),
                "tie": random.choice(["nobody", "all", "random", "host"]),
                **random.choice(kinds),
            }
        )
        for key in ("first", "second")
    )


def redraw_state(state: State, viewer: Viewer, random: Random) -> State:
    """Scrambles or removes all that the viewer has not been told."""
    if viewer in (HOST, DEALER) or state.finish:
        return state
    seat = viewer if isinstance(viewer, int) else None
    known = [
        (poll, answers, asked)
        for poll, answers in polls.list_open(state)
        for asked in [polls.list_asked(state, poll)]
        if poll.is_for_all or seat in asked
    ]
    # A running tally shows something of who else gets its poll.
    kept = {
        name
        for poll, *_rest in known
        if isinstance(poll.to, ToHolders)
        for name in [poll.to.secret]
    }
    running = state.running and state.running.but(
        plan=state.running.plan.but(polls=tuple(poll for poll, *_rest in known)),
        answers=tuple(
            tuple(
                each if at == seat or not poll.sealed else None for at, each in enumerate(answers)
            )
            for poll, answers, _asked in known
        ),
    )
    return state.but(
        holdings=tuple(
            holding if at == seat else _redraw_holding(state, holding, kept, random)
            for at, holding in enumerate(state.holdings)
        ),
        teams=tuple(team for team in state.teams if seat in team.seats),
        running=running,
        closed=tuple(filter(None, (_redraw_closed(each, seat) for each in state.closed))),
        draws=tuple(draw for draw in state.draws if draw.public),
        decks=(),
        queue=(),
        tied=(),
    )


def _redraw_holding(state: State, holding: Holding, kept: set[str], random: Random) -> Holding:
    names = [secret.name for secret in state.format.secrets] or WORDS
    return Holding(
        secrets=tuple(sorted(kept & {*holding.secrets} | {random.choice(names)} - kept)),
        items=(random.choice(WORDS),),
        counters=tuple(
            value if counter.public else random.randrange(10)
            for counter, value in zip(state.counters, holding.counters, strict=True)
        ),
        shown=holding.shown,
    )


def _redraw_closed(closed: Closed, seat: int | None) -> Closed | None:
    if closing.find_reveal(closed, seat) != "host":
        return closed
    if not (closed.poll.is_for_all or seat in closed.asked):
        return None
    return closed.but(
        answers=tuple(each if at == seat else None for at, each in enumerate(closed.answers)),
        silent=tuple(each for each in closed.silent if each == seat),
    )
