"""Spectators name the hidden hand, and may change their minds until it is turned over."""

from dataclasses import replace

from django.http import QueryDict

from games.engine.phrases import Part, listed, phrase, shown
from games.engine.ruleset import IllegalMove
from games.rulesets.liars_clue.ai.worlds import HIDDEN, Worlds
from games.rulesets.liars_clue.cards import HANDS, Hand
from games.rulesets.liars_clue.view import View
from games.rulesets.liars_clue.web import forms, moments
from games.tables.play_along import Answers, PlayAlong, Reveal, Solution
from games.tables.sight import VisibleTable
from games.tables.web_half import Button, Scene

KEY = "hidden"


class Guess(PlayAlong):
    scoring = phrase(
        "A guess is scored by how well it fits the answers that everyone heard, so neither luck "
        "nor a tip can beat reasoning. The likeliest hand gets full marks, whether or not it "
        "was the hidden one."
    )

    def list_questions(self, sight: VisibleTable) -> dict[str, list[str]]:
        view: View = sight.view
        return {KEY: [*map(" ".join, _list_unseen(view))]} if view.phase else {}

    def add_controls(
        self, sight: VisibleTable, scene: Scene, answers: Answers, typed: QueryDict
    ) -> Scene:
        named = answers.get(KEY, "").split()
        # A new id closes the form once its guess is sealed.
        form_id = "-".join(["naming", *named])
        if named:
            label = phrase("Change my guess")
            waiting = phrase("Your guess is sealed until the game ends.")
        else:
            label = phrase("Name the hidden hand")
            waiting = phrase("Play along, in secret: can you work out the hidden hand?")
        return replace(
            scene,
            context={**scene.context, "plays_along": True, "named": named, "guessing": form_id},
            waiting=waiting,
            button=Button(label, opens=form_id, id="open-guess"),
            armed_button=Button(phrase("Seal my guess"), form="guess", id="send-guess"),
        )

    def read_answers(self, sight: VisibleTable, form: QueryDict) -> Answers:
        cards = forms.read_guess(form) or []
        if seen := [shown(card) for card in cards if card in sight.view.revealed]:
            raise IllegalMove(
                phrase(
                    "Everyone can see {cards}. Choose cards that are hidden.", cards=listed(seen)
                )
            )
        return {KEY: " ".join(cards)}

    def list_reveals(self, sight: VisibleTable) -> list[Reveal]:
        view: View = sight.view
        if view.phase or view.hidden is None:
            return []
        return [Reveal(moments.HIDDEN_HAND, [Solution(KEY, "", " ".join(view.hidden))])]

    def score(self, sight: VisibleTable, answers: Answers) -> float | None:
        view: View = sight.view
        worlds = Worlds.of(view)
        ways = {" ".join(hand): count for hand, count in worlds.hands(HIDDEN).items()}
        blind, best = worlds.size / len(_list_unseen(view)), max(ways.values())
        if best <= blind:  # The answers favoured no hand.
            return None
        return (ways.get(answers[KEY], 0) - blind) / (best - blind)

    def word_answer(self, answer: str) -> Part:
        return listed(map(shown, answer.split()))


def _list_unseen(view: View) -> list[Hand]:
    return [hand for hand in HANDS if {*hand}.isdisjoint(view.revealed)]
