"""Closing the exchange: every debt is paid, and all the cards change hands."""

from collections.abc import Iterator

from games.engine.chance import Chance
from games.engine.events import Event
from games.engine.ruleset import Step
from games.rulesets.double_bluff.events import (
    whisper_claim_flipped,
    whisper_claim_voided,
    whisper_received,
    whisper_sent,
)
from games.rulesets.double_bluff.hands import without
from games.rulesets.double_bluff.state import Player, State, Transfer


def close_exchange(state: State, chance: Chance) -> Step[State]:
    paid = _pay_debts(state, chance)
    moved = sorted((*state.payments, *paid), key=lambda transfer: transfer.giver)
    players = tuple(
        _update_player(player, seat, moved) for seat, player in enumerate(state.players)
    )
    discarded = (transfer.card for transfer in moved if transfer.receiver is None)
    events = (
        *(
            whisper_sent(each, picked=each.creditor in state.players[each.giver].picks)
            for each in paid
        ),
        *(whisper_received(each.receiver, each) for each in moved if each.receiver is not None),
        *_report_changed_claims(state.players, players),
    )
    after = state.but(
        phase="claim",
        players=players,
        discards=(*state.discards, *discarded),
        payments=(),
        transfers=(*state.transfers, *moved),
    )
    return Step(after, events)


def _pay_debts(state: State, chance: Chance) -> list[Transfer]:
    """Keeps the debts' order, so that a receiver cannot tell a picked card from a random one."""
    debts = [(debt.debtor, debt.creditor) for debt in state.debts if debt.debtor in state.playing]
    cards = {
        (seat, creditor): card
        for seat in state.playing
        for creditor, card in state.players[seat].picks.items()
    }
    streams = {seat: chance(f"pay {seat}") for seat in state.playing}
    held = {seat: list(state.players[seat].unpicked) for seat in state.playing}
    arriving = [(payment.creditor, payment.card) for payment in state.payments]
    arriving += [(creditor, cards[seat, creditor]) for seat, creditor in sorted(cards)]
    # The loop ends even if debts form a ring: each is due more than they have left to pay, so
    # some card is always held by a debtor or on its way to one.
    while len(cards) < len(debts):
        for seat, stream in streams.items():
            unpaid = [debt for debt in debts if debt[0] == seat and debt not in cards]
            for debt in stream.shuffled(unpaid)[: len(held[seat])]:
                cards[debt] = held[seat].pop(stream.below(len(held[seat])))
                arriving.append((debt[1], cards[debt]))
        for seat, pile in held.items():
            pile += [card for creditor, card in arriving if creditor == seat]
        arriving = []
    return [
        Transfer(
            round=state.round,
            card=cards[debtor, creditor],
            giver=debtor,
            creditor=creditor,
            receiver=None if state.players[creditor].out else creditor,
        )
        for debtor, creditor in debts
    ]


def _update_player(player: Player, seat: int, moved: list[Transfer]) -> Player:
    received = [transfer.card for transfer in moved if transfer.receiver == seat]
    sent = [transfer.card for transfer in moved if transfer.giver == seat]
    hand = without([*player.hand, *received], sent)
    claim = player.claim if player.claim and player.claim.card in hand else None
    return player.but(hand=hand, claim=claim, picks={})


def _report_changed_claims(
    before: tuple[Player, ...], after: tuple[Player, ...]
) -> Iterator[Event]:
    for seat, (was, now) in enumerate(zip(before, after, strict=True)):
        if was.claim and not now.claim:
            yield whisper_claim_voided(seat, was.claim)
        elif was.claim_is_true != now.claim_is_true:
            yield whisper_claim_flipped(seat, true=bool(now.claim_is_true))
