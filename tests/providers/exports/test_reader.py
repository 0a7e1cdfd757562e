import io
import json
import struct
import zipfile
from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.domain.film import FilmRef
from engine.errors import MatineeError
from providers.exports import MAX_BYTES, UnclearExportError, read_export

IMDB = """Const,Your Rating,Date Rated,Title,Title Type,IMDb Rating,Runtime (mins),Year,Release Date,Directors
tt0116282,9,2020-03-04,Fargo,Movie,8.1,98,1996,1996-04-25,"Joel Coen, Ethan Coen"
tt2802850,10,2020-03-05,Fargo,TV Series,8.8,53,2014,2014-04-15,
tt0110413,5,2021-01-02,Léon,Movie,8.5,110,1994,1994-09-14,Luc Besson
"""
RATINGS = "Date,Name,Year,Letterboxd URI,Rating\n2024-05-01,Léon,1994,u,3.5\n2024-05-01,Heat,1995,u,5\n"
DIARY = """Date,Name,Year,Letterboxd URI,Rating,Rewatch,Tags,Watched Date
2023-02-02,Heat,1995,u,4,Yes,,2023-02-01
2022-01-01,Heat,1995,u,3,,,2021-12-31
2022-01-01,Heat,1986,u,,,,2021-12-30
"""
FILMS = "Date,Name,Year,Letterboxd URI\n2024-05-01,Up,2009,u\n"
HEAT = {"title": "Heat", "year": 1995, "ids": {"imdb": "tt0113277", "tmdb": 949}}


def read(text, name="export.csv", **options):
    return read_export(text.encode() if isinstance(text, str) else text, name, **options)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method) as archive:
        for name, text in files.items():
            archive.writestr(name, text if isinstance(text, str) else json.dumps(text))
    return content.getvalue()


def brief(entries):
    return {(entry.ref.title, entry.ref.year, entry.rating, entry.at and entry.at.date()) for entry in entries}


def test_imdb_ratings_become_stars_and_tv_is_counted():
    export = read(IMDB)
    assert brief(export.rated) == {("Fargo", 1996, 4.5, date(2020, 3, 4)), ("Léon", 1994, 2.5, date(2021, 1, 2))}
    assert export.rated[0].ref == FilmRef("Fargo", 1996, ("Joel Coen", "Ethan Coen"), ("imdb:tt0116282",))
    assert (export.source, export.watched, sum(export.skipped.values())) == ("IMDb", export.rated, 1)


@pytest.mark.parametrize(
    "saved",
    [
        IMDB.encode("cp1252"),
        IMDB.encode("utf-8-sig"),
        IMDB.replace("\n", "\r").encode("utf-16"),
        "My films\n\n" + IMDB.replace("Your Rating", "YOUR RATING").replace(",1996,", ",1996.0,"),
        IMDB.replace("2020-03-04", "4/3/2020").replace("1996-04-25", "25/4/1996"),
        IMDB.replace("2020-03-04", "3/4/20").replace("1996-04-25", "4/25/96"),
        IMDB.replace("Movie", "Película").replace("TV Series", "Fernsehserie"),
        IMDB.replace("Movie", "映画").replace("TV Series", "テレビシリーズ"),
        zipped({"folder/7f3a.csv": IMDB, "__MACOSX/folder/._7f3a.csv": "\0"}),
    ],
    ids=range(9),
)
def test_a_file_reads_the_same_however_it_was_saved(saved):
    assert read(saved) == read(IMDB)


def test_dates_that_could_be_either_way_round_are_unknown_and_the_rating_is_kept():
    assert brief(read("Date;Name;Year;Rating\n05/01/2023;Up;2009;4,5\n").rated) == {("Up", 2009, 4.5, None)}


def test_an_imdb_watchlist_row_may_be_rated():
    export = read("Position,Const,Title,Year,Your Rating,Date Rated\n1,tt0000001,A,2001,,\n2,tt0000002,B,2002,8,\n")
    assert (len(export.watchlist), brief(export.watched)) == (2, {("B", 2002, 4, None)})


def test_imdbs_oldest_layout_is_ratings_when_every_row_is_rated():
    header = '"position","const","created","Title","Title type","You rated","Year"\n'
    row = '"1","tt1049413","Sun Mar  1 00:00:00 2015","Up","Feature Film","{}","2009"\n'
    rated, listed = read(header + row.format(8)), read(header + row.format(""))
    assert (brief(rated.rated), rated.watchlist) == ({("Up", 2009, 4, date(2015, 3, 1))}, ())
    assert (len(listed.watchlist), listed.watched) == (1, ())


def test_a_diary_gives_each_film_its_latest_rating():
    assert brief(read(DIARY).watched) == {("Heat", 1995, 4, date(2023, 2, 1)), ("Heat", 1986, None, date(2021, 12, 30))}


def test_a_letterboxd_zip_takes_the_present_rating_and_the_diarys_date():
    stray = DIARY.replace("Heat", "Deleted")
    files = {"ratings.csv": RATINGS, "diary.csv": DIARY, "watchlist.csv": FILMS, "comments.csv": "Date,Content,Comment"}
    files |= {"deleted/diary.csv": stray, "orphaned/diary.csv": stray, "lists/mine.csv": stray, "profile.csv": stray}
    export = read(zipped({f"my watchlist/{name}": text for name, text in files.items()}), "x.zip")
    assert brief(export.rated) == {("Heat", 1995, 5, date(2023, 2, 1)), ("Léon", 1994, 3.5, date(2024, 5, 1))}
    assert (len(export.watched), [entry.ref.title for entry in export.watchlist]) == (3, ["Up"])


