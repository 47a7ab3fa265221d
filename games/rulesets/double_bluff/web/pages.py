"""Double Bluff as the site's pages see it."""

from functools import cache

from django.http import QueryDict

from games.engine.phrases import Part, Phrase, ngettext, phrase, shown
from games.engine.values import Json
from games.rulesets.double_bluff.ai.coach import Review
from games.rulesets.double_bluff.claims import word_claim
from games.rulesets.double_bluff.deal import count_cards_each, count_decks
from games.rulesets.double_bluff.rounds import LAST_ROUND
from games.rulesets.double_bluff.ruleset import DoubleBluff
from games.rulesets.double_bluff.view import View
from games.rulesets.double_bluff.web import coach, forms, moments, play_along, replay, reveal
from games.tables.moments import Moment
from games.tables.sight import VisibleEvent, VisibleTable
from games.tables.web_half import Button, Preview, Replay, Scene, SeatMark, Track, WebHalf


class Pages(WebHalf):
    folder = "double_bluff"
    moment_kinds = moments.KINDS
    play_along = play_along.Calls()

    def scene(self, sight: VisibleTable, typed: QueryDict) -> Scene:
        view: View = sight.view
        phase = sight.table.phase
        is_this_phase = phase is not None and typed.get("phase") == phase.key
        polls = forms.build_polls(view, typed if is_this_phase else QueryDict())
        may_move = sight.is_still_in and sight.table.is_running
        context = {
            "may_move": may_move,
            "claiming": cache(lambda: forms.build_claim_form(view, typed)),
            "polls": polls,
            "paying": cache(lambda: forms.build_pay_form(view, typed)),
            "reveals": lambda: [reveal.build_reveal(round) for round in reversed(view.rounds)],
        }
        is_calling, may_claim = may_move and bool(polls), may_move and view.phase != "bluff"
        must_claim = may_claim and view.phase == "claim" and view.claim is None
        label = phrase("Replace my claim") if view.claim else phrase("Make this claim")
        send = Button(label, form="claim", id="send-claim")
        return Scene(
            [_build_mark(view, seat) for seat in range(len(view.counts))],
            _build_tracks(view),
            describe_silence(view),
            context,
            button=send if must_claim else None,
            armed_button=send if may_claim and not must_claim else None,
            undone=_describe_undone(view),
            seat_template="double_bluff/call.html" if is_calling else "",
            seats_form="ballot" if is_calling else "",
            is_on_felt=view.phase == "bluff",
            confessional_template="double_bluff/confessional.html" if sight.is_still_in else "",
            study_title=phrase("Rounds"),
            versions={
                "play": (view.round, view.phase, may_move, view.hand, view.claim, view.picks),
                "study": (len(view.rounds), len(view.log or ())),
                "confessional": (sight.is_still_in, view.round, view.polls, view.votes),
            },
        )

    def moves(self, sight: VisibleTable, form: QueryDict) -> list[Json]:
        match form["form"]:
            case "ballot":
                return forms.read_votes(form)
            case "pay":
                return [forms.read_pick(form)]
        return [forms.read_claim(form).as_json()]

    def preview(self, sight: VisibleTable, form: QueryDict) -> Preview | None:
        return forms.preview_claim(sight.view, form) if form["form"] == "claim" else None

    def moment(self, sight: VisibleTable, event: VisibleEvent, index: int) -> Moment | None:
        return moments.describe_moment(sight, event, index)

    def ending(self, sight: VisibleTable) -> Phrase:
        return moments.explain_ending(sight.view)

    def rules(self) -> dict[str, object]:
        seats = DoubleBluff.seat_counts
        return {"deals": [(count, count_cards_each(count), count_decks(count)) for count in seats]}

    def dealer(self, view: View) -> dict[str, object]:
        return {"seats": [(each, each.claim and word_claim(each.claim)) for each in view.secrets]}

    def coaching(self, sight: VisibleTable, review: Review, query: QueryDict) -> dict[str, object]:
        return coach.build_context(review, is_over=sight.view.phase is None)

    def replay(self, sight: VisibleTable) -> Replay:
        return replay.build_replay(sight)


def _build_mark(view: View, seat: int) -> SeatMark:
    published = next((each for each in view.published if each.seat == seat), None)
    speech: Part = ""
    if published and published.claim:
        speech = published.sentence
    elif published:
        speech = phrase("No claim. Chance shows the {card}.", card=shown(published.card))
    return SeatMark(
        view.counts[seat],
        is_out=seat in view.out,
        speech=speech,
        card=published.card if published else "",
        record=[each.true for round in view.rounds for each in round.claims if each.seat == seat],
    )


def _describe_undone(view: View) -> Phrase:
    if view.phase == "claim":
        return phrase("You haven’t claimed yet")
    if view.phase == "bluff":
        left = len(view.polls) - len(view.votes)
        return ngettext("{count} claim left to call", "{count} claims left to call", left)
    return ngettext(
        "{count} card left to choose", "{count} cards left to choose", _count_unpicked(view)
    )


def _count_unpicked(view: View) -> int:
    return min(len(view.choose), len(view.hand or ())) - len(view.picks)


def _build_tracks(view: View) -> list[Track]:
    if view.phase is None:
        return []
    return [Track(phrase("Round"), range(1, LAST_ROUND + 1), view.round - 1)]


def describe_silence(view: View) -> Phrase | None:
    if view.seat is None or view.seat in view.out:
        return None
    if view.phase == "claim" and view.claim is None:
        return phrase("With no claim you are absent, and owe everyone who claims a card.")
    if unanswered := len(view.polls) - len(view.votes):
        if view.claim is None:
            return phrase(
                "You are absent, so each costs you a card. Call it rightly to choose which."
            )
        return ngettext(
            "Silence costs you {count} random card.",
            "Silence costs you {count} random cards.",
            unanswered,
        )
    if unpicked := _count_unpicked(view):
        return ngettext(
            "If you do not choose, chance picks {count} card for you.",
            "If you do not choose, chance picks {count} cards for you.",
            unpicked,
        )
    return None
