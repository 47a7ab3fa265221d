import re

from examples.goofspiel.goofspiel import Bid, Goofspiel, worth
from games.engine.game import Game
from tests import CHECKOUT

EXAMPLE = CHECKOUT / "examples/goofspiel"


def code(text):
    return [line for line in text.splitlines() if line]


def test_the_guide_builds_the_example_and_nothing_else():
    guide = (CHECKOUT / "docs/writing-a-game.md").read_text().partition("\n## Reference")[0]
    blocks = re.findall(r"```\w+\n(.*?)```", guide, re.DOTALL)
    files = ("pyproject.toml", "goofspiel.py", "test_goofspiel.py")
    assert code("".join(blocks)) == code("".join((EXAMPLE / name).read_text() for name in files))


def test_it_imports_nothing_of_the_site_but_the_engine():
    imported = re.findall(r"^(?:from|import) (\S+)", (EXAMPLE / "goofspiel.py").read_text(), re.M)
    assert {name for name in imported if not name.startswith("games.engine.")} == {
        "random",
        "typing",
    }


def test_a_tied_prize_joins_the_next():
    game = Game.deal(Goofspiel(), b"secret", 3, {})
    prizes = (*game.state.stake, game.state.pile[0])
    game = game.act(0, Bid(card="KS")).act(1, Bid(card="KH")).expire()
    assert (game.state.stake, game.step.missed) == (prizes, (2,))
    game = game.act(1, Bid(card="3H")).expire()
    assert game.state.points == (0, worth(*prizes), 0)


def test_a_silent_table_pays_nobody():
    game = Game.deal(Goofspiel(), b"secret", 2, {})
    while game.phase:
        game = game.expire()
    assert (game.result.winners, game.result.chips) == ((), (0, 0))
