"""Closing a phase's polls: what silence means, what is shown, and what follows."""

from collections import Counter
from itertools import groupby
from operator import attrgetter

from games.engine.events import YOU_MISSED, whisper
from games.engine.phrases import Part, phrase, who
from games.engine.ruleset import IllegalMove
from games.rulesets.hosted import polls
from games.rulesets.hosted.draft import Draft
from games.rulesets.hosted.formats import Poll, Reveal, list_picks
from games.rulesets.hosted.inventory import change_counter, remove_items
from games.rulesets.hosted.moves import Publish
from games.rulesets.hosted.seats import send_out
from games.rulesets.hosted.state import Closed, Given, Picked, State
from games.rulesets.hosted.wording import list_pairs, name_answer, name_items, name_seats

RECENT_PHASES = 3
UNPUBLISHED_KEPT = 30
ORDER: tuple[Reveal, ...] = ("host", "counts", "answers")


def close_polls(draft: Draft, is_early: bool) -> bool:
    """All at once, so one who goes out still has their say. True if the host must rule on a tie."""
    closed = [_fill_silence(draft, *each) for each in polls.list_open(draft.state)]
    for each in closed:
        _tell_answers(draft, each)
    leaving, needs_ruling = [], False
    for each in closed:
        out, tied = _find_losers(draft, each)
        leaving += out
        draft.change(tied=tuple(sorted({*draft.state.tied, *tied})))
        # To hold the queue for a secret poll would show that there was one.
        needs_ruling |= bool(tied) and (each.poll.is_for_all or each.poll.reveal_to_all)
        _learn_secrets(draft, each)
        _spend_items(draft, each)
    if not is_early:
        _mark_attendance(draft, closed)
        leaving += _punish_silence(draft, closed)
    send_out(draft, leaving)
    draft.change(tied=tuple(seat for seat in draft.state.tied if seat not in draft.state.out))
    _keep_polls(draft, closed)
    return needs_ruling


def find_reveal(closed: Closed, seat: int | None) -> Reveal:
    """How much of it a seat, or a spectator, has been shown."""
    poll = closed.poll
    is_told = poll.is_for_all or poll.reveal_to_all or seat in closed.asked
    return max(poll.reveal if is_told else "host", closed.published, key=ORDER.index)


def publish_poll(draft: Draft, move: Publish) -> None:
    state = draft.state
    named = [
        each
        for each in state.closed
        if each.poll.key == move.poll and move.phase in (None, each.phase)
    ]
    if not named:
        raise IllegalMove(phrase("No such poll has closed lately."))
    closed = max(named, key=attrgetter("phase"))
    if ORDER.index(move.reveal) <= ORDER.index(find_reveal(closed, None)):
        raise IllegalMove(phrase("Everyone has been shown that already."))
    published = closed.but(published=move.reveal, told_in=state.number)
    draft.change(closed=tuple(published if each is closed else each for each in state.closed))
    _tell_tally(draft, closed, None, move.reveal == "answers")


def _fill_silence(draft: Draft, poll: Poll, given: polls.Answers) -> Closed:
    state = draft.state
    asked, owing = polls.list_asked(state, poll), polls.list_owing(state, poll, given)
    answers = [given[seat] if seat in asked else None for seat in state.seats]
    if poll.silence.means in ("answer", "random") and owing:
        stream = draft.open_stream()
        for seat in owing:
            answers[seat] = _complete_answer(state, poll, seat, answers[seat], stream)
        if poll.silence.means == "random":
            drawn = [(seat, answer) for seat in owing if (answer := answers[seat]) is not None]
            pairs = list_pairs((who(seat), name_answer(poll, answer)) for seat, answer in drawn)
            draft.record_draw(
                phrase(
                    "{question} Drawn for the silent. {pairs}.", question=poll.question, pairs=pairs
                ),
                kind="silence",
                label=poll.question,
                seats=owing,
                results=tuple(answer for _seat, answer in drawn),
            )
    return Closed(
        phase=state.number,
        title=state.running.plan.title if state.running else "",
        poll=poll,
        asked=asked,
        answers=tuple(answers),
        silent=tuple(seat for seat in owing if given[seat] is None),
        told_in=state.number,
    )


