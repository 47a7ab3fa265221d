from bench.arithmetic import choose_next_size
from bench.report import report
from bench.terms import PARTS, RIVAL, STACKS, Size, Terms

TERMS = Terms(Size(10_000, 100_000, 8), [*STACKS], PARTS, 100, 1, 2000, 2000, 20, 2, rounds=3)


def verdicts(rounds):
    lines = report(TERMS, rounds).splitlines()
    return [line for line in lines if line.endswith(("| yes |", "| no |"))]


def test_a_ratio_is_taken_within_each_round():
    rounds = [
        {("sqlite", "taps"): {"server": tap}, (RIVAL, "moves"): {"server": move}}
        for tap, move in [(10, 2), (9, 3), (24, 4)]
    ]
    assert verdicts(rounds) == [
        "| CPU for a tap over boardgame.io's for a move | SQLite | 5.00 (3.00 to 6.00) "
        "| 4 or less | no |"
    ]


def test_the_tables_must_reach_their_target_and_a_time_stay_under_its_own():
    evenings = {
        ("sqlite", "evening"): {"tables": 100, "news": 251},
        ("postgres", "evening"): {"tables": 60, "news": 250},
    }
    assert [line.split()[-2] for line in verdicts([evenings])] == ["yes", "no", "no", "yes"]


def test_without_its_yardstick_a_part_has_a_rate_and_no_verdict():
    rounds = [{("postgres", "taps"): {"rate": 300, "p50": 100, "server": 2}}]
    assert verdicts(rounds) == []
    assert "| taps | postgres | 300 | 100 |  |  | 2.00 |  |  |" in report(TERMS, rounds)


def test_the_search_for_the_limit_grows_until_an_evening_fails_and_then_halves():
    assert choose_next_size({20: True, 100: True}) == 150
    assert choose_next_size({20: True, 100: False}) == 60
    assert choose_next_size({20: False, 100: False}) == 10
