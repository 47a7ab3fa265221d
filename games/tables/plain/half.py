"""The web half of a game that names none. A game that wants only a few pages subclasses it."""

from typing import Any

from django.http import QueryDict
from django.template.loader import select_template

from games.engine.events import EVERYONE
from games.engine.phrases import phrase
from games.engine.ruleset import IllegalMove
from games.engine.values import Json, Meaning
from games.tables.history import past_phases
from games.tables.plain.facts import Fact, Shape, list_facts
from games.tables.plain.forms import build_forms, build_notes_form, build_offered_forms
from games.tables.sight import VisibleTable
from games.tables.web_half import Button, Frame, Passage, Replay, Scene, SeatMark, WebHalf


class PlainHalf(WebHalf):
    def scene(self, sight: VisibleTable, typed: QueryDict) -> Scene:
        phase, score = sight.table.phase, find_score(sight.view)
        counts = dict(enumerate(score.value)) if score else {}
        turns = [
            fact.value
            for fact in list_facts(sight.view)
            if fact.name == "turn" and fact.means(Meaning.SEAT)
        ]
        return Scene(
            [
                SeatMark(
                    counts.get(seat),
                    is_out=phase is not None and seat not in phase.playing,
                    is_on_turn=phase is not None and seat in turns,
                )
                for seat in range(sight.table.seats)
            ],
            button=self._find_button(sight),
        )

    def _find_button(self, sight: VisibleTable) -> Button | None:
        """The plain form's, if the viewer must move and can do so in only one way."""
        play = select_template(self.templates("play"))
        if not sight.todo or play.origin.template_name != "plain/play.html":
            return None
        forms = [*build_offered_forms(sight, QueryDict())]
        if len(forms) != 1:
            return None
        return Button(phrase("{move}", move=forms[0].title), forms[0].id, id=f"{forms[0].id}-send")

    def moves(self, sight: VisibleTable, form: QueryDict) -> list[Json]:
        names = [player.name for player in sight.players]
        for each in build_forms(sight.table.ruleset, names, form):
            if each.is_bound:
                return [each.read_move()]
        raise IllegalMove(phrase("That form was malformed. Reload the page, and try again."))

    def notes(self, sight: VisibleTable, form: QueryDict) -> Json:
        notes_form = build_notes_form(sight, form)
        if notes_form is None or not notes_form.is_bound:
            return super().notes(sight, form)
        return notes_form.read_move()

    def replay(self, sight: VisibleTable) -> Replay:
        past = past_phases(sight)
        frames = [
            Frame(
                each.phase.title,
                {
                    "view": each.view,
                    "events": [event for event in each.events if event.audience == EVERYONE],
                },
                [
                    Passage(at, event.sentence)
                    for event, at in zip(each.events, each.times, strict=True)
                    if event.audience == EVERYONE
                ],
            )
            for each in past
        ]
        views = [*(each.view for each in past[:1]), *(each.view_after for each in past)]
        scores = [score for view in views if (score := find_score(view))]
        if not frames:
            frames = [Frame(phrase("The deal"), {})]
        if not scores or [score.name for score in scores] != [scores[0].name] * len(views):
            return Replay(frames, phrase("Counts"), [])
        charted = phrase("{title}, phase by phase", title=scores[0].title)
        return Replay(frames, charted, [*zip(*(score.value for score in scores), strict=False)])


def find_score(view: Any) -> Fact | None:
    """The view's first `BySeat[int]`."""
    by_seat = (fact for fact in list_facts(view) if fact.means(Meaning.BY_SEAT))
    return next((fact for fact in by_seat if fact.shape.get_part(0) == Shape(int)), None)
