"""A table with a known deal, and moves sent to it as the API would send them."""

import pytest

from games.engine.game import Game
from games.engine.ruleset import IllegalMove, Step
from games.rulesets.liars_clue import LiarsClue
from games.rulesets.liars_clue.cards import Deal
from games.rulesets.liars_clue.state import State

RULES = LiarsClue()
DEAL = Deal(
    hands=(("AS", "JC"), ("4S", "QD"), ("3H", "KC"), ("6H", "JD")),
    revealed=("2S", "QC"),
    hidden=("5H", "KD"),
)
RIGHT = ["5H", "KD"]
WRONG = ["6H", "KD"]
DIAMOND = {"any": ["JD", "QD", "KD"]}
QUEEN = {"any": ["QC", "QD"]}


def table(sealed=False, deal=DEAL):
    return Game(RULES, bytes(32), Step(State(sealed=sealed, deal=deal)))


def asking(question, seat=1):
    return {"type": "ask", "seat": seat, "question": question}


def guessing(cards):
    return {"type": "guess", "cards": cards}


def read(question):
    return RULES.read_move(asking(question)).question


def ask(game, question=DIAMOND, of=None, by=None):
    by = game.state.turn if by is None else by
    return game.act(by, RULES.read_move(asking(question, (by + 1) % 4 if of is None else of)))


def guess(game, seat, cards):
    return game.act(seat, RULES.read_move(guessing(cards)))


def after_questions(count, game):
    for _question in range(count):
        game = ask(game).expire() if game.state.sealed else ask(game)
    return game


def after_silence(turns, game):
    for _turn in range(turns):
        game = game.expire()
    return game


def heard(game, viewer="spectator"):
    return [str(event.sentence) for event in game.step.events if event.reaches(viewer)]


def refusal(action, *arguments, **options):
    with pytest.raises(IllegalMove) as refused:
        action(*arguments, **options)
    return str(refused.value.sentence)
