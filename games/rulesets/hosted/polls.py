"""An open poll: who gets it, what they may answer, and the tally."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Protocol, TypeVar

from games.engine.phrases import ngettext, phrase, who
from games.engine.ruleset import IllegalMove
from games.engine.values import Seat, Value
from games.rulesets.hosted.draft import Draft
from games.rulesets.hosted.formats import Poll, ToHolders, ToTeam, list_picks
from games.rulesets.hosted.moves import Reply
from games.rulesets.hosted.state import Given, Picked, State
from games.rulesets.hosted.wording import name_answer

T = TypeVar("T")
Answers = Sequence[Given | None]
"""By seat."""


class Dice(Protocol):
    def below(self, bound: int) -> int: ...

    def shuffled(self, items: Sequence[T]) -> list[T]: ...


class Choices(Value):
    """What one seat may answer."""

    picks: tuple[Picked, ...] = ()
    """Options, seats or items. An item that is held twice is here twice."""
    min: int = 0
    max: int = 0
    """These two bound a number."""
    about: tuple[Seat, ...] = ()
    """The players that it is asked about, each in turn."""
    is_possible: bool = True
    """False with too little to pick from. Then no answer is awaited."""


class Count(Value):
    """A line of a tally."""

    about: Seat | None = None
    pick: Picked
    count: int
    seats: tuple[Seat, ...] | None = None
    """Who picked it, for a viewer who may know."""


def list_open(state: State) -> list[tuple[Poll, Answers]]:
    running = None if state.finish else state.running
    return [*zip(running.plan.polls, running.answers, strict=True)] if running else []


def list_asked(state: State, poll: Poll) -> tuple[int, ...]:
    """Who gets an open poll now."""
    match poll.to:
        case "in":
            return state.still_in
        case "out":
            return tuple(sorted(state.out))
        case ToTeam(team=name):
            members = state.find_team(name).seats
            return tuple(seat for seat in state.still_in if seat in members)
        case ToHolders(secret=name):
            return tuple(seat for seat in state.still_in if name in state.holdings[seat].secrets)
    assert state.running is not None
    meant = {*state.still_in, *state.running.out_then}
    return tuple(sorted(meant.intersection(poll.to)))


def list_candidates(state: State, poll: Poll) -> tuple[int, ...]:
    if isinstance(poll.among, tuple):
        return poll.among
    return tuple(sorted(state.out)) if poll.among == "out" else state.still_in


def list_choices(state: State, poll: Poll, seat: int) -> Choices:
    holding, most = state.holdings[seat], poll.max
    picks: tuple[Picked, ...] = holding.items if poll.asks == "item" else poll.options
    if poll.asks == "player":
        barred = seat if poll.among == "others" else None
        picks = tuple(other for other in list_candidates(state, poll) if other != barred)
    if poll.up_to_counter and (at := state.find_counter(poll.up_to_counter)) is not None:
        most = min(most, holding.counters[at])
    about = tuple(other for other in state.still_in if other != seat) if poll.about_each else ()
    has_enough = (
        poll.min <= most if poll.asks in ("number", "text") else len(picks) >= poll.min_picks
    )
    is_possible = has_enough and bool(about) == poll.about_each
    return Choices(picks=picks, min=poll.min, max=most, about=about, is_possible=is_possible)


def is_owed(state: State, poll: Poll, seat: int, answer: Given | None) -> bool:
    if isinstance(answer, dict):
        is_lacking = any(str(other) not in answer for other in state.still_in if other != seat)
    else:
        is_lacking = answer is None
    return is_lacking and list_choices(state, poll, seat).is_possible


def list_owing(state: State, poll: Poll, answers: Answers) -> tuple[int, ...]:
    asked = list_asked(state, poll)
    return tuple(seat for seat in asked if is_owed(state, poll, seat, answers[seat]))


def count_answers(
    poll: Poll, answers: Answers, asked: Sequence[int], by_name: bool
) -> tuple[Count, ...]:
    """The most picked first, or the highest number. The order owes nothing to who picked what."""
    pickers: dict[tuple[int | None, Picked], list[int]] = defaultdict(list)
    for seat in asked:
        if isinstance(answer := answers[seat], dict):
            for about, picks in answer.items():
                for pick in list_picks(picks):
                    pickers[int(about), pick].append(seat)
        elif answer is not None:
            for pick in list_picks(answer):
                pickers[None, pick].append(seat)
    counts = (
        Count(about=about, pick=pick, count=len(seats), seats=tuple(seats) if by_name else None)
        for (about, pick), seats in pickers.items()
    )
    if poll.asks == "number":
        return tuple(sorted(counts, key=lambda each: (each.about or 0, -int(each.pick))))
    return tuple(sorted(counts, key=lambda each: (each.about or 0, -each.count, each.pick)))


def draw_picks(poll: Poll, choices: Choices, dice: Dice) -> Picked | tuple[Picked, ...]:
    if poll.asks == "number":
        return choices.min + dice.below(choices.max - choices.min + 1)
    picks = dice.shuffled(choices.picks)[: poll.min_picks]
    return tuple(sorted(picks)) if poll.max_picks > 1 else picks[0]


def answer_poll(draft: Draft, seat: int, move: Reply) -> None:
    state = draft.state
    mine = (
        (at, poll, answers)
        for at, (poll, answers) in enumerate(list_open(state))
        if poll.key == move.poll and seat in list_asked(state, poll)
    )
    # One refusal for both, since a poll that is for others does not exist for this seat.
    if state.running is None or (found := next(mine, None)) is None:
        raise IllegalMove(phrase("No such poll is open to you."))
    at, poll, before = found
    answer = _read_answer(poll, list_choices(state, poll, seat), move.value)
    if answer == before[seat]:
        return
    every = [*state.running.answers]
    every[at] = (*before[:seat], answer, *before[seat + 1 :])
    draft.change(running=state.running.but(answers=tuple(every)))
    if not poll.sealed:
        _tell_tally(draft, poll, seat, answer)


def _tell_tally(draft: Draft, poll: Poll, seat: int, answer: Given | None) -> None:
    if poll.reveal != "answers":
        sentence = phrase("{question} The tally has changed.", question=poll.question)
    elif answer is None:
        sentence = phrase(
            "{question} {player} withdraws their answer.", question=poll.question, player=who(seat)
        )
    else:
        sentence = phrase(
            "{question} {player} answers: {answer}.",
            question=poll.question,
            player=who(seat),
            answer=name_answer(poll, answer),
        )
    asked = list_asked(draft.state, poll)
    draft.tell(None if poll.is_for_all else asked, "tally", sentence)
    draft.clears_ready = tuple(other for other in asked if other != seat)


def _read_answer(poll: Poll, choices: Choices, value: Given | None) -> Given | None:
    if value is None or value in ((), {}):
        return None
    if not poll.about_each:
        return read_picks(poll, choices, value)
    if not isinstance(value, dict) or not value.keys() <= {*map(str, choices.about)}:
        raise IllegalMove(phrase("Answer by seat, about the other players who are still in."))
    return {about: read_picks(poll, choices, value[about]) for about in sorted(value, key=int)}


def read_picks(poll: Poll, choices: Choices, value: Given) -> Picked | tuple[Picked, ...]:
    """As they are stored: a sorted list if the poll takes several, and otherwise one alone."""
    picks = () if isinstance(value, dict) else list_picks(value)
    if not poll.min_picks <= len(picks) <= poll.max_picks:
        if poll.min_picks == poll.max_picks:
            raise IllegalMove(
                ngettext("Give {count} answer.", "Give {count} answers.", poll.min_picks)
            )
        raise IllegalMove(
            phrase(
                "Give from {least} to {most} answers.", least=poll.min_picks, most=poll.max_picks
            )
        )
    if poll.asks == "number":
        if not (isinstance(picks[0], int) and choices.min <= picks[0] <= choices.max):
            raise IllegalMove(
                phrase("Give a number from {least} to {most}.", least=choices.min, most=choices.max)
            )
    elif poll.asks == "text":
        if not isinstance(picks[0], str):
            raise IllegalMove(phrase("Answer in words."))
    elif any(picks.count(pick) > choices.picks.count(pick) for pick in picks):
        raise IllegalMove(phrase("Pick from what the poll offers you, and nothing twice."))
    return tuple(sorted(picks)) if poll.max_picks > 1 else picks[0]
