"""Spectators call each claim on the felt, as the players do."""

from collections import defaultdict
from dataclasses import replace
from statistics import fmean

from django.http import QueryDict

from games.engine.phrases import Part, ngettext, phrase, who
from games.rulesets.double_bluff.claims import Published
from games.rulesets.double_bluff.view import View
from games.rulesets.double_bluff.web import forms, moments
from games.tables.play_along import Answers, PlayAlong, Reveal, Solution
from games.tables.sight import VisibleTable
from games.tables.web_half import Scene

VERDICTS = ("truth", "lie")


class Calls(PlayAlong):
    scoring = phrase(
        "For each player you get your right calls less your wrong ones, as a share of all their "
        "claims. The players you read best and worst are left out, so a friend who shows you "
        "their cards is of little use. The average of the rest is your score for the game."
    )

    def list_questions(self, sight: VisibleTable) -> dict[str, tuple[str, ...]]:
        view: View = sight.view
        return {_make_key(view.round, claim.seat): VERDICTS for claim in _list_claims(view)}

    def add_controls(
        self, sight: VisibleTable, scene: Scene, answers: Answers, typed: QueryDict
    ) -> Scene:
        view: View = sight.view
        polls = [
            forms.Poll(
                claim, [], saved := answers.get(_make_key(view.round, claim.seat), ""), saved
            )
            for claim in _list_claims(view)
        ]
        if not polls:
            return replace(scene, waiting=phrase("When the claims are up, you can call them too."))
        waiting = phrase("Your calls are sealed until the reveal.")
        if left := sum(not poll.saved for poll in polls):
            waiting = ngettext(
                "Play along, in secret: {count} claim to call.",
                "Play along, in secret: {count} claims to call.",
                left,
            )
        return replace(
            scene,
            context={**scene.context, "polls": polls},
            waiting=waiting,
            seat_template="double_bluff/call.html",
            seats_form="ballot",
        )

    def read_answers(self, sight: VisibleTable, form: QueryDict) -> Answers:
        phase = form.get("phase", "")
        return {
            f"{phase} {name.removeprefix(forms.VOTE_FIELD)}": verdict
            for name, verdict in forms.read_changed_votes(form).items()
        }

    def list_reveals(self, sight: VisibleTable) -> list[Reveal]:
        view: View = sight.view
        return [
            Reveal(
                moments.name_reveal(round.number),
                [
                    Solution(
                        _make_key(round.number, claim.seat),
                        who(claim.seat),
                        "truth" if claim.true else "lie",
                        claim.seat,
                    )
                    for claim in round.claims
                    if claim.claim
                ],
            )
            for round in view.rounds
        ]

    def score(self, sight: VisibleTable, answers: Answers) -> float | None:
        marks = defaultdict(list)
        for reveal in self.list_reveals(sight):
            for each in reveal.solutions:
                call = answers.get(each.key)
                marks[each.seat].append(0 if call is None else 1 if call == each.answer else -1)
        middle = sorted(map(fmean, marks.values()))[1:-1]
        return fmean(middle) if middle else None

    def word_answer(self, answer: str) -> Part:
        return moments.CALLS[answer]


def _list_claims(view: View) -> list[Published]:
    return [each for each in view.published if each.claim]


def _make_key(round: int, seat: int) -> str:
    """It begins with the phase's key, so that a stale form lands in no later round."""
    return f"{round}-bluff {seat}"
