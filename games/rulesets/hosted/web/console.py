"""The host's console: the next step, who has answered, and the moves that take one tap."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.http import QueryDict
from django.urls import reverse

from games.engine.phrases import Part, Phrase, phrase
from games.engine.ruleset import IllegalMove
from games.engine.values import Json, Value
from games.rulesets.hosted import moves
from games.rulesets.hosted.advice import Suggestion
from games.rulesets.hosted.formats import Format
from games.rulesets.hosted.view import Console, View
from games.rulesets.hosted.web.polls import Line, list_lines
from games.rulesets.hosted.web.tools import PHASE, list_tools
from games.rulesets.hosted.wording import name_seats
from games.tables.sight import VisibleTable
from games.tables.web_half import Button

NEXT = "next-step"


@dataclass(frozen=True)
class Progress:
    question: str
    asked: int
    answered: int
    owing: Part
    is_secret: bool
    tally: list[Line]


def build_context(sight: VisibleTable, format: Format, typed: QueryDict) -> dict[str, Any]:
    view: View = sight.view
    console = view.console
    assert console is not None
    step, at = console.next, getattr(console.next, "format_phase", None)
    return {
        "console": console,
        "step": step,
        "step_move": step and _dump(step),
        "step_about": step and _describe_step(console, step),
        "rewords": at is not None and format.phases[at].reword and format.phases[at].polls,
        "progress": [*list_progress(view)],
        "queue": [
            (plan, _dump(moves.Unqueue(index=index))) for index, plan in enumerate(console.queue)
        ],
        "tied": [(seat, _dump(moves.PutOut(seat=seat))) for seat in console.tied],
        "close_move": _dump(moves.Close()),
        "talk_move": sight.table.phase
        and _dump(moves.Talk(open=not sight.table.phase.allows_talk)),
        "tools": lambda: list_tools(view),
    }


def list_progress(view: View) -> Iterator[Progress]:
    for poll in view.polls:
        asked, owing = poll.asked or (), poll.owing or ()
        yield Progress(
            poll.question,
            len(asked),
            len(asked) - len(owing),
            name_seats(owing) if owing else "",
            not poll.is_for_all,
            list_lines(poll, poll.tally),
        )


def choose_button(sight: VisibleTable) -> Button:
    view: View = sight.view
    assert view.console is not None
    match step := view.console.next:
        case None:
            label = phrase("Open a phase") if view.title is None else phrase("Queue a phase")
            return Button(label, url=reverse("tool", args=[sight.table.pk, PHASE]))
        case moves.Deal():
            return Button(phrase("Deal the secrets"), NEXT)
        case moves.Finish():
            question = phrase("Finish the game? That cannot be undone.")
            return Button(phrase("Finish the game"), NEXT, question=question)
        case moves.Queue():
            return Button(phrase("Queue {title}", title=step.title), NEXT)
        case moves.Unqueue():
            return Button(phrase("Remove {title}", title=view.console.queue[0].title), NEXT)
    title = step.title if isinstance(step, moves.Open) else view.console.queue[0].title
    return Button(phrase("Open {title}", title=title), NEXT)


def read_move(form: QueryDict) -> Json:
    """A button holds its whole move, so a page that is out of date cannot make another."""
    move: Json = json.loads(form.get("move", ""))
    if "question" in form:
        if not (question := form.get("question", "").strip()):
            raise IllegalMove(phrase("Write this round’s question first."))
        move["polls"][0]["question"] = question
    return move


def make_publishing(phase: int, key: str, reveal: Any) -> str:
    return _dump(moves.Publish(poll=key, phase=phase, reveal=reveal))


def _describe_step(console: Console, step: Suggestion) -> Phrase:
    match step:
        case moves.Deal():
            return phrase("Each player gets one of the format’s secrets, at random.")
        case moves.Finish(side=str(side)):
            return phrase("The game is decided. The winning side: {side}.", side=side)
        case moves.Finish():
            first = [seat for seat, place in enumerate(step.places or ()) if place == 1]
            return phrase("The game is decided. In first place: {who}.", who=name_seats(first))
        case moves.Queue():
            return phrase("Queue {title}, and it opens by itself in its turn.", title=step.title)
        case moves.Open():
            return phrase("{title} is next.", title=step.title)
        case moves.Unqueue():
            return phrase(
                "{title} is not meant for the number of players who are still in.",
                title=console.queue[0].title,
            )
    return phrase("{title} was held for you.", title=console.queue[0].title)


def _dump(move: Value) -> str:
    return json.dumps(move.model_dump(mode="json", exclude_defaults=True) | {"type": move.type})  # type: ignore[attr-defined]
