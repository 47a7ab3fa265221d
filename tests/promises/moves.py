"""A viewer's own moves, chosen so that the rules reveal nothing in answer to them."""

from tests.dealing import DOUBLE_BLUFF


def phase_key(sight):
    return sight.table.phase.key if sight.table.phase else ""


def move_forms(sight):
    return [{"phase": phase_key(sight), **form} for form, _move in _moves(sight)]


def api_moves(sight):
    return [{"phase": phase_key(sight), "move": move} for _form, move in _moves(sight)]


def readiness(sight):
    return [{"phase": phase_key(sight), "ready": True}]


def _moves(sight):
    """Each as a form and as JSON."""
    if sight.seat is None or sight.view is None or sight.table.is_hosted:
        return [_claim("AS")]
    return (_double_bluff if sight.table.game == DOUBLE_BLUFF else _liars_clue)(sight.view)


def _double_bluff(view):
    moves = [_claim(card) for card in view.hand[:1] or ["AS"]]
    for seat in view.polls[:1]:
        vote = {"type": "vote", "seat": seat, "verdict": "lie"}
        moves.append(({"form": "ballot", f"vote-{seat}": "lie"}, vote))
    for seat in view.choose[:1]:
        give = {"type": "give", "seat": seat, "card": view.hand[0]}
        moves.append(({"form": "pay", "creditor": seat, "pay": view.hand[0]}, give))
    return moves


def _claim(card):
    claim = {"card": card, "kind": "lowest", "position": 1}
    return {"form": "claim", **claim}, {"type": "claim", **claim}


def _liars_clue(view):
    # An open question would be answered, so it goes to the asker, and is refused.
    seat = (view.seat + view.sealed) % 4
    # The revealed cards are a wrong guess, whatever is hidden.
    number, face = view.revealed
    return [
        (
            {"form": "ask", "seat": seat, "common": "QD"},
            {"type": "ask", "seat": seat, "question": {"any": ["QD"]}},
        ),
        (
            {"form": "guess", "number": number, "face": face},
            {"type": "guess", "cards": [number, face]},
        ),
    ]
