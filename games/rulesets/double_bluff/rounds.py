"""Publishing a round's claims, and settling it when the polls lock."""

from collections import Counter

from games.engine.chance import Chance
from games.engine.ruleset import Step
from games.rulesets.double_bluff import news
from games.rulesets.double_bluff.calls import debt_for, judge
from games.rulesets.double_bluff.claims import Revealed
from games.rulesets.double_bluff.going_out import discard_hand, pay_debts
from games.rulesets.double_bluff.hands import without
from games.rulesets.double_bluff.outcome import winners
from games.rulesets.double_bluff.state import Player, Round, State

LAST_ROUND = 5
FEWEST_TO_STAY_IN = 2


def publish(state: State, chance: Chance) -> Step[State]:
    for seat in state.playing:
        player = state.players[seat]
        card = player.claim.card if player.claim else chance(f"absent {seat}").pick(player.hand)
        state = state.with_player(seat, shown=card)
    state = state.but(phase="bluff")
    events = tuple(map(news.published, state.published))
    if any(entry.claim for entry in state.published):
        return Step(state, events)
    settled = settle(state, chance)
    return Step(settled.state, (*events, news.nobody_claimed(), *settled.events))


def settle(state: State, chance: Chance) -> Step[State]:
    round = _reveal(state)
    state = _discard_published(state, round)
    over = round.number == LAST_ROUND or len(state.playing) <= 1
    earlier = len(state.transfers)
    for seat in round.out:
        # The last debts are settled as numbers only.
        if not over:
            state = pay_debts(state, seat, chance(f"going out {seat}"))
        state = discard_hand(state, seat)
    parted_with = (*state.payments, *state.transfers[earlier:])
    events = (*news.settled(round), *map(news.sent, parted_with))
    if over:
        best = winners(round)
        return Step(state.but(phase=None), (*events, news.game_over(best, round.counts[best[0]])))
    state = state.but(round=round.number + 1, phase="exchange")
    return Step(state, (*events, news.round_opened(state.round)))


def _reveal(state: State) -> Round:
    players = state.players
    claims = {
        entry.seat: Revealed(**dict(entry), true=players[entry.seat].claim_is_true)
        for entry in state.published
    }
    calls = tuple(
        judge(voter, other, players[voter].votes.get(other), true=bool(claims[other].true))
        for voter in state.playing
        for other in state.polls(voter)
    )
    debts = tuple(
        debt
        for call in calls
        if (debt := debt_for(call, active=players[call.voter].claim is not None))
    )
    owed, due = Counter(debt.debtor for debt in debts), Counter(debt.creditor for debt in debts)
    counts = tuple(
        player.count if player.out else len(player.hand) - 1 - owed[seat] + due[seat]
        for seat, player in enumerate(players)
    )
    return Round(
        number=state.round,
        claims=tuple(claims.values()),
        calls=calls,
        debts=debts,
        counts=counts,
        out=tuple(seat for seat in state.playing if counts[seat] < FEWEST_TO_STAY_IN),
        hands=tuple(player.hand for player in players),
    )


def _discard_published(state: State, round: Round) -> State:
    players = list(state.players)
    for entry in round.claims:
        players[entry.seat] = Player(
            hand=without(players[entry.seat].hand, [entry.card]),
            count=round.counts[entry.seat],
            out=entry.seat in round.out,
        )
    return state.but(
        players=tuple(players),
        discards=(*state.discards, *(entry.card for entry in round.claims)),
        rounds=(*state.rounds, round),
    )
