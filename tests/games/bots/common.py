from contextlib import contextmanager
from random import Random

import pytest

from accounts.models import User
from games.bots.turns import play_bots
from games.engine.bots import Bot
from games.engine.registry import get_registry
from games.tables.actions import practice, seating
from games.tables.models import Input, Level
from tests.dealing import DOUBLE_BLUFF, Dealt, open_table


class Scripted(Bot):
    """Plays as it is told to, and otherwise at random."""

    def __init__(self, ruleset, move=None, interjection=None):
        self.moving, self.interjecting = move or ruleset.random_move, interjection
        self.interjects = interjection is not None

    def move(self, view, random):
        return self.moving(view, random)

    def interjection(self, view, random):
        return self.interjecting(view, random)


@contextmanager
def bots_that(move=None, interjection=None):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Level, "bot_of", lambda _level, rules: Scripted(rules, move, interjection))
        yield


def practise(person, game=DOUBLE_BLUFF):
    return Dealt(practice.begin_practice(person, get_registry().newest()[game]).pk)


def with_bots(people, bots, game=DOUBLE_BLUFF, **terms):
    host, *guests = people
    table = open_table(host, game, len(people) + bots, ranked=False, bots=bots, **terms)
    for guest in guests:
        seating.join_table(guest, table.id)
    return table


def movers(table):
    moves = Input.objects.filter(table=table.id, seat__isnull=False).order_by("pk")
    return [*moves.values_list("seat", flat=True)]


def bot_seats(table):
    return [seat for seat, player in enumerate(table.players) if is_bot(player)]


def play_through(table, person):
    seat, random = table.players.index(person), Random(0)
    play_bots()
    while table.table.status == "running":
        sight = table.sight(seat)
        if sight.todo:
            table.move(seat, sight.table.ruleset.random_move(sight.view, random).as_json())
        else:
            assert not sight.ready, "The bots keep the table waiting."
            table.ready(seat)
        play_bots()


def is_bot(player):
    return not User.objects.contains(player)
