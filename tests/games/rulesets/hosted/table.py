"""A hosted game with no site, played with moves as the API takes them."""

from contextlib import contextmanager

import pytest

from games.engine.events import HOST
from games.engine.game import Game
from games.engine.ruleset import IllegalMove
from games.rulesets.hosted import Hosted

RULES = Hosted()
YES_OR_NO = {"options": ["Yes", "No"]}


class Table:
    def __init__(self, seats=5, format=None, secret=bytes(range(32))):
        options = RULES.formats[format].as_json() if isinstance(format, str) else format or {}
        dealt = Game.deal(RULES, secret, seats, options)
        self.game = Game.resume(RULES, secret, dealt.state.as_json())
        self.events = []

    def _take(self, game):
        self.game = game
        self.events += game.step.events
        return self

    def send(self, mover, move):
        return self._take(self.game.act(mover, RULES.read_move(move)))

    def host(self, type, **fields):
        return self.send(HOST, {"type": type, **fields})

    def open(self, **poll):
        return self.host("open", title="Round", polls=[{"key": "q", "question": "Which?", **poll}])

    def answer(self, *values, poll="q"):
        """By seat. None is for a seat that stays silent."""
        for seat, value in enumerate(values):
            if value is not None:
                self.reply(seat, value, poll)
        return self

    def reply(self, seat, value, poll="q"):
        return self.send(seat, {"type": "answer", "poll": poll, "value": value})

    def expire(self):
        return self._take(self.game.expire())

    def follow_advice(self):
        return self.send(HOST, self.view(HOST).console.next.as_json())

    def view(self, viewer):
        return self.game.view(viewer)

    @property
    def out(self):
        return [*self.game.state.out]

    def holders(self, secret):
        holdings = self.view(HOST).holdings
        return [seat for seat, each in enumerate(holdings) if secret in each.secrets]

    def heard(self, viewer):
        """In the last step."""
        return [str(event.sentence) for event in self.game.step.events if event.reaches(viewer)]


@contextmanager
def illegal(words):
    with pytest.raises(IllegalMove) as refusal:
        yield
    assert words in str(refusal.value.sentence)
