"""Liar's Clue as the site's pages see it."""

from django.http import QueryDict
from django.utils.translation import get_language

from games.engine.phrases import Phrase, listed, ngettext, phrase, shown, who
from games.engine.values import Json
from games.rulesets.liars_clue.ai.coach import Review
from games.rulesets.liars_clue.cards import FACES, NUMBERS
from games.rulesets.liars_clue.moves import Ask
from games.rulesets.liars_clue.state import MISSES_TO_BE_OUT
from games.rulesets.liars_clue.truth import find_side
from games.rulesets.liars_clue.view import View
from games.rulesets.liars_clue.web import chart, coach, felt, forms, moments, play_along, replay
from games.rulesets.liars_clue.wording import word_question
from games.tables import notes
from games.tables.moments import Moment
from games.tables.sight import VisibleEvent, VisibleTable
from games.tables.web_half import Button, Preview, Replay, Scene, WebHalf

ASK = Button(phrase("Ask"), form="ask", id="send-question")
GOT_IT = phrase("Got it!")


class Pages(WebHalf):
    folder = "liars_clue"
    moment_kinds = moments.KINDS
    play_along = play_along.Guess()

    def scene(self, sight: VisibleTable, typed: QueryDict) -> Scene:
        view: View = sight.view
        can_guess = sight.is_still_in and sight.table.is_running
        is_asking = can_guess and view.turn == view.seat
        owes_question = is_asking and not (view.pending_question or view.pending_guess)
        # A new id closes the form once its guess is sealed.
        guessing = "-".join(["guessing", *(view.pending_guess or ())])
        answers = felt.list_latest_answers(view) if view.phase else []
        language = get_language()
        voice = repr((language, [(each.seat, each.name) for each in sight.sitters]))
        context = {
            "numbers": NUMBERS,
            "faces": FACES,
            # Keys for cached fragments: those that all tables share, all viewers, and one's own.
            "language": language,
            "voice": voice,
            "viewer": f"{voice} {sight.table.pk} {view.seat} {view.hand} {view.revealed} {typed}",
            "can_guess": can_guess,
            "guessing": guessing,
            "is_asking": is_asking,
            "owes_question": owes_question,
            "builder": is_asking and forms.build_question_form(typed),
            "pending": view.pending_question and _read_back(view.pending_question, view.seat),
            "explanation": felt.explain_answering(view),
            "answers": answers,
            "answers_key": " ".join(map(str, answers)),
            "chart": lambda: chart.build_halves(view, notes.read_notes(sight)),
            "truth": lambda: chart.build_truth_tables(view.seat),
        }
        button, phase_key = None, sight.table.phase and sight.table.phase.key
        if owes_question:
            button = ASK
        elif can_guess and (sight.todo or not sight.can_be_ready):
            button = Button(GOT_IT, opens=guessing, id="open-guess")
        return Scene(
            felt.build_marks(view, is_asking=is_asking),
            silence=_describe_silence(view),
            context=context,
            button=button,
            armed_button=_build_guess_button(view) if can_guess else None,
            undone=phrase("You haven’t asked yet")
            if view.turn is not None
            else phrase("You haven’t guessed yet"),
            waiting=_describe_wait(view),
            seat_template="liars_clue/seat.html",
            study_title=phrase("Chart"),
            versions={
                "play": (phase_key, len(sight.event_kinds), view.pending_question, guessing),
                "study": sight.mine and sight.mine.notes,
                "confessional": None,
            },
        )

    def moves(self, sight: VisibleTable, form: QueryDict) -> list[Json]:
        if form["form"] == "guess":
            return [{"type": "guess", "cards": forms.read_guess(form)}]
        return [forms.read_ask(form, sight.seat or 0).as_json()]

    def preview(self, sight: VisibleTable, form: QueryDict) -> Preview | None:
        if form["form"] != "guess":
            return Preview(_read_back(forms.read_ask(form, sight.seat or 0), sight.seat))
        cards = forms.read_guess(form)
        return _read_back_guess(sight.view, cards) if cards else None

    def confirmation(self, sight: VisibleTable, form: QueryDict) -> Phrase | None:
        return phrase("Your guess is withdrawn.") if "withdraw" in form else None

    def notes(self, sight: VisibleTable, form: QueryDict) -> Json:
        return chart.mark_square(notes.read_notes(sight), form.get("square", ""))

    def moment(self, sight: VisibleTable, event: VisibleEvent, index: int) -> Moment | None:
        return moments.describe_moment(sight, event, index)

    def ending(self, sight: VisibleTable) -> Phrase:
        return moments.explain_ending(sight.view)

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
        return replay.build_replay(sight)


def _read_back(ask: Ask, asker: int | None) -> Phrase:
    words = word_question(ask.question, find_side(ask.seat, seen_from=asker or 0))
    return phrase("To {player}: “{question}”", player=who(ask.seat), question=words)


def _build_guess_button(view: View) -> Button:
    if view.sealed:
        question = phrase("It is judged when this phase closes. If it is wrong, you are out.")
    else:
        question = phrase("If it is wrong, you are out.")
    return Button(phrase("Make this guess"), form="guess", id="send-guess", question=question)


def _read_back_guess(view: View, cards: list[str]) -> Preview:
    number, face = map(shown, cards)
    sentence = phrase("The hidden hand is {number} and {face}.", number=number, face=face)
    seen = [shown(card) for card in cards if card in (*view.revealed, *(view.hand or ()))]
    if not seen:
        return Preview(sentence)
    warning = phrase("You can see {cards}, so this guess is wrong.", cards=listed(seen))
    return Preview(sentence, warning, "false")


def _describe_wait(view: View) -> Phrase | None:
    if view.turn is None or view.turn == view.seat:
        return None
    return phrase("It is {player}’s turn to ask.", player=who(view.turn))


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
