"""What a player is told alone as a phase closes: what silence cost them, and that they are out."""

from collections.abc import Iterator

from games.engine.events import YOU_ARE_OUT, YOU_MISSED, Event, whisper
from games.engine.phrases import Phrase, listed, ngettext, phrase, shown, who
from games.rulesets.double_bluff import phases
from games.rulesets.double_bluff.state import State


def explain_setbacks(before: State, after: State) -> Iterator[Event]:
    explain = {"claim": _explain_claim, "bluff": _explain_calls, "exchange": _explain_picks}
    for seat in phases.list_todo(before):
        yield whisper(seat, YOU_MISSED, explain[str(before.phase)](before, after, seat))
    for seat in before.playing:
        if after.players[seat].out:
            sentence = phrase(
                "You are out: your count fell to {score} in round {number}, "
                "and it takes two to stay in.",
                score=after.players[seat].count,
                number=before.round,
            )
            yield whisper(seat, YOU_ARE_OUT, sentence)


def _explain_claim(before: State, after: State, seat: int) -> Phrase:
    # If nobody claimed, the round has been settled at once.
    published = after.published or after.rounds[-1].claims
    missed = phrase(
        "You made no claim in round {number}, so chance picked your {card} to show and discard.",
        number=before.round,
        card=shown(next(each.card for each in published if each.seat == seat)),
    )
    claimants = sum(each.claim is not None for each in published)
    if not claimants:
        return missed
    return ngettext(
        "{missed} Being absent costs you {count} more card, to the player who claimed.",
        "{missed} Being absent costs you {count} more cards, one to each player who claimed.",
        claimants,
        missed=missed,
    )


def _explain_calls(before: State, after: State, seat: int) -> Phrase:
    player = before.players[seat]
    unanswered = [who(other) for other in before.polls(seat) if other not in player.votes]
    missed = phrase(
        "You made no call on {players} in round {number}.",
        players=listed(unanswered, "or"),
        number=before.round,
    )
    if player.claim is None:
        return ngettext(
            "{missed} You owed {count} card anyway for being absent, and cannot choose it.",
            "{missed} You owed {count} cards anyway for being absent, and cannot choose them.",
            len(unanswered),
            missed=missed,
        )
    if after.phase is None:
        return phrase(
            "{missed} That took {lost} off your count.", missed=missed, lost=len(unanswered)
        )
    return ngettext(
        "{missed} That costs you {count} card, which chance picks.",
        "{missed} That costs you {count} cards, which chance picks.",
        len(unanswered),
        missed=missed,
    )


def _explain_picks(before: State, after: State, seat: int) -> Phrase:
    unpicked = [other for other in before.choose(seat) if other not in before.players[seat].picks]
    paid = {
        each.creditor: each.card
        for each in after.transfers[len(before.transfers) :]
        if each.giver == seat
    }
    return phrase(
        "You left the exchange of round {number} unfinished, so chance picked {cards}.",
        number=before.round,
        cards=listed(
            phrase("your {card} for {player}", card=shown(paid[other]), player=who(other))
            for other in unpicked
        ),
    )
