"""The confessional: one poll on each other player's claim."""

from dataclasses import dataclass

from django.http import QueryDict

from games.engine.values import Json
from games.rulesets.double_bluff.claims import Published, Revealed
from games.rulesets.double_bluff.view import View

FIELD = "vote-"


@dataclass(frozen=True)
class Poll:
    claim: Published
    count: int
    past: list[tuple[int, Revealed]]
    """The same player's earlier claims, by round."""
    saved: str
    shown: str
    """What the buttons show: the saved vote, unless a refused ballot said otherwise."""


def polls(view: View, typed: QueryDict) -> list[Poll]:
    changed = _changed_in(typed)
    return [
        Poll(
            claim,
            view.counts[claim.seat],
            [
                (round.number, earlier)
                for round in view.rounds
                for earlier in round.claims
                if earlier.seat == claim.seat
            ],
            saved := view.votes.get(claim.seat, ""),
            changed.get(f"{FIELD}{claim.seat}", saved),
        )
        for claim in view.published
        if claim.seat in view.polls
    ]


def votes_in(form: QueryDict) -> list[Json]:
    return [
        {"type": "vote", "seat": int(name.removeprefix(FIELD)), "verdict": verdict or None}
        for name, verdict in _changed_in(form).items()
    ]


def _changed_in(form: QueryDict) -> dict[str, str]:
    """A poll that the player left as the page showed it keeps what another device has saved."""
    sent = {name: form.get(name, "") for name in form if name.startswith(FIELD)}
    return {name: verdict for name, verdict in sent.items() if verdict != form.get(f"was-{name}")}