def _complete_answer(
    state: State, poll: Poll, seat: int, given: Given | None, dice: polls.Dice
) -> Given | None:
    choices, stated = polls.list_choices(state, poll, seat), poll.silence.answer

    def pick() -> Picked | tuple[Picked, ...]:
        if stated is None:
            return polls.draw_picks(poll, choices, dice)
        return polls.read_picks(poll, choices, stated)

    try:
        if not poll.about_each:
            return pick()
        begun = given if isinstance(given, dict) else {}
        return {
            about: begun[about] if about in begun else pick() for about in map(str, choices.about)
        }
    except IllegalMove:
        # The stated answer is not open to this seat, such as an item that it lacks.
        return given


def _tell_answers(draft: Draft, closed: Closed) -> None:
    poll = closed.poll
    if poll.reveal != "host":
        is_public = poll.is_for_all or poll.reveal_to_all
        _tell_tally(draft, closed, None if is_public else closed.asked, poll.reveal == "answers")
    if poll.reveal != "answers":
        _tell_tally(draft, closed, (), by_name=True)


def _tell_tally(draft: Draft, closed: Closed, seats: tuple[int, ...] | None, by_name: bool) -> None:
    poll, question = closed.poll, closed.poll.question
    counts = polls.count_answers(closed.poll, closed.answers, closed.asked, by_name)
    if not counts:
        draft.tell(seats, "reveal", phrase("{question} Nobody answered.", question=question))
        return
    if poll.about_each:
        draft.tell(seats, "reveal", phrase("{question} The answers are in.", question=question))
    for about, lines in groupby(counts, attrgetter("about")):
        tally = list_pairs(_describe_count(poll, each) for each in lines)
        if about is None:
            draft.tell(
                seats, "reveal", phrase("{question} {tally}.", question=question, tally=tally)
            )
        else:
            draft.tell(
                seats, "about", phrase("About {player}. {tally}.", player=who(about), tally=tally)
            )
    if by_name and closed.silent:
        draft.tell(seats, "silent", phrase("Silent: {players}.", players=name_seats(closed.silent)))


def _describe_count(poll: Poll, count: polls.Count) -> tuple[Part, Part]:
    answer = name_answer(poll, count.pick)
    if count.seats is None:
        return answer, count.count
    players = name_seats(count.seats)
    if poll.asks in ("option", "player"):
        return answer, phrase("{count} ({players})", count=count.count, players=players)
    # Bids and words are seldom shared, so their count would only be noise.
    return answer, phrase("{players}", count=count.count, players=players)


def _find_losers(draft: Draft, closed: Closed) -> tuple[list[int], list[int]]:
    """Who goes out by this poll, and who is left to the host's ruling."""
    poll, still_in = closed.poll, draft.state.still_in
    counts = polls.count_answers(closed.poll, closed.answers, closed.asked, by_name=True)
    if poll.then == "majority_out":
        # Where all agree there is no minority, and so nobody to beat them.
        groups = [(each.count, [*(each.seats or ())]) for each in counts] if counts[1:] else []
    elif poll.then in ("most_voted_out", "most_voted_stays"):
        groups = [(each.count, [int(each.pick)]) for each in counts if each.pick in still_in]
    else:
        return [], []
    leaders = [seats for count, seats in groups if count == max(groups)[0]]
    if len(leaders) > 1 and poll.tie == "random":
        leaders = [_break_tie(draft, poll, leaders)]
    top = sorted(seat for seats in leaders for seat in seats)
    if len(leaders) > 1 and poll.tie == "host":
        return [], top
    if poll.then == "most_voted_stays" and top:
        staying = () if len(leaders) > 1 and poll.tie == "all" else top
        return [
            seat for seat in polls.list_candidates(draft.state, poll) if seat not in staying
        ], []
    return top if len(leaders) == 1 or poll.tie == "all" else [], []


