"""The reveal, played out claim by claim, and what it did to the viewer's count."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from games.engine.phrases import Part, Phrase, listed, ngettext, phrase, who
from games.rulesets.double_bluff.calls import Call
from games.rulesets.double_bluff.claims import Revealed
from games.rulesets.double_bluff.outcome import find_winners
from games.rulesets.double_bluff.rounds import LAST_ROUND
from games.rulesets.double_bluff.state import Round
from games.rulesets.double_bluff.view import View
from games.tables.moments import Beat, Line, Mark, Moment, Pass, Tone
from games.tables.sight import VisibleEvent, VisibleTable

KINDS = ("round", "end")
CALLS = {"truth": phrase("Truth"), "lie": phrase("Lie"), None: phrase("No call")}
MAX_NAMES = 3


def describe_moment(sight: VisibleTable, event: VisibleEvent, index: int) -> Moment | None:
    """A reveal is followed at once by the next round or by the end."""
    view: View = sight.view
    number = {"round": index, "end": len(view.rounds) if view.phase is None else 0}.get(event.kind)
    if not number or number > len(view.rounds):
        return None
    was_there = sight.mine is not None and sight.mine.joined_at <= event.at
    return describe_reveal(view.rounds[number - 1], view.seat if was_there else None)


def describe_reveal(round: Round, seat: int | None) -> Moment:
    before = _count_before(round)
    own = next((claim for claim in round.claims if claim.seat == seat), None)
    outcome, figure, lines = _sum_up_table(round), None, []
    change = 0
    if own:
        change = round.counts[own.seat] - before[own.seat]
        outcome, lines = _sum_up_own(round, own), [*_explain_count(round, own)]
        figure = ngettext(
            "{before} → {count} card",
            "{before} → {count} cards",
            round.counts[own.seat],
            before=before[own.seat],
        )
    if round.out:
        said = ngettext(
            "{players} is out.", "{players} are out.", len(round.out), players=_name(round.out)
        )
        lines.append(Line(said))
    return Moment(
        name_reveal(round.number),
        [*_list_beats(round, before, seat)],
        outcome,
        # Everyone discards a card, so to lose just that one is neither good nor bad.
        "good" if own and change >= 0 else "bad" if change < -1 else "",
        figure or "",
        lines,
        before,
        f"reveal-{round.number}",
        phrase("All calls"),
    )


def name_reveal(number: int) -> Phrase:
    return phrase("The reveal of round {number}", number=number)


def explain_ending(view: View) -> Phrase:
    last = view.rounds[-1]
    count = last.counts[find_winners(last)[0]]
    if last.number == LAST_ROUND:
        return phrase("The highest count after the last round was {count}.", count=count)
    if len(last.out) == len(last.claims):
        return phrase("Everyone went out at once, and the highest count was {count}.", count=count)
    return phrase("Everyone else is out. The winning count is {count}.", count=count)


def _count_before(round: Round) -> list[int]:
    counts = [*round.counts]
    for claim in round.claims:
        counts[claim.seat] += 1
    for debt in round.debts:
        counts[debt.debtor] += 1
        counts[debt.creditor] -= 1
    return counts


def _list_beats(round: Round, before: Sequence[int], viewer: int | None) -> Iterator[Beat]:
    """The absent first, all together, and the viewer's own claim last."""
    counts = [*before]
    if absent := [claim.seat for claim in round.claims if not claim.claim]:
        for seat in absent:
            counts[seat] -= 1
        yield Beat(
            ngettext(
                "{players} made no claim.",
                "{players} made no claim.",
                len(absent),
                players=_name(absent),
            ),
            marks=[Mark(absent, phrase("Absent"), "bad")],
            passes=[Pass(seat) for seat in absent],
            counts={seat: counts[seat] for seat in absent},
        )
    claims = [claim for claim in round.claims if claim.claim]
    for claim in sorted(claims, key=lambda claim: (claim.seat - (viewer or 0) - 1) % len(counts)):
        debtors = [debt.debtor for debt in round.debts if debt.creditor == claim.seat]
        counts[claim.seat] += len(debtors) - 1
        for debtor in debtors:
            counts[debtor] -= 1
        yield Beat(
            phrase("{player}: “{claim}”", player=who(claim.seat), claim=claim.sentence),
            claim.seat,
            [claim.card],
            _group_calls([call for call in round.calls if call.claimant == claim.seat]),
            phrase("Truth") if claim.true else phrase("Lie"),
            "good" if claim.true else "bad",
            [Pass(debtor, claim.seat) for debtor in debtors],
            {seat: counts[seat] for seat in (claim.seat, *debtors)},
        )
    if round.out:
        said = phrase("It takes a count of two to stay in.")
        yield Beat(said, marks=[Mark(round.out, phrase("Out"), "bad")])


def _group_calls(calls: Sequence[Call]) -> list[Mark]:
    callers = defaultdict(list)
    for call in calls:
        tone: Tone = "good" if call.right else "bad"
        callers[call.verdict, tone].append(call.voter)
    return [Mark(seats, CALLS[verdict], tone) for (verdict, tone), seats in callers.items()]


def _sum_up_table(round: Round) -> Phrase:
    claims = [claim for claim in round.claims if claim.claim]
    if not claims:
        return phrase("Nobody made a claim.")
    lies = sum(not claim.true for claim in claims)
    if not lies:
        return phrase("Nobody lied.")
    return ngettext("{count} player lied.", "{count} players lied.", lies)


def _sum_up_own(round: Round, own: Revealed) -> Phrase:
    if not own.claim:
        return phrase("You made no claim, so you were absent.")
    made = [call for call in round.calls if call.verdict]
    return phrase(
        "You fooled {fooled} and caught {caught}.",
        fooled=sum(call.claimant == own.seat and not call.right for call in made),
        caught=sum(
            call.voter == own.seat and call.right and call.verdict == "lie" for call in made
        ),
    )


def _explain_count(round: Round, own: Revealed) -> Iterator[Line]:
    """Their changes add up to the change in the count."""
    seat = own.seat
    calls = {(call.voter, call.claimant): call for call in round.calls}
    creditors = [debt.creditor for debt in round.debts if debt.debtor == seat]
    debtors = [debt.debtor for debt in round.debts if debt.creditor == seat]
    if not own.claim:
        yield Line(phrase("Chance picked a card of yours to show and discard"), -1)
        if creditors:
            yield Line(phrase("Penalty for no claim: a card to each who claimed"), -len(creditors))
        return
    fooled = [
        other for other in debtors if calls[other, seat].verdict and not calls[other, seat].right
    ]
    silent = [other for other in creditors if not calls[seat, other].verdict]
    reasons = [
        (phrase("You fooled {players}"), fooled, 1),
        (phrase("No call or no claim from {players}"), [s for s in debtors if s not in fooled], 1),
        (phrase("You were fooled by {players}"), [s for s in creditors if s not in silent], -1),
        (phrase("Penalty for no call on {players}"), silent, -1),
    ]
    for reason, seats, each in reasons:
        if seats:
            yield Line(reason.but(parts={"players": _name(seats)}), each * len(seats))
    yield Line(phrase("The card of your claim is discarded"), -1)


def _name(seats: Sequence[int]) -> Part:
    if len(seats) > MAX_NAMES:
        return ngettext("{count} player", "{count} players", len(seats))
    return listed(map(who, seats))
