"""The hosted game's web half."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.http import QueryDict

from games.engine.cards import DECK
from games.engine.events import EVERYONE, Event
from games.engine.phrases import Part, Phrase, phrase
from games.engine.values import Json
from games.rulesets.hosted.formats import Format
from games.rulesets.hosted.view import ClosedPoll, View
from games.rulesets.hosted.web import console, editor, moments, polls, tools
from games.rulesets.hosted.wording import name_answer, name_items, name_seats
from games.tables.history import past_phases
from games.tables.moments import Moment
from games.tables.sight import VisibleEvent, VisibleTable
from games.tables.web_half import Button, FormPage, Frame, Passage, Replay, Scene, SeatMark, WebHalf


@dataclass(frozen=True)
class Outcome:
    closed: ClosedPoll
    tally: list[polls.Line]
    answer: Part
    silent: Part
    publishing: dict[str, str]
    """For the host: by how much it would show, the move that shows it."""


@dataclass(frozen=True)
class Holding:
    seat: int
    is_out: bool
    secrets: Part
    items: Part
    counters: list[tuple[str, int]]
    teams: Part


class Pages(WebHalf):
    folder = "hosted"
    moment_kinds = moments.KINDS

    def scene(self, sight: VisibleTable, typed: QueryDict) -> Scene:
        view: View = sight.view
        format = Format.model_validate(sight.table.options)
        # A template calls these only if it is drawn.
        context: dict[str, Any] = {
            "format": format,
            "outcomes": lambda: _list_outcomes(view),
            "holdings": lambda: _list_holdings(view),
            "counters": [each for each in view.counters if each.public],
        }
        if view.console:
            return Scene(
                _mark_seats(view),
                context=context | console.build_context(sight, format, typed),
                button=console.choose_button(sight) if sight.table.phase else None,
                study_title=phrase("Tools"),
            )
        ballots = polls.list_ballots(view, typed)
        owed = [each for each in ballots if each.poll.is_owed]
        to_send = [each for each in (*owed, *ballots) if each.rows and not each.saves_itself]
        context |= {
            "ballots": ballots,
            "watched": [(each, polls.list_lines(each, each.tally)) for each in view.watched],
            "secrets": [format.find_secret(name) for name in view.secrets],
            "cards": [item for item in view.items if item in DECK],
            "items": [item for item in view.items if item not in DECK],
            "own_counters": _list_counters(view, view.seat),
            "teams": [(team.name, name_seats(team.seats)) for team in view.teams],
        }
        send = Button(phrase("Send my answer"), to_send[0].id) if to_send else None
        is_owed = bool(to_send) and to_send[0].poll.is_owed
        return Scene(
            _mark_seats(view),
            silence=polls.describe_silence(owed[0].poll, view.misses) if owed else None,
            context=context | {"main_form": to_send[0].id if is_owed else ""},
            button=send if is_owed else None,
            undone=phrase("You haven’t answered yet"),
            waiting=phrase("The host has the next move.") if view.title is None else None,
        )

    def moves(self, sight: VisibleTable, form: QueryDict) -> list[Json]:
        return [console.read_move(form) if sight.is_host else polls.read_answer(sight.view, form)]

    def tool(
        self, sight: VisibleTable, name: str, query: QueryDict, posted: QueryDict | None
    ) -> FormPage | None:
        return tools.open_tool(sight, name, query, posted)

    def edit_format(self, options: Json, posted: QueryDict | None) -> FormPage:
        return editor.edit_format(options, posted)

    def moment(self, sight: VisibleTable, event: VisibleEvent, index: int) -> Moment | None:
        return moments.describe_moment(sight, event)

    def ending(self, sight: VisibleTable) -> Phrase:
        return phrase("The host has declared the result.")

    def dealer(self, view: View) -> dict[str, Any]:
        return {
            "progress": [*console.list_progress(view)],
            "holdings": _list_holdings(view),
            "outcomes": _list_outcomes(view),
        }

    def replay(self, sight: VisibleTable) -> Replay:
        """What the host did while the table waited is told with the phase that followed."""
        frames: list[Frame] = []
        story: list[Passage] = []
        views: list[View] = []
        past = past_phases(sight)
        for each in past:
            story += map(_tell, each.events, each.times)
            if each.phase.hours is not None or each is past[-1]:
                title = phrase("The end") if each.phase.hours is None else each.phase.title
                frames.append(Frame(title, {"holdings": _list_holdings(each.view)}, story))
                views += [each.view_after] if views else [each.view, each.view_after]
                story = []
        if not all(view.counters for view in views):
            return Replay(frames, phrase("Counters"), [])
        charted = phrase("{counter}, phase by phase", counter=views[0].counters[0].name)
        by_phase = ([value or 0 for value in view.counters[0].values] for view in views)
        return Replay(frames, charted, [*zip(*by_phase, strict=True)])


def _mark_seats(view: View) -> list[SeatMark]:
    """The host sees each secret at its seat, and the seats of those who owe an answer are lit."""
    owing = {seat for poll in view.polls for seat in poll.owing or ()}
    counter = next((each for each in view.counters if each.public or view.holdings), None)
    marks = []
    for seat, shown in enumerate(view.shown):
        known = view.holdings[seat].secrets if view.holdings else shown
        marks.append(
            SeatMark(
                counter.values[seat] if counter else None,
                name_items(known) if known else "",
                is_out=seat in view.out,
                is_on_turn=seat in owing,
            )
        )
    return marks


def _list_outcomes(view: View) -> list[Outcome]:
    """The latest phase first."""
    unseen = {"host": ("counts", "answers"), "counts": ("answers",), "answers": ()}
    return [
        Outcome(
            each,
            polls.list_lines(each.poll, each.tally),
            "" if each.answer is None else name_answer(each.poll, each.answer),
            name_seats(each.silent) if each.silent else "",
            {
                reveal: console.make_publishing(each.phase, each.poll.key, reveal)
                for reveal in (unseen[each.shown] if view.console else ())
            },
        )
        for each in sorted(view.closed, key=lambda each: -each.phase)
    ]


def _list_holdings(view: View) -> list[Holding]:
    def join(names: Any) -> Part:
        return name_items(names) if names else ""

    return [
        Holding(
            seat,
            seat in view.out,
            join(each.secrets),
            join(each.items),
            _list_counters(view, seat),
            join([team.name for team in view.teams if seat in team.seats]),
        )
        for seat, each in enumerate(view.holdings or ())
    ]


def _list_counters(view: View, seat: int | None) -> list[tuple[str, int]]:
    return [] if seat is None else [(each.name, each.values[seat] or 0) for each in view.counters]


def _tell(event: Event, at: datetime) -> Passage:
    if event.kind == "out":
        seat = next(event.sentence.seats(), None)
        return Passage(at, event.sentence, seat, turning_point=phrase("Going out"))
    if event.audience == EVERYONE:
        return Passage(at, event.sentence)
    seats = [each for each in event.audience if isinstance(each, int)]
    hearers = name_seats(seats) if seats else phrase("the host")
    return Passage(at, phrase("In secret, to {all}: {told}", all=hearers, told=event.sentence))
