"""What a table's page has for its audience: a spectator's controls, and how the crowd did."""

from dataclasses import dataclass, replace

from django.http import QueryDict
from django.template.loader import render_to_string

from accounts.models import Someone, User
from games.audience import predictions
from games.audience.models import Follow, Score
from games.audience.predictions import Outcome
from games.engine.phrases import phrase
from games.tables import spectators
from games.tables.models import IN_PLAY
from games.tables.moments import Beat, Line, Mark, Moment
from games.tables.play_along import Answers
from games.tables.sight import VisibleTable
from games.tables.web_half import Scene


@dataclass(frozen=True)
class Watching:
    """A spectator's own part of a table."""

    answers: Answers
    is_following: bool
    may_play_along: bool


def read_watching(user: Someone, sight: VisibleTable) -> Watching | None:
    if sight.spectator is None or not isinstance(user, User):
        return None
    return Watching(
        dict(sorted(predictions.read_own_answers(sight).items())),
        Follow.objects.filter(table=sight.table, user=user).exists(),
        sight.table.is_running and spectators.find_refusal(user, sight) is None,
    )


def add_controls(sight: VisibleTable, scene: Scene, watching: Watching, typed: QueryDict) -> Scene:
    along = predictions.find_play_along(sight)
    if along is None:
        return scene
    if watching.may_play_along:
        scene = along.add_controls(sight, scene, watching.answers, typed)
    # The game's own version of this part knows nothing of the spectator's answers.
    return replace(scene, versions={k: v for k, v in scene.versions.items() if k != "play"})


def render_outcomes(sight: VisibleTable, scene: Scene, watching: Watching | None) -> str:
    """For a spectator while the felt leaves room, and for everyone after the game."""
    table = sight.table
    if table.status in IN_PLAY and (watching is None or scene.is_on_felt):
        return ""
    if (along := predictions.find_play_along(sight)) is None:
        return ""
    own = watching.answers if watching else {}
    outcomes = predictions.list_outcomes(sight, along, along.list_reveals(sight), own)
    if not outcomes:
        return ""
    context = {"sight": sight, "outcomes": outcomes[::-1]}
    if own and sight.spectator and table.result:
        score = Score.objects.filter(table=table, user=sight.spectator.user_id).first()
        context["score"] = score
    return render_to_string("table/crowd.html", context)


def add_outcome(sight: VisibleTable, moment: Moment) -> Moment:
    """If the moment is a reveal at which anyone played along, it also tells how they did."""
    along = predictions.find_play_along(sight)
    reveals = along.list_reveals(sight) if along else []
    shown = [each for each in reveals if each.title == moment.title]
    if not (along and shown):
        return moment
    own = predictions.read_own_answers(sight)
    outcomes = predictions.list_outcomes(sight, along, shown, own)
    return _tell_outcome(moment, outcomes[0]) if outcomes else moment


def _tell_outcome(moment: Moment, outcome: Outcome) -> Moment:
    crowd = phrase(
        "The crowd got {right} of {answered} right.", right=outcome.right, answered=outcome.answered
    )
    if not outcome.own_answered:
        return replace(moment, lines=[*moment.lines, Line(crowd)])
    right, answered = outcome.own_right, outcome.own_answered
    own = phrase("You got {right} of {answered} right.", right=right, answered=answered)
    return replace(
        moment,
        beats=[_mark_own_answer(beat, outcome) for beat in moment.beats],
        outcome=own,
        tone="good" if 2 * right > answered else "bad" if 2 * right < answered else "",
        lines=[Line(crowd), *([Line(moment.outcome)] if moment.outcome else []), *moment.lines],
    )


def _mark_own_answer(beat: Beat, outcome: Outcome) -> Beat:
    marks = [
        Mark([seat], phrase("You: {call}", call=each.own), "good" if each.is_own_right else "bad")
        for each in outcome.tallies
        if each.own and (seat := each.solution.seat) is not None and seat == beat.seat
    ]
    return replace(beat, marks=[*beat.marks, *marks])
