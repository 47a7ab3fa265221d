"""Opening, queueing and closing phases. Between them the table waits for the host."""

from games.engine.phrases import phrase
from games.engine.ruleset import IllegalMove, Phase
from games.rulesets.hosted import advice, limits
from games.rulesets.hosted.closing import close_polls
from games.rulesets.hosted.draft import Draft
from games.rulesets.hosted.formats import list_counters
from games.rulesets.hosted.inventory import require_counter
from games.rulesets.hosted.moves import Open, Opening, Queue, Talk, Unqueue
from games.rulesets.hosted.polls import list_asked
from games.rulesets.hosted.state import Planned, Running, State
from games.rulesets.hosted.wording import quote


def describe_phase(state: State) -> Phase | None:
    """Nothing in it depends on the polls, of which some are secret."""
    if state.finish:
        return None
    silenced = tuple(sorted(state.out)) if state.format.silences_out else ()
    if state.running is None:
        return Phase(
            key=f"host-{state.number}",
            name="host",
            title=phrase("Waiting for the host"),
            task=phrase("Wait for the host"),
            hours=None,
            playing=state.still_in,
            uses_ready=False,
            allows_talk=state.allows_talk,
            silenced=silenced,
        )
    plan = state.running.plan
    return Phase(
        key=f"phase-{state.number}",
        name="play",
        title=quote(plan.title),
        task=phrase("Give your answer"),
        hours=plan.hours,
        playing=tuple(state.seats) if plan.jury else state.still_in,
        allows_talk=state.allows_talk,
        silenced=() if plan.jury else silenced,
    )


def open_phase(draft: Draft, move: Open) -> None:
    _require_waiting(draft.state)
    _begin_phase(draft, _plan_phase(draft, move))


def queue_phase(draft: Draft, move: Queue) -> None:
    state, planned = draft.state, _plan_phase(draft, move)
    if state.running is None and not state.queue:
        _begin_phase(draft, planned)
    elif len(state.queue) >= limits.MAX_QUEUED:
        raise IllegalMove(phrase("At most {most} phases can be queued.", most=limits.MAX_QUEUED))
    else:
        draft.change(queue=(*state.queue, planned))
        draft.tell((), "queued", phrase("Queued: {title}.", title=move.title))


def unqueue_phase(draft: Draft, move: Unqueue) -> None:
    queue = [*draft.state.queue]
    if move.index >= len(queue):
        raise IllegalMove(phrase("No such phase is queued."))
    title = queue.pop(move.index).plan.title
    draft.change(queue=tuple(queue))
    draft.tell((), "queued", phrase("No longer queued: {title}.", title=title))


def resume_queue(draft: Draft) -> None:
    _require_waiting(draft.state)
    if not draft.state.queue:
        raise IllegalMove(phrase("No such phase is queued."))
    first, *rest = draft.state.queue
    draft.change(queue=tuple(rest))
    _begin_phase(draft, first)


def close_phase(draft: Draft, is_early: bool) -> None:
    if draft.state.running is None:
        raise IllegalMove(phrase("No phase is open."))
    if is_early:
        draft.tell(
            None, "closed", phrase("The host closes {title}.", title=draft.state.running.plan.title)
        )
    needs_ruling = close_polls(draft, is_early)
    draft.change(running=None, allows_talk=True)
    state = draft.state
    # A game that is decided, or has outgrown what was queued, must not play on by itself.
    if state.queue and not needs_ruling and advice.may_go_on(state, state.queue[0].plan):
        resume_queue(draft)


def set_talk(draft: Draft, move: Talk) -> None:
    if move.open == draft.state.allows_talk:
        raise IllegalMove(phrase("That would leave the table’s talk as it is."))
    draft.change(allows_talk=move.open)
    opened, closed = (
        phrase("The host opens the table’s talk."),
        phrase("The host closes the table’s talk."),
    )
    draft.tell(None, "talk", opened if move.open else closed)


def _require_waiting(state: State) -> None:
    if state.running:
        raise IllegalMove(phrase("A phase is open. Queue the next, or close this one first."))


def _plan_phase(draft: Draft, move: Opening) -> Planned:
    state = draft.state
    if state.number + len(state.queue) >= limits.MAX_PHASES:
        raise IllegalMove(phrase("A game has at most {most} phases.", most=limits.MAX_PHASES))
    if move.format_phase is not None and move.format_phase >= len(state.format.phases):
        raise IllegalMove(phrase("The format has no such phase."))
    for name in list_counters(move):
        require_counter(state, name)
    for poll in move.polls:
        for seats in (poll.to, poll.among):
            draft.require_seats(seats if isinstance(seats, tuple) else ())
    plan = Opening(**{name: getattr(move, name) for name in Opening.model_fields})
    return Planned(plan=plan, out_then=state.out)


def _begin_phase(draft: Draft, planned: Planned) -> None:
    state, plan = draft.state, planned.plan
    blank = ((None,) * len(state.seats),) * len(plan.polls)
    draft.change(
        number=state.number + 1,
        uses=state.uses if plan.format_phase is None else (*state.uses, plan.format_phase),
        running=Running(plan=plan, out_then=planned.out_then, answers=blank),
        allows_talk=plan.talk,
        tied=(),
    )
    if plan.text:
        sentence = phrase("A new phase: {title}. {words}", title=plan.title, words=plan.text)
    else:
        sentence = phrase("A new phase: {title}.", title=plan.title)
    draft.tell(None, "opened", sentence)
    for poll in plan.polls:
        if not list_asked(draft.state, poll):
            draft.tell(
                (), "unasked", phrase("{question} Nobody gets this poll.", question=poll.question)
            )
