"""The manual's test vector and its algorithm, against the engine and against a second program."""

import hashlib
import json
import re
from pathlib import Path
from random import Random

import pytest

from games.engine.chance import SPAN, Chance
from games.engine.game import Game, draw_seats
from games.engine.random_play import deal_at_random, play_out
from games.engine.record import make_fingerprint
from games.engine.registry import get_registry
from tests import CHECKOUT
from tests.games.engine import by_the_book as book

DOC = (CHECKOUT / "docs" / "fair-deal.md").read_text(encoding="utf-8")
SECTION = DOC.partition("## A test vector")[2].partition("\n## ")[0]
VECTOR = dict(re.findall(r"^\| (.+) \| `(.+)` \|$", SECTION, re.MULTILINE))
JOINED = ["Ada", "Ben", "Cleo", "Dev"]
BLUFF, CLUE = get_registry().get("double-bluff", 1), get_registry().get("liars-clue", 1)


def rows(secret, fingerprint, numbers, draws, shuffled, seating, clue, hands, stock, absent):
    values = {
        "Secret": [secret],
        "Fingerprint": [fingerprint],
        "The first three numbers of `deal`, `example`, in hex": [f"{n:016x}" for n in numbers],
        "Draws below 6, 52 and 1000 from the start of that stream": draws,
        "0 to 9 shuffled from the start of that stream": shuffled,
        "Seating": seating,
        "Liar's Clue: four seats, revealed, hidden": ["+".join(hand) for hand in clue],
        **{f"Double Bluff: seat {seat}": hand for seat, hand in enumerate(hands)},
        "Double Bluff: the top of the stock": stock[:5],
        "Double Bluff: each seat's card if it is absent in `1-claim`": absent,
    }
    return {name: " ".join(map(str, items)) for name, items in values.items()}


def by_the_engine(text):
    secret = bytes.fromhex(text)
    first, second, third = (Chance(secret, "deal")("example") for _stream in range(3))
    clue, bluff = Game.deal(CLUE, secret, 4, {}).state.deal, Game.deal(BLUFF, secret, 4, {})
    return rows(
        text,
        make_fingerprint(text),
        [first.below(SPAN) for _number in range(3)],
        [second.below(n) for n in (6, 52, 1000)],
        third.shuffled(range(10)),
        draw_seats(secret, JOINED),
        [*clue.hands, clue.revealed, clue.hidden],
        [player.hand for player in bluff.state.players],
        bluff.state.stock,
        [entry.card for entry in bluff.expire().state.rounds[0].claims],
    )


def by_the_book(secret):
    first, second, third = (book.stream(secret, "deal", "example") for _stream in range(3))
    bluff = book.DoubleBluff(secret, 4)
    return rows(
        secret,
        book.fingerprint(secret),
        [next(first) for _number in range(3)],
        [book.draw(second, n) for n in (6, 52, 1000)],
        book.shuffle(third, range(10)),
        book.seating(secret, JOINED),
        book.liars_clue(secret),
        bluff.hands.values(),
        bluff.stock,
        [bluff.absent("1-claim", seat) for seat in range(4)],
    )


@pytest.mark.parametrize("program", [by_the_engine, by_the_book])
def test_the_manuals_vector_is_right(program):
    assert program(VECTOR["Secret"]) == VECTOR


def test_the_checksum_is_as_the_manual_says():
    record = json.loads((Path(__file__).parent / "records" / "liars-clue-1.json").read_bytes())
    checksum = record.pop("checksum")
    text = json.dumps(record, sort_keys=True, separators=(",", ":"))
    assert hashlib.sha256(text.encode()).hexdigest() == checksum


def follow(seats, seed, scarce=False):
    """Tracks every card of a random game by the book, and gives the rare steps that it took."""
    random = Random(seed)
    game = deal_at_random(BLUFF, seats, {}, random)
    cards = book.DoubleBluff(game.secret.hex(), seats)
    if scarce:  # With no stock and some short hands, the cards run out.
        state, cards.stock = game.state.but(stock=()), []
        for seat in range(seats // 2):
            cards.hands[seat] = cards.hands[seat][:2]
            state = state.with_player(seat, hand=tuple(cards.hands[seat]), count=2)
        game = Game.resume(BLUFF, game.secret, state.as_json())
    for step in play_out(game, seats, random):
        before, after, key = step.before.state, step.after.state, step.phase.key
        if step.move or not after.phase:
            continue
        players = {seat: before.players[seat] for seat in before.playing}
        if before.phase == "exchange":
            picks = {(s, to): card for s in players for to, card in players[s].picks.items()}
            cards.exchange(key, debts_in(before), picks)
        if before.phase == "claim":
            shown = {
                s: p.claim.card if p.claim else cards.absent(key, s) for s, p in players.items()
            }
        if len(after.rounds) > len(before.rounds):
            cards.settle(key, shown, debts_in(after), after.rounds[-1].out)
        assert cards.hands == {seat: [*after.players[seat].hand] for seat in after.playing}
        assert (cards.stock, cards.discards) == ([*after.stock], [*after.discards])
    return cards.rarities


def debts_in(state):
    return {(debt.debtor, debt.creditor) for debt in state.rounds[-1].debts}


@pytest.mark.slow
def test_every_later_draw_of_double_bluff_is_as_the_manual_says():
    games = [(3, 0), (4, 1), (5, 2), (8, 3), (9, 4), *((10, seed, True) for seed in range(4))]
    met = set().union(*(follow(*game) for game in games))
    assert met == {"discards", "new deck", "second pass"}