def _break_tie(draft: Draft, poll: Poll, leaders: list[list[int]]) -> list[int]:
    picked = draft.open_stream().pick(leaders)
    draft.record_draw(
        phrase("A tie is broken by lot, which falls on {players}.", players=name_seats(picked)),
        kind="tie",
        seats=tuple(sorted(seat for seats in leaders for seat in seats)),
        results=tuple(picked),
        public=(poll.is_for_all or poll.reveal_to_all) and poll.reveal != "host",
    )
    return picked


def _list_picked(closed: Closed) -> list[tuple[int, tuple[Picked, ...]]]:
    given = ((seat, closed.answers[seat]) for seat in closed.asked)
    return [(seat, list_picks(each)) for seat, each in given if isinstance(each, int | str | tuple)]


def _learn_secrets(draft: Draft, closed: Closed) -> None:
    for seat, picks in _list_picked(closed) if closed.poll.then == "learn" else ():
        for other in map(int, picks):
            held = map(draft.state.format.find_secret, draft.state.holdings[other].secrets)
            seen = tuple(secret.seen_as or secret.name for secret in held)
            draft.log(seat, kind="learned", names=seen, other=other)
            sentence = phrase(
                "{player} looks at {other}, and learns: {seen}.",
                player=who(seat),
                other=who(other),
                seen=name_items(seen) if seen else phrase("no secret"),
            )
            draft.tell([seat], "learned", sentence)


def _spend_items(draft: Draft, closed: Closed) -> None:
    for seat, picks in _list_picked(closed) if closed.poll.then == "spend" else ():
        # The host, or another poll, may have taken some since they were picked.
        held = Counter(draft.state.holdings[seat].items)
        if spent := tuple((Counter(map(str, picks)) & held).elements()):
            remove_items(draft, seat, spent)


def _mark_attendance(draft: Draft, closed: list[Closed]) -> None:
    """Only a poll for all counts, or reliability and who is waited for would betray the others."""
    counted = [each for each in closed if each.poll.is_for_all]
    missed = {seat for each in counted for seat in each.silent}
    answered = {seat for each in counted for seat in each.asked if each.answers[seat] is not None}
    draft.met, draft.missed = tuple(sorted(answered - missed)), tuple(sorted(missed))
    for seat in sorted({seat for each in closed for seat in each.silent}):
        sentence = phrase("You gave no answer before the phase closed.")
        draft.remarks.append(whisper(seat, YOU_MISSED, sentence))


def _punish_silence(draft: Draft, closed: list[Closed]) -> list[int]:
    """Gives those who go out for it."""
    allowed: dict[int, int] = {}
    for each in closed:
        silence = each.poll.silence
        if silence.counter and each.silent:
            change_counter(draft, each.silent, silence.counter, -silence.amount)
        for seat in each.silent if silence.means == "out" else ():
            allowed[seat] = min(silence.misses, allowed.get(seat, silence.misses))
    for seat in allowed:
        draft.change_holding(seat, misses=draft.state.holdings[seat].misses + 1)
    return [seat for seat, most in allowed.items() if draft.state.holdings[seat].misses >= most]


def is_recent(state: State, closed: Closed) -> bool:
    """By phases and not by polls, whose number would count the secret ones."""
    return closed.told_in > state.number - RECENT_PHASES


def _keep_polls(draft: Draft, closed: list[Closed]) -> None:
    state = draft.state
    older = [each for each in state.closed if not is_recent(state, each)]
    unpublished = [each for each in older if find_reveal(each, None) != "answers"]
    recent = [each for each in state.closed if is_recent(state, each)]
    draft.change(closed=(*unpublished[-UNPUBLISHED_KEPT:], *recent, *closed))
