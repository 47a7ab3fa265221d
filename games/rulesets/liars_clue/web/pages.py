"""Liar's Clue as the site's pages see it."""

from django.http import QueryDict

from games.engine.phrases import Phrase, ngettext, phrase, shown, who
from games.engine.values import Json
from games.rulesets.liars_clue.ai.coach import Review
from games.rulesets.liars_clue.cards import FACES, NUMBERS
from games.rulesets.liars_clue.moves import Ask
from games.rulesets.liars_clue.state import MISSES_TO_BE_OUT
from games.rulesets.liars_clue.truth import Side, find_side
from games.rulesets.liars_clue.view import View
from games.rulesets.liars_clue.web import chart, coach, forms, replay
from games.rulesets.liars_clue.wording import word_question
from games.tables import notes
from games.tables.sight import VisibleTable
from games.tables.web_half import Preview, Replay, Scene, SeatMark, Track, WebHalf

SIDES = {Side.LEFT: phrase("left"), Side.OPPOSITE: phrase("opposite"), Side.RIGHT: phrase("right")}


class Pages(WebHalf):
    folder = "liars_clue"

    def scene(self, sight: VisibleTable, typed: QueryDict) -> Scene:
        view: View = sight.view
        halves = None if view.seat is None else chart.build_halves(view, notes.read_notes(sight))
        context = {
            "numbers": NUMBERS,
            "faces": FACES,
            "is_playing": view.seat is not None and view.seat not in view.out and view.phase,
            "opponents": [] if view.seat is None else _list_opponents(view.seat),
            "builder": forms.build_question_form(typed),
            "pending": view.pending_question and _read_back(view.pending_question, view.seat),
            "chart": halves,
            "truth": chart.build_truth_tables(view.seat),
        }
        marks = [_build_mark(view, seat) for seat in range(sight.table.seats)]
        return Scene(marks, _build_tracks(view), _describe_silence(view), context)

    def moves(self, sight: VisibleTable, form: QueryDict) -> list[Json]:
        if form["form"] == "guess":
            return [{"type": "guess", "cards": forms.read_guess(form)}]
        return [forms.read_ask(form).as_json()]

    def preview(self, sight: VisibleTable, form: QueryDict) -> Preview | None:
        if form["form"] != "guess":
            return Preview(_read_back(forms.read_ask(form), sight.seat))
        if cards := forms.read_guess(form):
            number, face = map(shown, cards)
            return Preview(
                phrase("The hidden hand is {number} and {face}.", number=number, face=face)
            )
        return None

    def confirmation(self, sight: VisibleTable, form: QueryDict) -> Phrase | None:
        return phrase("Your guess is withdrawn.") if "withdraw" in form else None

    def notes(self, sight: VisibleTable, form: QueryDict) -> Json:
        return chart.mark_square(notes.read_notes(sight), form.get("square", ""))

    def rules(self) -> dict[str, object]:
        return {"numbers": NUMBERS, "faces": FACES, "truth": chart.build_truth_tables(None)}

    def dealer(self, view: View) -> dict[str, object]:
        assert view.pending is not None
        ask, guesses = view.pending.question, view.pending.guesses
        return {
            "question": ask and _read_back(ask, view.turn),
            "sealed_guesses": [(seat, cards) for seat, cards in enumerate(guesses) if cards],
        }

    def coaching(self, sight: VisibleTable, review: Review, query: QueryDict) -> dict[str, object]:
        return coach.build_context(sight.view, review, query)

    def replay(self, sight: VisibleTable) -> Replay:
        return replay.build_replay(sight.view)


def _read_back(ask: Ask, asker: int | None) -> Phrase:
    words = word_question(ask.question, find_side(ask.seat, seen_from=asker or 0))
    return phrase("To {player}: “{question}”", player=who(ask.seat), question=words)


def _list_opponents(seat: int) -> list[tuple[int, Phrase]]:
    return [((seat + side) % 4, name) for side, name in SIDES.items()]


def _build_mark(view: View, seat: int) -> SeatMark:
    is_opponent = view.seat is not None and view.seat != seat
    side = SIDES[find_side(seat, seen_from=view.seat or 0)] if is_opponent else ""
    return SeatMark(note=side, is_out=seat in view.out, is_on_turn=seat == view.turn)


def _build_tracks(view: View) -> list[Track]:
    if view.turn is None:
        return []
    playing = [seat for seat in range(4) if seat not in view.out]
    return [Track(phrase("Turn"), [who(seat) for seat in playing], playing.index(view.turn))]


def _describe_silence(view: View) -> Phrase | None:
    if view.phase == "guess":
        return phrase("This is your last chance. If nobody guesses right now, nobody wins.")
    left = MISSES_TO_BE_OUT - (view.missed_in_a_row or 0) - 1
    if not left:
        return phrase("If you miss this turn too, you are out.")
    return ngettext(
        "If you stay silent, your turn passes. Miss {count} more after it, and you are out.",
        "If you stay silent, your turn passes. Miss {count} more after it, and you are out.",
        left,
    )
