"""What a seat, a spectator or the host may see. A dealer who looks sees what the host does."""

from games.engine.events import DEALER, HOST, Viewer
from games.engine.values import BySeat, Seat, Value
from games.rulesets.hosted import advice, closing, polls
from games.rulesets.hosted.formats import Deck, Poll, Reveal
from games.rulesets.hosted.moves import Open, Opening, Queue
from games.rulesets.hosted.polls import Choices, Count
from games.rulesets.hosted.state import Closed, Draw, Entry, Given, State

DRAWS_SHOWN = 20


class OpenPoll(Poll):
    choices: Choices | None = None
    """For a seat that gets it."""
    answer: Given | None = None
    is_owed: bool = False
    tally: tuple[Count, ...] | None = None
    """None while it is sealed, except for the host."""

    # For the host.
    asked: tuple[Seat, ...] | None = None
    owing: tuple[Seat, ...] | None = None
    answers: BySeat[Given | None] | None = None


class ClosedPoll(Value):
    phase: int
    title: str = ""
    poll: Poll
    shown: Reveal
    """How much the viewer has been shown. For the host, how much everyone has."""
    answer: Given | None = None
    tally: tuple[Count, ...] | None = None
    silent: tuple[Seat, ...] = ()
    """Those whom the viewer may know to have given no answer."""


class CounterView(Value):
    name: str
    public: bool
    values: BySeat[int | None]
    """None where the viewer may not know."""


class TeamView(Value):
    name: str
    seats: tuple[Seat, ...]


class SeatView(Value):
    secrets: tuple[str, ...]
    items: tuple[str, ...]
    misses: int


class Console(Value):
    """The host's own."""

    next: advice.Suggestion | None
    """The move that the format suggests."""
    phases: tuple[Open | Queue, ...]
    """Each of the format's phases, as a move to send now."""
    queue: tuple[Opening, ...]
    tied: tuple[Seat, ...]
    """Those whom a tie has left to the host's ruling."""
    decks: tuple[Deck, ...]
    places: BySeat[int]
    """As they would be by the order of going out."""
    sides: tuple[TeamView, ...]


class View(Value):
    seat: Seat | None
    number: int
    """How many phases have opened."""
    title: str | None
    """The open phase's. None while the table waits for the host, and after the end."""
    text: str
    out: tuple[Seat, ...]
    """Earliest first."""
    shown: BySeat[tuple[str, ...]]
    """What everyone was last shown of each seat's secrets and items."""
    notes: tuple[str, ...]
    counters: tuple[CounterView, ...]
    polls: tuple[OpenPoll, ...]
    """Those open to the seat. The host gets them all."""
    watched: tuple[OpenPoll, ...]
    """Those for all who are still in, if the viewer is not one of them."""
    closed: tuple[ClosedPoll, ...]
    """From the last few phases, oldest first. The host also gets older ones, to publish."""
    draws: tuple[Draw, ...]
    """The latest."""
    teams: tuple[TeamView, ...]

    # A seat's own.
    secrets: tuple[str, ...] = ()
    items: tuple[str, ...] = ()
    misses: int = 0
    log: tuple[Entry, ...] = ()

    holdings: BySeat[SeatView] | None = None
    """For the host, and for everyone once the game is over."""
    console: Console | None = None


