"""Double Bluff as the site's pages see it."""

from django.http import QueryDict

from games.engine.phrases import Phrase, ngettext, phrase
from games.engine.values import Json
from games.rulesets.double_bluff.ai.coach import Review
from games.rulesets.double_bluff.claims import word_claim
from games.rulesets.double_bluff.deal import count_cards_each, count_decks
from games.rulesets.double_bluff.rounds import LAST_ROUND
from games.rulesets.double_bluff.ruleset import DoubleBluff
from games.rulesets.double_bluff.view import View
from games.rulesets.double_bluff.web import coach, forms, reveal
from games.tables.sight import VisibleTable
from games.tables.web_half import Frame, Preview, Replay, Scene, SeatMark, Track, WebHalf

PHASES: dict[str, Phrase] = {
    "exchange": phrase("Exchange"),
    "claim": phrase("Claims"),
    "bluff": phrase("Calls"),
}


class Pages(WebHalf):
    folder = "double_bluff"

    def scene(self, sight: VisibleTable, typed: QueryDict) -> Scene:
        view: View = sight.view
        phase = sight.table.phase
        is_this_phase = phase is not None and typed.get("phase") == phase.key
        context = {
            "is_playing": view.seat is not None and view.seat not in view.out,
            "claiming": forms.build_claim_form(view, typed),
            "polls": forms.build_polls(view, typed if is_this_phase else QueryDict()),
            "paying": forms.build_pay_form(view, typed),
            "reveals": [reveal.build_reveal(round) for round in reversed(view.rounds)],
        }
        marks = [SeatMark(count, is_out=seat in view.out) for seat, count in enumerate(view.counts)]
        return Scene(marks, _build_tracks(view), describe_silence(view), context)

    def moves(self, sight: VisibleTable, form: QueryDict) -> list[Json]:
        match form["form"]:
            case "ballot":
                return forms.read_votes(form)
            case "pay":
                return [forms.read_pick(form)]
        return [forms.read_claim(form).as_json()]

    def preview(self, sight: VisibleTable, form: QueryDict) -> Preview | None:
        return forms.preview_claim(sight.view, form) if form["form"] == "claim" else None

    def rules(self) -> dict[str, object]:
        seats = DoubleBluff.seat_counts
        return {"deals": [(count, count_cards_each(count), count_decks(count)) for count in seats]}

    def dealer(self, view: View) -> dict[str, object]:
        return {"seats": [(each, each.claim and word_claim(each.claim)) for each in view.secrets]}

    def coaching(self, sight: VisibleTable, review: Review, query: QueryDict) -> dict[str, object]:
        return coach.build_context(review, is_over=sight.view.phase is None)

    def replay(self, sight: VisibleTable) -> Replay:
        view: View = sight.view
        frames = [
            Frame(
                phrase("Round {number}", number=round.number),
                {
                    "reveal": reveal.build_reveal(round),
                    "passed": reveal.list_cards_passed(view, round.number),
                },
            )
            for round in view.rounds
        ]
        series = [
            [
                count_cards_each(len(view.counts)),
                *(each.counts[seat] for each in view.rounds if reveal.has_played(each, seat)),
            ]
            for seat in range(len(view.counts))
        ]
        return Replay(frames, phrase("Counts after each round"), series)


def _build_tracks(view: View) -> list[Track]:
    if view.phase is None:
        return []
    phases = [name for name in PHASES if view.round > 1 or name != "exchange"]
    return [
        Track(phrase("Round"), range(1, LAST_ROUND + 1), view.round - 1),
        Track(phrase("Phase"), [PHASES[name] for name in phases], phases.index(view.phase)),
    ]


def describe_silence(view: View) -> Phrase | None:
    if view.seat is None or view.seat in view.out:
        return None
    if view.phase == "claim" and view.claim is None:
        return phrase(
            "With no claim you are absent: a random card of yours is shown, you owe a card to "
            "everyone who claims, and nobody owes you one."
        )
    if unanswered := len(view.polls) - len(view.votes):
        if view.claim is None:
            return phrase(
                "You are absent, so each claim costs you a card. A right call lets you choose "
                "which; silence leaves it to chance."
            )
        return ngettext(
            "Silence costs you {count} random card.",
            "Silence costs you {count} random cards, one for each poll left.",
            unanswered,
        )
    if unpicked := min(len(view.choose), len(view.hand or ())) - len(view.picks):
        return ngettext(
            "If you do not choose, chance picks {count} card for you.",
            "If you do not choose, chance picks {count} cards for you.",
            unpicked,
        )
    return None
