"""An answer, a wrong guess, and the hidden hand turning over."""

from games.engine.events import YOU_ARE_OUT
from games.engine.phrases import Phrase, listed, ngettext, phrase, shown, who
from games.rulesets.liars_clue.cards import SEATS, Hand
from games.rulesets.liars_clue.state import MAX_QUESTIONS, Answered
from games.rulesets.liars_clue.truth import find_side
from games.rulesets.liars_clue.view import View
from games.rulesets.liars_clue.wording import word_briefly
from games.tables.moments import Beat, Line, Mark, Moment
from games.tables.sight import VisibleEvent, VisibleTable

KINDS = ("answer", "wrong-guess", "out", YOU_ARE_OUT, "end")
HIDDEN_HAND = phrase("The hidden hand")


def describe_moment(sight: VisibleTable, event: VisibleEvent, index: int) -> Moment | None:
    view: View = sight.view
    seat = next(event.sentence.seats(), None)
    if event.kind == "answer" and index < len(view.questions):
        return _describe_answer(view.questions[index])
    if event.kind == YOU_ARE_OUT and view.wrong_guess:
        return _describe_own_guess(view, view.wrong_guess)
    if event.kind == "end" and view.hidden:
        return _describe_hidden_hand(view, view.hidden)
    # The viewer's own going out has a moment of its own.
    if seat is None or seat == view.seat:
        return None
    if event.kind == "wrong-guess":
        beat = Beat(event.sentence, seat, verdict=phrase("Wrong"), tone="bad")
        return Moment(phrase("A wrong guess"), [beat])
    if event.kind == "out":
        beat = Beat(event.sentence, seat, verdict=phrase("Out"), tone="bad")
        return Moment(phrase("Going out"), [beat])
    return None


def explain_ending(view: View) -> Phrase:
    assert view.hidden is not None
    hand = listed(map(shown, view.hidden))
    if _list_winners(view):
        asked = len(view.questions)
        return ngettext(
            "The hidden hand was {hand}, found after {count} question.",
            "The hidden hand was {hand}, found after {count} questions.",
            asked,
            hand=hand,
        )
    if len(view.out) == len(SEATS):
        return phrase(
            "Everyone is out, for a wrong guess or missed turns. The hidden hand was {hand}.",
            hand=hand,
        )
    return phrase(
        "All {most} questions were asked, and no guess was right. The hidden hand was {hand}.",
        most=MAX_QUESTIONS,
        hand=hand,
    )


def _describe_answer(entry: Answered) -> Moment:
    caption = phrase(
        "{asker} to {answerer}: “{question}”",
        asker=who(entry.asker),
        answerer=who(entry.seat),
        question=word_briefly(entry.question, find_side(entry.seat, seen_from=entry.asker)),
    )
    # No tone, since an answer may be a lie.
    beat = Beat(caption, entry.seat, verdict=phrase("Yes") if entry.answer else phrase("No"))
    return Moment(phrase("An answer"), [beat])


def _describe_own_guess(view: View, cards: Hand) -> Moment:
    beat = Beat(phrase("“Got it!”"), view.seat, cards, verdict=phrase("Wrong"), tone="bad")
    lines = [Line(phrase("The hidden hand is not {hand}.", hand=listed(map(shown, cards))))]
    if view.phase:
        lines.append(Line(phrase("Nobody is told which cards you named until the game ends.")))
    outcome = phrase("Your guess was wrong, so you are out.")
    return Moment(phrase("Your guess"), [beat], outcome, "bad", lines=lines)


def _describe_hidden_hand(view: View, hidden: Hand) -> Moment:
    title = HIDDEN_HAND
    if winners := _list_winners(view):
        marks = [Mark(winners, phrase("Got it!"), "good")]
        beat = Beat(title, cards=hidden, marks=marks, verdict=phrase("Right"), tone="good")
    else:
        beat = Beat(title, cards=hidden)
    return Moment(title, [beat])


def _list_winners(view: View) -> list[int]:
    return [guess.seat for guess in view.guesses or () if guess.right]
