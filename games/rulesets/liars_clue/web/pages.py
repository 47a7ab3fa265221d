"""Liar's Clue as the site's pages see it."""

from django.http import QueryDict

from games.engine.phrases import Phrase, _, ngettext, shown, who
from games.engine.values import Json
from games.rulesets.liars_clue.cards import FACES, NUMBERS
from games.rulesets.liars_clue.coach import Review
from games.rulesets.liars_clue.moves import Ask
from games.rulesets.liars_clue.state import MISSES_TO_BE_OUT
from games.rulesets.liars_clue.truth import Side, side_of
from games.rulesets.liars_clue.view import View
from games.rulesets.liars_clue.web import builder, chart, coaching, guessing, replay, truth_tables
from games.rulesets.liars_clue.wording import wording
from games.tables import notes
from games.tables.sight import Sight
from games.tables.web_half import Preview, Replay, Scene, SeatMark, Track, WebHalf

SIDES = {Side.LEFT: _("left"), Side.OPPOSITE: _("opposite"), Side.RIGHT: _("right")}


class Pages(WebHalf):
    folder = "liars_clue"

    def scene(self, sight: Sight, typed: QueryDict) -> Scene:
        view: View = sight.view
        context = {
            "numbers": NUMBERS,
            "faces": FACES,
            "is_playing": view.seat is not None and view.seat not in view.out and view.phase,
            "opponents": [] if view.seat is None else _opponents(view.seat),
            "builder": builder.form_for(typed),
            "pending": view.pending_question and _read_back(view.pending_question),
            "chart": None if view.seat is None else chart.halves(view, notes.read(sight)),
            "truth": truth_tables.both(view.seat),
        }
        marks = [_mark(view, seat) for seat in range(sight.table.seats)]
        return Scene(marks, _tracks(view), _cost_of_silence(view), context)

    def moves(self, sight: Sight, form: QueryDict) -> list[Json]:
        if form["form"] == "guess":
            return [{"type": "guess", "cards": guessing.cards_in(form)}]
        return [builder.ask_in(form).as_json()]

    def preview(self, sight: Sight, form: QueryDict) -> Preview | None:
        if form["form"] != "guess":
            return Preview(_read_back(builder.ask_in(form)))
        if cards := guessing.cards_in(form):
            number, face = map(shown, cards)
            return Preview(_("The hidden hand is {number} and {face}.", number=number, face=face))
        return None

    def confirmation(self, sight: Sight, form: QueryDict) -> Phrase | None:
        return _("Your guess is withdrawn.") if "withdraw" in form else None

    def notes(self, sight: Sight, form: QueryDict) -> Json:
        return chart.marked(notes.read(sight), form.get("square", ""))

    def rules(self) -> dict[str, object]:
        return {"numbers": NUMBERS, "faces": FACES, "truth": truth_tables.both(None)}

    def dealer(self, view: View) -> dict[str, object]:
        assert view.pending is not None
        ask, guesses = view.pending.question, view.pending.guesses
        return {
            "question": ask and _read_back(ask),
            "sealed_guesses": [(seat, cards) for seat, cards in enumerate(guesses) if cards],
        }

    def coaching(self, sight: Sight, review: Review, query: QueryDict) -> dict[str, object]:
        return coaching.context(sight.view, review, query)

    def replay(self, sight: Sight) -> Replay:
        return replay.of(sight.view)


def _read_back(ask: Ask) -> Phrase:
    return _("To {player}: “{question}”", player=who(ask.seat), question=wording(ask.question))


def _opponents(seat: int) -> list[tuple[int, Phrase]]:
    return [((seat + side) % 4, name) for side, name in SIDES.items()]


def _mark(view: View, seat: int) -> SeatMark:
    is_opponent = view.seat is not None and view.seat != seat
    side = SIDES[side_of(seat, seen_from=view.seat or 0)] if is_opponent else ""
    return SeatMark(note=side, is_out=seat in view.out, is_on_turn=seat == view.turn)


def _tracks(view: View) -> list[Track]:
    if view.turn is None:
        return []
    playing = [seat for seat in range(4) if seat not in view.out]
    return [Track(_("Turn"), [who(seat) for seat in playing], playing.index(view.turn))]


def _cost_of_silence(view: View) -> Phrase | None:
    if view.phase == "guess":
        return _("This is your last chance. If nobody guesses right now, nobody wins.")
    left = MISSES_TO_BE_OUT - (view.missed_in_a_row or 0) - 1
    if not left:
        return _("If you miss this turn too, you are out.")
    return ngettext(
        "If you stay silent, your turn passes. Miss {count} more after it, and you are out.",
        "If you stay silent, your turn passes. Miss {count} more after it, and you are out.",
        left,
    )