def test_a_bare_list_is_told_by_its_name_or_asked_about():
    assert read(FILMS, "watched (1).csv").watched
    assert read(FILMS, "Watchlist.csv").watchlist
    with pytest.raises(UnclearExportError):
        read(FILMS, "films.csv")
    assert read(FILMS, "films.csv", meaning="watchlist").watchlist


def test_reads_matinees_own_export():
    export = read("imdbID,Title,Year,Rating,WatchedDate\ntt1049413,Up,2009,4.5,2025-01-24\n,'+1,2013,,\n")
    assert brief(export.watched) == {("Up", 2009, 4.5, date(2025, 1, 24)), ("+1", 2013, None, None)}
    assert (export.source, export.rated[0].ref.aliases) == ("Matinee", ("imdb:tt1049413",))


def test_a_bad_row_costs_only_itself():
    export = read(RATINGS + "2024-05-01,Up,2009,u,11\n2024-05-01,,2009,u,4\n1,2,3,4,5,6,7\n")
    assert (len(export.rated), len(export.watched)) == (2, 3)
    assert export.skipped == {"unreadable rating": 1, "no title": 1, "unreadable row": 1}


def test_a_trakt_zip_joins_its_files_and_leaves_other_lists_alone():
    unknown = {"title": "New", "year": None, "ids": {"imdb": None}}
    files = {
        "ratings/ratings-movies-1.json": [{"rated_at": "2026-01-11T10:00:00.000Z", "rating": 7, "movie": HEAT}],
        "watched-history-1.json": [
            {"watched_at": "2026-01-10T22:00:00.000Z", "movie": HEAT},
            {"watched_at": "1970-01-01T00:00:00.000Z", "movie": unknown},
            {"watched_at": "2026-01-09T22:00:00.000Z", "episode": {}, "show": {}},
        ],
        "lists-watchlist.json": [{"listed_at": "2026-02-01T10:00:00.000Z", "movie": unknown}],
        "lists-list-1-best.json": [{"listed_at": "2026-02-01T10:00:00.000Z", "movie": HEAT}],
        "user-profile.json": {"name": "x"},
    }
    export = read(zipped(files), "trakt.zip")
    assert brief(export.watched) == {("Heat", 1995, 3.5, date(2026, 1, 10)), ("New", None, None, None)}
    assert (len(export.watchlist), sum(export.skipped.values())) == (1, 1)


def understated(content):
    """The same zip, whose directory says that its one member is small."""
    at = content.rindex(b"PK\x01\x02") + 24
    return content[:at] + struct.pack("<I", 100) + content[at + 4 :]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"x" * (MAX_BYTES + 1), "larger than"),
        (lambda: zipped({"ratings.csv": "0" * 65_000_000}), "unpacks to more"),
        (lambda: understated(zipped({"ratings.csv": "0" * 1_000_000})), "damaged"),
        (lambda: zipped({"ratings.csv": RATINGS}, zipfile.ZIP_BZIP2), "compression"),
        (lambda: zipped({f"{n}.csv": "" for n in range(5001)}), "more than 5,000 files"),
        (lambda: zipped({"ratings.csv": RATINGS})[:60], "damaged"),
        (lambda: zipped({"xl/workbook.xml": "<x/>"}), "save it as CSV"),
        (lambda: zipped({"photo.jpg": "x"}), "does not look like"),
        (lambda: RATINGS + "a,b\n" * 200_000, "lines"),
        (lambda: json.dumps([0] * 200_001), "items"),
        (lambda: "[" * 100_000, "JSON"),
        (lambda: "Letterboxd list export v7\nDate,Name,Tags\n", "is a Letterboxd list"),
        (lambda: "Name,Price\nBread,2\n", "needs a Name or Title column with a Year"),
        (lambda: "", "empty"),
    ],
)
def test_refuses_with_the_cause(make, cause):
    with pytest.raises(MatineeError, match=cause):
        read(make())


@given(
    st.sampled_from([IMDB.encode(), zipped({"diary.csv": DIARY}), json.dumps([{"rating": 7, "movie": HEAT}]).encode()]),
    st.integers(0, 400),
    st.binary(min_size=1, max_size=4),
)
def test_a_damaged_file_is_refused_or_gives_valid_ratings(content, at, damage):
    with suppress(MatineeError):
        export = read(content[:at] + damage + content[at + len(damage) :])
        assert all(0.5 <= entry.rating <= 5 and entry.ref.title for entry in export.rated)


def test_reads_every_real_layout(shared):
    counts = {
        path.name: (
            len((export := read(path.read_bytes(), path.name)).rated),
            len(export.watched),
            len(export.watchlist),
        )
        for path in (shared / "services" / "samples" / "exports").iterdir()
    }
    assert counts["letterboxd-export.zip"] == (8, 9, 2)
    assert counts["imdb-watchlist.csv"] == (1, 1, 2)
    assert counts["imdb-b-cp1252.csv"] == counts["imdb-b-resaved-dmy.csv"] == (5, 5, 0)
    assert all(any(count) for count in counts.values())


def test_imdbs_date_added_dates_a_rating():
    sheet = b"Const,Your Rating,Date Added,Title,Title Type,Year\ntt0116282,8,2016-11-20,Fargo,movie,1996\n"
    assert read_export(sheet, "ratings.csv").rated[0].at.date() == date(2016, 11, 20)


def test_a_json_list_longer_than_one_read_is_read_whole():
    items = [{"rating": 8, "movie": {"title": f"Reel {n} 🎞", "year": 1990}} for n in range(9000)]
    text = json.dumps(items, indent=2, ensure_ascii=False)
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        assert len(read_export(text.encode(encoding), "ratings.json").rated) == len(items)
    for broken in (text[:-1], text + "[]", text.replace("},\n  {", "}\n  {")):
        with pytest.raises(MatineeError, match="not whole, valid JSON"):
            read_export(broken.encode(), "ratings.json")
