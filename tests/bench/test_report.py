from bench.report import report
from bench.terms import LEAGUES, PARTS, STACKS, Size, Terms

TERMS = Terms(Size(10_000, 100_000, 32), STACKS, LEAGUES, PARTS, due=2000, seconds=2, rounds=3)


def verdicts(rounds):
    lines = report(TERMS, rounds).splitlines()
    return [line for line in lines if line.endswith(("| yes |", "| no |"))]


def test_a_ratio_is_taken_within_each_round():
    rounds = [
        {("sqlite, large", "polls"): {"rate": polls}, ("sqlite, large", "empty"): {"rate": empty}}
        for polls, empty in [(10, 100), (200, 1000), (100, 200)]
    ]
    assert verdicts(rounds) == [
        "| Unchanged polls over the empty view, SQLite | 0.200 (0.100 to 0.500) "
        "| 0.25 or more | no |"
    ]


def test_a_time_has_to_stay_under_its_target():
    pages = {
        (f"{stack}, {league}", "home"): {"rate": 1, "p95": p95}
        for stack, times in {"sqlite": (10, 15), "postgres": (10, 16)}.items()
        for league, p95 in zip(("small", "large"), times, strict=True)
    }
    assert verdicts([pages]) == [
        "| The home page's p95, large league over small, SQLite | 1.50 | 1.5 or less | yes |",
        "| The home page's p95, large league over small, PostgreSQL | 1.60 | 1.5 or less | no |",
    ]


def test_without_its_yardstick_a_part_has_a_rate_and_no_verdict():
    rounds = [{("postgres, large", "moves"): {"rate": 300, "p50": 100, "server": 2}}]
    assert verdicts(rounds) == []
    assert "| moves | postgres, large | 300 | 100 |  |  | 2.00 |  |  |" in report(TERMS, rounds)
