"""A finished game, round by round: the claims beside their hands, and then whom each one fooled."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from games.engine.phrases import Phrase, listed, ngettext, phrase, who
from games.rulesets.double_bluff.claims import Revealed
from games.rulesets.double_bluff.deal import count_cards_each
from games.rulesets.double_bluff.state import Round
from games.rulesets.double_bluff.view import View
from games.rulesets.double_bluff.web import reveal
from games.tables.sight import VisibleTable
from games.tables.web_half import Frame, Passage, Replay

Marks = dict[tuple[int, int], Phrase]
"""The turning points, by round and seat."""


def build_replay(sight: VisibleTable) -> Replay:
    view: View = sight.view
    events = sight.events()
    published = iter([each.at for each in events if each.kind in ("claim", "absent")])
    # The first "round" comes with the deal, and each later one with a reveal.
    settled = [each.at for each in events if each.kind in ("round", "end")][1:]
    marks = _find_turning_points(view)
    frames = [
        Frame(
            phrase("Round {number}", number=round.number),
            {
                "reveal": reveal.build_reveal(round),
                "passed": reveal.list_cards_passed(view, round.number),
            },
            [
                *(_tell_claim(round, claim, next(published)) for claim in round.claims),
                *_tell_reveal(round, at, marks),
            ],
        )
        for round, at in zip(view.rounds, settled, strict=True)
    ]
    series = [
        [
            count_cards_each(len(view.counts)),
            *(each.counts[seat] for each in view.rounds if reveal.has_played(each, seat)),
        ]
        for seat in range(len(view.counts))
    ]
    return Replay(frames, phrase("Counts after each round"), series)


def _tell_claim(round: Round, claim: Revealed, at: datetime) -> Passage:
    player = who(claim.seat)
    if claim.claim:
        said = phrase("{player} claims: “{words}”", player=player, words=claim.sentence)
    else:
        said = phrase("{player} made no claim.", player=player)
    return Passage(at, said, claim.seat, round.hands[claim.seat], claim.true)


def _tell_reveal(round: Round, at: datetime, marks: Marks) -> Iterator[Passage]:
    for claim in round.claims:
        mark, said = marks.get((round.number, claim.seat)), _word_outcome(round, claim)
        yield Passage(at, said, claim.seat, [claim.card], claim.true, mark)


def _word_outcome(round: Round, claim: Revealed) -> Phrase:
    player, wrong = who(claim.seat), [*map(who, _list_fooled(round, claim))]
    if claim.true is None:
        said = phrase("{player} sat this one out.", player=player)
    elif not wrong:
        said = phrase("{player} fooled nobody.", player=player)
    elif claim.true:
        said = phrase("{player} was honest, and fooled {all}.", player=player, all=listed(wrong))
    else:
        said = phrase("{player} lied, and fooled {all}.", player=player, all=listed(wrong))
    count = round.counts[claim.seat]
    if claim.seat in round.out:
        return phrase("{said} They go out, with a count of {count}.", said=said, count=count)
    return phrase("{said} Their count is {count}.", said=said, count=count)


def _list_fooled(round: Round, claim: Revealed) -> list[int]:
    made = (each for each in round.calls if each.claimant == claim.seat and each.verdict)
    return [each.voter for each in made if not each.right]


def _find_turning_points(view: View) -> Marks:
    """Of two that are equal the later is marked, since more hung on it."""
    marks: Marks = {}
    if lead := _find_lasting_lead(view.rounds):
        marks[lead] = phrase("The winner takes the lead for good")
    for true in (True, False):
        fooled = [
            (len(_list_fooled(round, claim)), round.number, claim.seat)
            for round in view.rounds
            for claim in round.claims
            if claim.true is true
        ]
        most, number, seat = max(fooled, default=(0, 0, 0))
        if true and most > 1:
            marks[number, seat] = phrase("The truth that fewest believed")
        elif most and not true:
            marks[number, seat] = ngettext(
                "The bluff that fooled most: {count} player",
                "The bluff that fooled most: {count} players",
                most,
            )
    return marks


def _find_lasting_lead(rounds: Sequence[Round]) -> tuple[int, int] | None:
    """The round from which one player was alone in front to the end, and their seat."""
    found = None
    for round in reversed(rounds):
        counts = {claim.seat: round.counts[claim.seat] for claim in round.claims}
        leaders = [seat for seat, count in counts.items() if count == max(counts.values())]
        if len(leaders) > 1 or (found and leaders != [found[1]]):
            break
        found = round.number, leaders[0]
    return found
