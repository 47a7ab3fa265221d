"""Double Bluff as the site's pages see it."""

from django.http import QueryDict

from games.engine.phrases import Phrase, _
from games.engine.values import Json
from games.rulesets.double_bluff.claims import sentence
from games.rulesets.double_bluff.coach import Review
from games.rulesets.double_bluff.deal import cards_each, decks_for
from games.rulesets.double_bluff.rounds import LAST_ROUND
from games.rulesets.double_bluff.ruleset import DoubleBluff
from games.rulesets.double_bluff.view import View
from games.rulesets.double_bluff.web import ballot, claiming, coaching, paying, reveal
from games.rulesets.double_bluff.web.silence import cost_of_silence
from games.tables.sight import Sight
from games.tables.web_half import Frame, Preview, Replay, Scene, SeatMark, Track, WebHalf

PHASES: dict[str, Phrase] = {"exchange": _("Exchange"), "claim": _("Claims"), "bluff": _("Calls")}


class Pages(WebHalf):
    folder = "double_bluff"

    def scene(self, sight: Sight, typed: QueryDict) -> Scene:
        view: View = sight.view
        is_this_phase = (
            sight.table.phase is not None and typed.get("phase") == sight.table.phase.key
        )
        context = {
            "is_playing": view.seat is not None and view.seat not in view.out,
            "claiming": claiming.form_for(view, typed),
            "polls": ballot.polls(view, typed if is_this_phase else QueryDict()),
            "paying": paying.form_for(view, typed),
            "reveals": [reveal.of(round) for round in reversed(view.rounds)],
        }
        marks = [SeatMark(count, is_out=seat in view.out) for seat, count in enumerate(view.counts)]
        return Scene(marks, _tracks(view), cost_of_silence(view), context)

    def moves(self, sight: Sight, form: QueryDict) -> list[Json]:
        match form["form"]:
            case "ballot":
                return ballot.votes_in(form)
            case "pay":
                return [paying.pick_in(form)]
        return [claiming.claim_in(form).as_json()]

    def preview(self, sight: Sight, form: QueryDict) -> Preview | None:
        return claiming.preview(sight.view, form) if form["form"] == "claim" else None

    def rules(self) -> dict[str, object]:
        seats = DoubleBluff.seat_counts
        return {"deals": [(count, cards_each(count), decks_for(count)) for count in seats]}

    def dealer(self, view: View) -> dict[str, object]:
        return {"seats": [(each, each.claim and sentence(each.claim)) for each in view.secrets]}

    def coaching(self, sight: Sight, review: Review, query: QueryDict) -> dict[str, object]:
        return coaching.context_for(review, is_over=sight.view.phase is None)

    def replay(self, sight: Sight) -> Replay:
        view: View = sight.view
        frames = [
            Frame(
                _("Round {number}", number=round.number),
                {"reveal": reveal.of(round), "passed": reveal.cards_passed(view, round.number)},
            )
            for round in view.rounds
        ]
        series = [
            [
                cards_each(len(view.counts)),
                *(each.counts[seat] for each in view.rounds if reveal.played(each, seat)),
            ]
            for seat in range(len(view.counts))
        ]
        return Replay(frames, _("Counts after each round"), series)


def _tracks(view: View) -> list[Track]:
    if view.phase is None:
        return []
    phases = [name for name in PHASES if view.round > 1 or name != "exchange"]
    return [
        Track(_("Round"), range(1, LAST_ROUND + 1), view.round - 1),
        Track(_("Phase"), [PHASES[name] for name in phases], phases.index(view.phase)),
    ]
