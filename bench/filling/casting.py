"""Who sits at each copy."""

from collections.abc import Sequence
from itertools import cycle, islice
from random import Random

from django.conf import settings
from django.test import Client

from accounts.models import ApiToken, User
from bench.filling import copies
from bench.filling.copies import Copy
from bench.filling.originals import game_at
from bench.terms import Player
from games.tables.models import Table


def at_random(originals: Sequence[str], count: int, members: Sequence[int]) -> list[Copy]:
    """So many copies, of each original in turn."""
    random, seated = Random(count), [(each, copies.players_of(each)) for each in originals]
    return [
        Copy(original, dict(zip(players, random.sample(members, len(players)), strict=True)))
        for original, players in islice(cycle(seated), count)
    ]


def player(member: User, calls: Table, turns: Table, others: Sequence[int]) -> Player:
    """Signs a member in, and seats them at copies of the same two tables as every other client."""
    game, random = game_at(calls), Random(member.pk)
    assert game.phase is not None
    seat = game.phase.playing[0]
    tables = []
    for original in (calls.pk, turns.pk):
        players = copies.players_of(original)
        stand_ins = dict(zip(players, random.sample(others, len(players)), strict=True))
        tables.append(Copy(original, stand_ins | {players[seat]: member.pk}))
    browser, cookie = Client(), settings.SESSION_COOKIE_NAME
    browser.force_login(member)
    return Player(
        cookie=f"{cookie}={browser.cookies[cookie].value}",
        token=ApiToken.issue(member, "Benchmark"),
        page=member.get_absolute_url(),
        tables=copies.make(tables),
        phase=game.phase.key,
        polls=[*game.view(seat).polls],
    )
