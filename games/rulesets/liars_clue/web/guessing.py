"""The "Got it!" form."""

from django.http import QueryDict

from games.engine.phrases import _
from games.engine.ruleset import IllegalMove
from games.rulesets.liars_clue.cards import FACES, NUMBERS


def cards_in(form: QueryDict) -> list[str] | None:
    """None withdraws a sealed guess."""
    if "withdraw" in form:
        return None
    number, face = form.get("number", ""), form.get("face", "")
    if number not in NUMBERS or face not in FACES:
        raise IllegalMove(_("Choose one number card and one face card."))
    return [number, face]
