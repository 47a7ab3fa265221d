from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from league.transfer.importing import dates, numbers
from league.transfer.importing.problems import BadCell, BadFile
from tests.league.transfer.importing.files import HEADER, read


def days(*cells, **choices):
    file = HEADER + "".join(f'Ada,1,"{cell}"\n' for cell in cells)
    return [day for _name, _chips, day in read(file, **choices)]


@pytest.mark.parametrize("day_first", [None, True, False])
@pytest.mark.parametrize(
    "cell",
    [
        *("2024-03-04", "2024/3/4", "2024.03.04", "20240304", "2024 03 04", "Mon 2024-03-04"),
        *("2024-03-04 10:11:12", "2024-03-04T23:30:00-05:00", "2024-03-04 08:00 CET"),
        *("4 March 2024", "March 4th, 2024", "04-Mar-24", "Monday, 4 MAR 2024 8:05 pm"),
    ],
)
def test_a_year_first_or_a_months_name_is_never_ambiguous(cell, day_first):
    assert days(cell, day_first=day_first) == ["2024-03-04"]


@pytest.mark.parametrize(
    "cell", ["03/04/2024", "3.4.24", "03-04-2024 20:00", "3. 4. 2024", "030424"]
)
def test_with_nothing_to_tell_day_from_month_the_dealer_must(cell):
    with pytest.raises(BadFile, match=r"Line 4: .* is ambiguous") as refusal:
        days("2024-03-25", "05/05/2024", cell)
    assert refusal.value.choice == "day_first"
    assert days(cell, day_first=True) == ["2024-04-03"]
    assert days(cell, day_first=False) == ["2024-03-04"]


def test_one_date_that_tells_settles_the_whole_file():
    assert days("03/04/2024", "25/04/2024") == ["2024-04-03", "2024-04-25"]
    assert days("03/04/2024", "04/25/2024") == ["2024-03-04", "2024-04-25"]


def test_dates_in_both_orders_are_refused():
    with pytest.raises(BadFile, match=r"Line 2: .* day first.\nLine 3: .* month first"):
        days("25/04/2024", "04/25/2024")
    with pytest.raises(BadFile, match=r"Line 2: .* is no date with the month first"):
        days("25/04/2024", day_first=False)


@pytest.mark.parametrize(
    "cell",
    [
        *("March 2024", "2024-03", "4 March", "25/03", "2024", "Monday", "5", "10:30"),
        *("Monday March 2024", "January 2000", "1 January", "29 February", "31st"),
    ],
)
def test_a_date_is_never_filled_in(cell):
    with pytest.raises(BadFile, match=r"Line 2: .* needs a day, a month and a year"):
        days(cell)


@pytest.mark.parametrize("cell", ["soon", "2023-02-29", "2024-13-01", "0224-03-04"])
def test_what_is_no_date_is_refused(cell):
    with pytest.raises(BadFile, match=r"Line 2: .* is not a date"):
        days(cell)


def test_a_spreadsheets_count_of_days_is_named_for_what_it_is():
    with pytest.raises(BadFile, match="Format the column as dates"):
        days("45355")


@given(st.dates(date(1990, 1, 1), date(2060, 1, 1)), st.sampled_from("/.- "))
def test_any_day_reads_back_in_either_order(day, mark):
    assert dates.read_date(day.strftime(mark.join(["%d", "%m", "%Y"])), True) == day
    assert dates.read_date(day.strftime(mark.join(["%m", "%d", "%Y"])), False) == day


@pytest.mark.parametrize(
    ("count", "cells"),
    [
        (5, ["5", "5.0", "5,0", "+5", "05", "5.00"]),
        (-5, ["-5", "−5", "- 5", "(5)", "5-", "-5,0", "'-5"]),
        (1200, ["1200", "1 200", "1'200", "1,200.00", "1.200,0", "1.2E+03"]),
    ],
)
def test_chips_may_be_written_in_many_ways(count, cells):
    assert {numbers.read_chips(cell) for cell in cells} == {count}


@pytest.mark.parametrize(
    "cell", ["five", "2.5", "1.2345e1", "NaN", "1,2,0", "--5", "1000001", "(5"]
)
def test_chips_are_a_whole_number(cell):
    with pytest.raises(BadCell):
        numbers.read_chips(cell)


def test_a_mark_that_may_be_decimal_or_thousands_must_be_settled():
    with pytest.raises(BadCell, match="ambiguous") as refusal:
        numbers.read_chips("2.000")
    assert refusal.value.choice == "decimal_mark"
    assert (numbers.read_chips("2.000", "."), numbers.read_chips("2.000", ",")) == (2, 2000)
    with pytest.raises(BadCell, match="not a whole number"):
        numbers.read_chips("2.500", ".")
