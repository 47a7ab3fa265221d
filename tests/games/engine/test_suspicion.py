from itertools import compress, permutations, product
from math import prod
from random import Random

import pytest

from bench.collusion.double_bluff import BluffLeague
from bench.collusion.seasons import FRIENDS, Cheat, Season
from games.engine import conformance
from games.engine.evidence import Evidence, Observation
from games.engine.requirements import Nonconforming
from games.engine.suspicion import list_chances_of_totals, weigh_evidence
from games.rulesets.liars_clue.ruleset import LiarsClue


class Plain(Evidence):
    def observe(self, state):
        return [Observation(0, 0, True, 0.5)]

    def describe(self, player, other, count):
        raise NotImplementedError


def test_the_chances_of_each_total_are_those_of_every_way_it_can_come_about():
    chances, points, counted = [0.2, 0.5, 0.9, 0.35], [1, 2, 1, 2], [0] * 7
    for way in product((True, False), repeat=4):
        each = (chance if is_so else 1 - chance for chance, is_so in zip(chances, way, strict=True))
        counted[sum(compress(points, way))] += prod(each)
    assert list_chances_of_totals(chances, points, 0) == pytest.approx(counted)
    doubted = list_chances_of_totals(chances, points, 0.5)
    assert sum(doubted) == pytest.approx(1)
    assert (doubted[0] > counted[0], doubted[-1] > counted[-1]) == (True, True)


def test_the_chance_allows_for_every_pair_that_was_looked_at():
    def chance_among(members):
        pairs = [*permutations(range(members), 2)]
        game = [Observation(*pair, pair == (0, 1), 0.5) for pair in pairs]
        return weigh_evidence({"coin": (Plain(), [game] * 10)}).findings[0].chance

    assert chance_among(2) == pytest.approx(1 - (1 - 2**-10) ** 2)
    assert chance_among(10) == pytest.approx(1 - (1 - 2**-10) ** 90)


def test_honest_coins_are_flagged_no_more_often_than_it_says():
    random, pairs, flagged = Random(1), [*permutations(range(4), 2)], 0
    for _league in range(400):
        games = [[Observation(*p, random.random() < 0.3, 0.3) for p in pairs] for _ in range(12)]
        flagged += weigh_evidence({"coin": (Plain(), games)}).findings[0].is_flagged
    assert 2 <= flagged <= 400 / 25 + 8


def test_the_kit_refuses_an_observation_that_makes_no_sense():
    class Careless(LiarsClue):
        evidence = Plain()

    with pytest.raises(Nonconforming, match="two seats"):
        conformance.check(Careless(), games=1)


@pytest.mark.slow
def test_a_simulated_season_flags_its_cheats_and_nobody_else():
    season = Season(BluffLeague(1))
    assert season.list_flagged(None) == set()
    assert season.list_flagged(Cheat("feeds", 0.8)) == {frozenset(FRIENDS[0])}
