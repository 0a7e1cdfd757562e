import math
from datetime import date, datetime, time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import MatineeError
from providers.files.cells import clock_time, dates, number, numbers, read_dates, whole_number
from providers.files.tables import read_table


def column(*cells):
    return read_table("\n".join(["x;other", *(f"{cell};-" for cell in cells)]).encode(), "t.csv", {"x": ()})


@pytest.mark.parametrize(
    ("cell", "value"),
    [("4.5", 4.5), ("4,5", 4.5), ("−0,106", -0.106), ("1.234,5", 1234.5), ("1,234.5", 1234.5), ("1e3", 1000)]
    + [(cell, None) for cell in ("", "four", "inf", "1e999", "4,5,6", "1_0")],
)
def test_numbers_are_read_with_either_decimal_mark(cell, value):
    assert number(cell) == value


@pytest.mark.parametrize(("cell", "value"), [("2012.0", 2012), ("2,012", 2012), ("105,000", 105_000), ("4.5", None)])
def test_whole_numbers_survive_a_spreadsheet(cell, value):
    assert whole_number(cell) == value


def test_a_column_of_numbers_names_the_line_of_a_bad_one():
    first, blank = numbers(column("3,5", "N/A"), "x")
    assert first == 3.5 and math.isnan(blank)
    with pytest.raises(MatineeError, match="line 3: x should be a number, not 'good'"):
        numbers(column("1", "good"), "x")


@pytest.mark.parametrize(
    ("cell", "value"),
    [(cell, time(19, 30)) for cell in ("19:30", "19.30", "19h30", "7:30pm", "7:30\u202fPM", "7:30 p.m.", "19:30:00")]
    + [("12:00am", time(0)), ("12pm", time(12)), ("7", None), ("25:00", None), ("noonish", None)],
)
def test_clock_times_are_read_in_either_style(cell, value):
    assert clock_time(cell) == value


@pytest.mark.parametrize(
    "cell",
    [
        "2015-03-01",
        "20150301",
        "2015/3/1",
        "1 March 2015",
        "01-Mar-15",
        "Sun Mar  1 00:00:00 2015",
        "1.3.2015",
        "42064",
    ],
)
def test_a_date_that_can_be_read_one_way_needs_no_evidence(cell):
    assert read_dates([cell]).values[0].date() == date(2015, 3, 1)


def test_one_part_above_twelve_decides_for_the_whole_file():
    assert read_dates(["01/02/2024", "29/4/2015"]).values[0].month == 2
    assert read_dates(["01/02/2024"], evidence=["4/18/26"], day_first=True).values[0].month == 1


def test_an_undecided_or_mixed_order_is_reported_and_never_guessed():
    read = read_dates(["01/02/2024", "03/03/2024", "", "soon", "March", "2024-13-01"])
    assert (read.ambiguous, read.unreadable) == ([0], [3, 4, 5])
    assert [value and value.day for value in read.values] == [None, 3, None, None, None, None]
    assert read_dates(["13/1/2024", "1/13/2024", "1/2/2024"], day_first=True).ambiguous == [2]
    with pytest.raises(MatineeError, match="line 2: x '01/02/2024' could be day/month or month/day"):
        dates(column("01/02/2024"), "x")


@pytest.mark.parametrize(
    ("cell", "moment"),
    [
        ("24/01/2025 7:30 PM", "2025-01-24T19:30"),
        ("2025-01-24 19.30", "2025-01-24T19:30"),
        ("2025-01-24T19:30+01:00", "2025-01-24T19:30+01:00"),
        ("1737747000", "2025-01-24T19:30Z"),
    ],
)
def test_times_and_offsets_are_kept(cell, moment):
    assert read_dates([cell]).values == [datetime.fromisoformat(moment)]


@given(st.lists(st.dates(date(1900, 1, 1), date(2099, 1, 1)), max_size=5), st.sampled_from(["%d/%m/%Y", "%m/%d/%Y"]))
def test_a_date_is_right_or_called_ambiguous(days, layout):
    read = read_dates([day.strftime(layout) for day in days])
    assert all(row in read.ambiguous or read.values[row].date() == day for row, day in enumerate(days))


@given(st.text("0123456789/.-: +TZapmJan", max_size=24))
def test_any_cell_is_read_or_reported(cell):
    read = read_dates([cell])
    assert read.values[0] or read.ambiguous or read.unreadable or cell.lower() in ("", "-", "na", "n/a", "nan")
