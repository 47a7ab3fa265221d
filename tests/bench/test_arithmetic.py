import pytest

from bench.arithmetic import figure, measure_waits, of_closings, percentile, spread


@pytest.mark.parametrize(
    ("count", "per_cent", "expected"), [(100, 50, 50), (100, 99, 99), (10, 95, 10), (1, 50, 1)]
)
def test_a_percentile_is_a_value_that_was_seen(count, per_cent, expected):
    assert percentile(range(count, 0, -1), per_cent) == expected


def test_requests_give_a_rate_and_milliseconds():
    measures = measure_waits([0.25] * 19 + [2], seconds=4)
    assert measures == {"rate": 5, "p50": 250, "p95": 250, "p99": 2000}


def test_the_wait_for_the_sweep_is_lateness_and_no_part_of_its_rate():
    assert of_closings([2, 2.25, 2.5]) == {"rate": 4, "p50": 2250, "p95": 2500, "p99": 2500}


@pytest.mark.parametrize(
    ("value", "text"), [(0, "0"), (0.04567, "0.0457"), (1.5, "1.50"), (12345.6, "12,346")]
)
def test_a_figure_has_three_significant_digits(value, text):
    assert figure(value) == text


def test_a_spread_is_the_median_and_the_extremes():
    assert spread([9, 1, 2]) == "2.00 (1.00 to 9.00)"
    assert spread([2]) == "2.00"