def build_view(state: State, viewer: Viewer) -> View:
    seat = viewer if isinstance(viewer, int) else None
    is_host = viewer in (HOST, DEALER)
    sees_all = is_host or state.finish is not None
    plan = state.running.plan if state.running and not state.finish else None
    seen = list_seen_polls(state, seat, is_host)
    closed = (_show_closed(state, each, seat, is_host) for each in state.closed)
    view = View(
        seat=seat,
        number=state.number,
        title=plan.title if plan else None,
        text=plan.text if plan else "",
        out=state.out,
        shown=tuple(holding.shown for holding in state.holdings),
        notes=state.notes,
        counters=_list_counters(state, seat, sees_all),
        polls=tuple(poll for poll in seen if is_host or poll.choices),
        watched=tuple(poll for poll in seen if not (is_host or poll.choices)),
        closed=tuple(filter(None, closed)),
        draws=tuple(draw for draw in state.draws if sees_all or draw.public)[-DRAWS_SHOWN:],
        teams=tuple(
            TeamView(name=team.name, seats=team.seats)
            for team in state.teams
            if sees_all or seat in team.seats
        ),
        console=_build_console(state) if is_host else None,
    )
    if seat is not None:
        own = state.holdings[seat]
        view = view.but(secrets=own.secrets, items=own.items, misses=own.misses, log=own.log)
    if sees_all:
        holdings = (
            SeatView(secrets=each.secrets, items=each.items, misses=each.misses)
            for each in state.holdings
        )
        view = view.but(holdings=tuple(holdings))
    return view


def list_seen_polls(state: State, seat: int | None, is_host: bool = False) -> list[OpenPoll]:
    seen = []
    for poll, answers in polls.list_open(state):
        asked = polls.list_asked(state, poll)
        if not (is_host or poll.is_for_all or seat in asked):
            continue
        shown = OpenPoll.model_construct(**dict(poll if is_host else _hide_audience(poll, seat)))
        if is_host or not poll.sealed:
            by_name = is_host or poll.reveal == "answers"
            shown = shown.but(tally=polls.count_answers(poll, answers, asked, by_name))
        if is_host:
            owing = polls.list_owing(state, poll, answers)
            shown = shown.but(asked=asked, owing=owing, answers=answers)
        elif seat is not None and seat in asked:
            shown = shown.but(
                choices=polls.list_choices(state, poll, seat),
                answer=answers[seat],
                is_owed=polls.is_owed(state, poll, seat, answers[seat]),
            )
        seen.append(shown)
    return seen


def _hide_audience(poll: Poll, seat: int | None) -> Poll:
    """A seat is not told who else gets a poll, or for holding what."""
    return poll if isinstance(poll.to, str) else poll.but(to=() if seat is None else (seat,))


def _show_closed(
    state: State, closed: Closed, seat: int | None, is_host: bool
) -> ClosedPoll | None:
    shown = closing.find_reveal(closed, seat)
    is_asked = seat is not None and seat in closed.asked
    is_known = shown != "host" or is_asked or closed.poll.is_for_all
    if not (is_host or (is_known and closing.is_recent(state, closed))):
        return None
    by_name = is_host or shown == "answers"
    has_tally = is_host or shown != "host"
    return ClosedPoll(
        phase=closed.phase,
        title=closed.title,
        poll=closed.poll if is_host else _hide_audience(closed.poll, seat if is_asked else None),
        shown=shown,
        answer=None if seat is None else closed.answers[seat],
        tally=polls.count_answers(closed.poll, closed.answers, closed.asked, by_name)
        if has_tally
        else None,
        silent=tuple(each for each in closed.silent if by_name or each == seat),
    )


def _list_counters(state: State, seat: int | None, sees_all: bool) -> tuple[CounterView, ...]:
    return tuple(
        CounterView(
            name=counter.name,
            public=counter.public,
            values=tuple(
                holding.counters[at] if sees_all or counter.public or other == seat else None
                for other, holding in enumerate(state.holdings)
            ),
        )
        for at, counter in enumerate(state.counters)
    )


def _build_console(state: State) -> Console:
    return Console(
        next=advice.suggest_step(state),
        phases=tuple(advice.prepare_phase(state, at) for at in range(len(state.format.phases))),
        queue=tuple(each.plan for each in state.queue),
        tied=state.tied,
        decks=state.decks,
        places=advice.rank_by_exit(state),
        sides=tuple(TeamView(name=name, seats=seats) for name, seats in state.list_sides().items()),
    )
