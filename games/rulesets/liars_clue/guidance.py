"""A line for a newcomer. It teaches how to think, and deduces nothing."""

from games.engine.phrases import Phrase, _, shown
from games.rulesets.liars_clue.view import View


def guidance(view: View) -> Phrase | None:
    if view.seat is None or view.hand is None:
        return None
    if view.phase is None:
        return _("The game is over. The coach shows what each answer could have told you.")
    if view.seat in view.out:
        return _("You are out, but the others can still question you. See who gets there first.")
    if view.phase == "guess":
        return _("No questions are left. Name your likeliest hand now: you have nothing to lose.")
    if view.turn == view.seat and not (view.pending_question or view.pending_guess):
        return _on_asking(view, view.hand[1])
    if view.sealed:
        return _("Guess if you know the hidden hand. Then press Ready, to hear the answer.")
    return _("Every answer is a clue for you too. You can say “Got it!” at any time.")


def _on_asking(view: View, own_card: str) -> Phrase:
    asked = sum(entry.asker == view.seat for entry in view.questions)
    if asked == 0:
        return _(
            "The two cards that nobody holds are hidden. Ask someone for the {card}, which you "
            "hold: a yes shows that they lie to you, and that narrows their number card to three.",
            card=shown(own_card),
        )
    if asked == 1:
        return _(
            "Whoever lies to you once always does, so turn their answers round. "
            "Mark what you learn on your chart, and ask again."
        )
    if asked == 2:
        return _("Ask what could as well be yes as no: a suit or a range tells more than one card.")
    return _(
        "A card that no opponent can hold is hidden. Ask again, or say “Got it!” if you know "
        "both. A wrong guess puts you out."
    )
