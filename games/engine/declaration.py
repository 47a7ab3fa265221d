"""What a ruleset says of itself, checked when it is loaded and not in the middle of a game."""

import re
from typing import Literal, get_origin

from games.engine.phrases import Phrase
from games.engine.ruleset import AnyRuleset, Ruleset

DECLARED = ("slug", "title", "summary", "seat_counts", "state_type", "move_types")


def check_declaration(ruleset: AnyRuleset) -> None:
    """Raises TypeError with what to mend."""
    if not isinstance(ruleset, Ruleset):
        raise TypeError("it is not a Ruleset")
    if lacking := [name for name in DECLARED if not hasattr(ruleset, name)]:
        raise TypeError(f"it lacks {', '.join(lacking)}")
    if all(_is_inherited(ruleset, name) for name in ("legal_moves", "random_move")):
        raise TypeError("it lacks legal_moves or random_move")
    if not re.fullmatch(r"[-\w]+", ruleset.slug, re.ASCII):
        raise TypeError("its slug may hold only letters, digits, hyphens and underscores")
    for name in ("seat_counts", "move_types"):
        if not isinstance(values := getattr(ruleset, name), tuple | list | range) or not values:
            raise TypeError(f"its {name} must be a tuple of at least one")
    texts = (ruleset.title, ruleset.summary, *ruleset.how_to_play)
    if not all(isinstance(text, Phrase) for text in texts):
        raise TypeError('its title, summary and each paragraph of how_to_play must be a _("...")')
    for move in ruleset.move_types:
        tag = move.model_fields.get("type")
        if tag is None or get_origin(tag.annotation) is not Literal:
            raise TypeError(f'its move {move.__name__} needs a field type: Literal["..."]')
    for level in ("weak_bot", "strong_bot"):
        if getattr(ruleset, level) not in ruleset.all_bots:
            raise TypeError(f"its {level} is none of its bots: {', '.join(ruleset.all_bots)}")


def _is_inherited(ruleset: AnyRuleset, method: str) -> bool:
    return getattr(type(ruleset), method) is getattr(Ruleset, method)
