"""No test here may use the database, and pytest-django fails any that does."""

import re

import pytest
from django.core.management import CommandError, call_command

from games.engine.bots import Bot, Trial
from games.engine.registry import get_registry
from tests.games.engine.toy import Bid, Toy


class Cheat(Bot):
    def move(self, view, random):
        return Bid(type="bid", seat=view.seat + 1, amount=1)


class Measured(Toy):
    bots = {"cheat": Cheat()}
    trials = (Trial("mean of a die", lambda _bot, random: random.randint(1, 6)),)


@pytest.fixture(autouse=True)
def toy(monkeypatch):
    monkeypatch.setitem(get_registry().rulesets, ("toy", 1), Measured())


def arena(capsys, *arguments):
    call_command("arena", *arguments)
    return capsys.readouterr()


def test_it_prints_each_figure_with_its_interval_and_shows_its_progress_apart(capsys):
    said = arena(capsys, "Toy", "--against", "Random", "--games", "100", "--seats", "3")
    heading, match, trial = said.out.splitlines()
    assert heading == "Toy, 3 seats, 100 games each, seed 1, with 95% intervals"
    shares = re.fullmatch(r"random against 2 random: win share (.+)% \((.+)% to (.+)%\)", match)
    mean, low, high = map(float, shares.groups())
    assert low < min(mean, 33.3) <= max(mean, 33.3) < high < low + 20
    low, high = re.fullmatch(r"random alone: mean of a die .+ \((.+) to (.+)\)", trial).groups()
    assert float(low) < 3.5 < float(high) < float(low) + 1
    assert "0/100" in said.err


def test_a_seed_gives_the_same_figures_again_and_another_seed_others(capsys):
    first, again, other = (
        arena(capsys, "toy", "--against", "random", "--games", "30", "--seed", seed).out
        for seed in "112"
    )
    assert first == again
    assert first.splitlines()[1:] != other.splitlines()[1:]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["chess"], "There is no game “chess”. Choose one of: double-bluff, liars-clue, toy."),
        (["toy", "--bot", "wise"], "There is no bot “wise”. Choose one of: random, cheat."),
        (["toy", "--against", "wise"], "There is no bot “wise”"),
        (["toy", "--seats", "0"], "toy is not for 0 seats. Choose one of: 2, 3."),
        (["toy", "--games", "1"], "An interval needs at least 2 games."),
        (["toy"], "A bot broke the rules in game 0: Bid for yourself."),
    ],
)
def test_what_cannot_be_played_is_refused_in_one_line(arguments, message):
    with pytest.raises(CommandError, match=re.escape(message)):
        call_command("arena", *arguments)
