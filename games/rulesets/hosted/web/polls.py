"""A poll on the page: a player's form, and a tally."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.http import QueryDict

from games.engine.cards import DECK
from games.engine.phrases import Part, Phrase, ngettext, phrase
from games.engine.ruleset import IllegalMove
from games.engine.values import Json
from games.rulesets.hosted.formats import Poll, list_picks
from games.rulesets.hosted.polls import Count
from games.rulesets.hosted.state import Given, Picked
from games.rulesets.hosted.view import OpenPoll, View
from games.rulesets.hosted.wording import name_answer, name_seats

WITHDRAW = "withdraw"


@dataclass(frozen=True)
class Option:
    value: Picked
    label: Part
    is_picked: bool
    is_card: bool


@dataclass(frozen=True)
class Row:
    """The controls for one answer. A question about each other player has several."""

    about: int | None
    name: str
    options: Sequence[Option]
    text: str


@dataclass(frozen=True)
class Line:
    about: int | None
    label: Part
    count: int
    most: int
    names: Part


@dataclass(frozen=True)
class Ballot:
    id: str
    poll: OpenPoll
    rows: Sequence[Row]
    answer: Part
    terms: Sequence[Phrase]
    tally: Sequence[Line]

    @property
    def saves_itself(self) -> bool:
        return _takes_one_tap(self.poll)


def list_ballots(view: View, typed: QueryDict) -> list[Ballot]:
    return [
        Ballot(
            # By the viewer's own count, so that no id tells of a poll that is for others.
            f"poll-{view.number}-{at}",
            poll,
            _list_rows(poll, typed if typed.get("poll") == poll.key else None),
            "" if poll.answer is None else name_answer(poll, poll.answer),
            describe_terms(poll),
            list_lines(poll, poll.tally),
        )
        for at, poll in enumerate(view.polls)
    ]


def list_lines(poll: Poll, tally: Sequence[Count] | None) -> list[Line]:
    counts = tally or ()
    most = max((each.count for each in counts), default=0)
    return [
        Line(
            each.about,
            name_answer(poll, each.pick),
            each.count,
            most,
            name_seats(each.seats) if each.seats else "",
        )
        for each in counts
    ]


def read_answer(view: View, form: QueryDict) -> Json:
    poll = next((each for each in view.polls if each.key == form.get("poll")), None)
    if poll is None or poll.choices is None:
        raise IllegalMove(phrase("That poll is no longer open to you."))
    value: Given | None = None
    if WITHDRAW in form:
        pass
    elif poll.about_each:
        before = poll.answer if isinstance(poll.answer, dict) else {}
        picks = {
            # A tap sends only its own row.
            about: before.get(about)
            if _takes_one_tap(poll) and f"pick-{about}" not in form
            else _read_picks(poll, form.getlist(f"pick-{about}"))
            for about in map(str, poll.choices.about)
        }
        value = {about: each for about, each in picks.items() if each is not None}
    else:
        value = _read_picks(poll, form.getlist("pick"))
        if value is None and not _takes_one_tap(poll):
            raise IllegalMove(phrase("Give your answer first."))
    return {"type": "answer", "poll": poll.key, "value": value}


def describe_terms(poll: Poll) -> list[Phrase]:
    """Who will see the answer, and what silence costs."""
    if not poll.sealed:
        seen = phrase("The tally is open, and a change clears the others’ Ready.")
    elif poll.reveal == "host":
        seen = phrase("Only the host sees your answer, and may publish it.")
    elif poll.reveal == "counts":
        seen = phrase("Sealed. At the close only the counts are shown.")
    else:
        seen = phrase("Sealed until the close, and then shown with your name.")
    secret = [] if isinstance(poll.to, str) else [phrase("Not everyone gets this poll.")]
    return [*secret, seen]


def describe_silence(poll: Poll, misses: int) -> Phrase | None:
    silence = poll.silence
    if silence.answer is not None:
        return phrase("Silence counts as {answer}.", answer=name_answer(poll, silence.answer))
    if silence.counter:
        return phrase(
            "Silence costs you {amount} {counter}.", amount=silence.amount, counter=silence.counter
        )
    if silence.means == "random":
        return phrase("If you are silent, chance answers for you.")
    if silence.means == "out":
        return ngettext(
            "If you are silent, you are out.",
            "You are out after {count} silences.",
            max(silence.misses - misses, 1),
        )
    return None


def _takes_one_tap(poll: Poll) -> bool:
    return poll.asks not in ("number", "text") and poll.max_picks == 1


def _list_rows(poll: OpenPoll, typed: QueryDict | None) -> list[Row]:
    if poll.choices is None or not poll.choices.is_possible:
        return []
    rows = []
    for about in poll.choices.about or [None]:
        name = "pick" if about is None else f"pick-{about}"
        given = poll.answer.get(str(about)) if isinstance(poll.answer, dict) else poll.answer
        picked = [*map(str, () if given is None else list_picks(given))]
        picked = typed.getlist(name) if typed and name in typed else picked
        text, options = "".join(picked[:1]), []
        for pick in poll.choices.picks if poll.max_picks > 1 else {}.fromkeys(poll.choices.picks):
            if is_picked := str(pick) in picked:
                picked.remove(str(pick))  # Of two cards alike, only one may be picked.
            is_card = poll.asks == "item" and pick in DECK
            options.append(Option(pick, name_answer(poll, pick), is_picked, is_card))
        rows.append(Row(about, name, options, text))
    return rows


def _read_picks(poll: Poll, texts: list[str]) -> Picked | tuple[Picked, ...] | None:
    picks: list[Picked] = [text for text in texts if text.strip()]
    if poll.asks in ("number", "player"):
        try:
            picks = [int(text) for text in picks]
        except ValueError:
            raise IllegalMove(phrase("Give a whole number.")) from None
    if not picks:
        return None
    return tuple(picks) if poll.max_picks > 1 else picks[0]
