"""What the table is told, and what each player is told alone."""

from collections.abc import Iterator, Sequence

from games.engine.events import Event, announce, whisper
from games.engine.phrases import listed, ngettext, phrase, shown, who
from games.rulesets.double_bluff.claims import Published
from games.rulesets.double_bluff.hands import Cards
from games.rulesets.double_bluff.moves import Claim
from games.rulesets.double_bluff.state import Round, Transfer


def announce_round(number: int) -> Event:
    return announce("round", phrase("Round {number} begins.", number=number))


def announce_deal(seat: int, hand: Cards) -> Event:
    return whisper(seat, "dealt", phrase("You are dealt {cards}.", cards=listed(map(shown, hand))))


def announce_claim(entry: Published) -> Event:
    player, words = who(entry.seat), entry.sentence
    if entry.claim:
        return announce("claim", phrase("{player} claims: “{words}”", player=player, words=words))
    said = phrase(
        "{player} made no claim, so a card is shown: “{words}”", player=player, words=words
    )
    return announce("absent", said)


def announce_no_claims() -> Event:
    return announce("no-claims", phrase("Nobody made a claim, so there is nothing to call."))


def announce_settlement(round: Round) -> Iterator[Event]:
    if honest := [who(claim.seat) for claim in round.claims if claim.true]:
        said = ngettext(
            "{players} told the truth.",
            "{players} told the truth.",
            len(honest),
            players=listed(honest),
        )
        yield announce("truths", said)
    if liars := [who(claim.seat) for claim in round.claims if claim.true is False]:
        said = ngettext("{players} lied.", "{players} lied.", len(liars), players=listed(liars))
        yield announce("lies", said)
    for seat in round.out:
        score = round.counts[seat]
        said = phrase("{player} is out, with a count of {score}.", player=who(seat), score=score)
        yield announce("out", said)


def whisper_sent(transfer: Transfer, *, picked: bool = False) -> Event:
    """`picked` is whether the giver chose the card."""
    card = shown(transfer.card)
    if transfer.creditor is None:
        return whisper(transfer.giver, "discarded", phrase("You discard the {card}.", card=card))
    player = who(transfer.creditor)
    if transfer.receiver is None:
        kind = "discarded"
        said = phrase(
            "You discard the {card}, owed to {player}, who is out.", card=card, player=player
        )
    else:
        kind, said = "sent", phrase("You send the {card} to {player}.", card=card, player=player)
    if not picked:
        said = phrase("{payment} Chance picked it.", payment=said)
    return whisper(transfer.giver, kind, said)


def whisper_received(seat: int, transfer: Transfer) -> Event:
    card, player = shown(transfer.card), who(transfer.giver)
    said = phrase("You receive the {card} from {player}.", card=card, player=player)
    return whisper(seat, "received", said)


def whisper_claim_voided(seat: int, claim: Claim) -> Event:
    said = phrase(
        "You no longer hold the {card}, so your claim is void. Make a new one.",
        card=shown(claim.card),
    )
    return whisper(seat, "claim-voided", said)


def whisper_claim_flipped(seat: int, *, true: bool) -> Event:
    said = (
        phrase("The exchange has made your claim true. You can keep it or replace it.")
        if true
        else phrase("The exchange has made your claim a lie. You can keep it or replace it.")
    )
    return whisper(seat, "claim-flipped", said)


def announce_end(winners: Sequence[int], score: int) -> Event:
    said = ngettext(
        "The game is over. {players} wins, with a count of {score}.",
        "The game is over. {players} share the win, with a count of {score}.",
        len(winners),
        players=listed(map(who, winners)),
        score=score,
    )
    return announce("end", said)
