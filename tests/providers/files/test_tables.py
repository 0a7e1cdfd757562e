import csv
import gzip
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import MatineeError
from providers.files.tables import decode, read_bytes, read_table

REQUIRED, OPTIONAL = {"title": ("name",)}, {"year": (), "watched date": ()}


def read(text, **options):
    return read_table(text.encode() if isinstance(text, str) else text, "films.csv", REQUIRED, OPTIONAL, **options)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("text", ["é", "Name\n8½\n", "!“x” – y…", "# coding: cp1252\nLéon", "A£"])
def test_short_files_come_out_right_in_each_encoding(text, encoding):
    assert decode(text.encode(encoding), "films.csv") == text


@pytest.mark.parametrize(
    "text",
    [
        "Title,Year\nAmélie,2001\n",
        "```csv\nTitle,Year\nAmélie,2001\n```\n",
        "year;NAME\r2001;Amélie",
        "sep=;\r\nTitle;Year\r\nAmélie;2001\r\n",
        'My films, as of today\n\n Title \tYear\t\n\t\t\n"Amélie"\t2001\t\n\n',
        'Title, Year\nTitle, Year\n "Amélie" , 2001\n',
        ",Title,Year\n0,Amélie,2001\n",
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(text):
    assert read(text).columns == {"title": ["Amélie"], "year": ["2001"]}


def test_rows_keep_the_line_on_which_they_start():
    table = read('Films\nTitle,Watched_Date\n\n"Two\nlines",x\nHeat\n')
    assert (table["title"], table["watched date"], table["year"]) == (["Two\nlines", "Heat"], ["x", ""], ["", ""])
    assert str(table.fault(1, "odd")) == "films.csv, line 6: odd"


def test_a_columns_own_name_wins_over_a_synonym_and_the_rest_can_be_kept():
    table = read("Name,Title,context:Mood\na,b,c\n", keep_others=True)
    assert (table["title"], table.others) == (["b"], {"Name": ["a"], "context:Mood": ["c"]})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("Film;Year\nHeat;1995", "no column named 'title'; its header reads: Film, Year"),
        ("Title,Year,year\nHeat,1,2", "two columns named 'Year'"),
        ('Title,Year\nHeat,1995\n"Up,2009\nJaws,1975\n', "line 3: a quote is opened"),
        ("Title,Year\nI, Tonya,2017\n", "line 2: more cells than the header"),
        ("Title\n" + "x" * 200_000, "line 2: a cell is too long"),
        (b"PK\x03\x04\x00\x00", "not a text file"),
        ("Title" + ",x" * 2000, "more than 1000 columns"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_a_fault_is_named(text, message):
    with pytest.raises(MatineeError, match=message):
        read(text)


def test_overlong_rows_can_be_set_aside():
    table = read("Title,Year\nI, Tonya,2017\nHeat,1995\n", skip_overlong=True)
    assert (table["title"], table.overlong) == (["Heat"], [2])


def test_the_size_limit_holds_after_unpacking(tmp_path):
    path = tmp_path / "films.csv.gz"
    path.write_bytes(gzip.compress(b"a" * 1000))
    assert read_bytes(path) == b"a" * 1000
    with pytest.raises(MatineeError, match="larger than the limit"):
        read_bytes(path, max_bytes=999)
    path.write_bytes(path.read_bytes()[:-9])
    with pytest.raises(MatineeError, match="not a whole gzip"):
        read_bytes(path)


cell = st.text(st.characters(exclude_categories=["Cs", "Cc"]) | st.sampled_from(',;\t"\n'), min_size=1, max_size=12)


@given(st.lists(st.tuples(cell.filter(str.strip), cell), max_size=6), st.sampled_from(",;\t"), st.booleans())
def test_whatever_a_spreadsheet_writes_is_read_back(rows, separator, wide):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows([("Title", "Year"), *rows])
    table = read(out.getvalue().encode("utf-16" if wide else "utf-8"))
    assert list(zip(table["title"], table["year"], strict=True)) == [(a.strip(), b.strip()) for a, b in rows]


@given(st.binary(max_size=60))
def test_any_bytes_give_a_table_or_a_clear_error(data):
    try:
        table = read(b"Title,Year\n" + data)
    except MatineeError as error:
        assert str(error).startswith("films.csv")
    else:
        assert len(table["title"]) == len(table.lines)
