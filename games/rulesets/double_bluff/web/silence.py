"""What it would cost a player to do nothing more in this phase."""

from games.engine.phrases import Phrase, _, ngettext
from games.rulesets.double_bluff.view import View


def cost_of_silence(view: View) -> Phrase | None:
    if view.seat is None or view.seat in view.out:
        return None
    if view.phase == "claim" and view.claim is None:
        return _(
            "With no claim you are absent: a random card of yours is shown, you owe a card to "
            "everyone who claims, and nobody owes you one."
        )
    if unanswered := len(view.polls) - len(view.votes):
        if view.claim is None:
            return _(
                "You are absent, so each claim costs you a card. A right call lets you choose "
                "which; silence leaves it to chance."
            )
        return ngettext(
            "Silence costs you {count} random card.",
            "Silence costs you {count} random cards, one for each poll left.",
            unanswered,
        )
    if unpicked := min(len(view.choose), len(view.hand or ())) - len(view.picks):
        return ngettext(
            "If you do not choose, chance picks {count} card for you.",
            "If you do not choose, chance picks {count} cards for you.",
            unpicked,
        )
    return None
