import re

import numpy as np
import pytest

from engine.errors import MatineeError
from providers.ratings.files import parse_ratings
from providers.ratings.film_files import parse_films
from providers.ratings.film_sources import parse_listed


def rows(text, encoding="utf-8"):
    history = parse_ratings(text.encode(encoding), "r.csv", {})
    users, items = (history.users[at] for at in history.user), (history.films[at].id for at in history.film)
    return list(zip(users, items, history.rating.tolist(), history.at.tolist(), strict=True))


@pytest.mark.parametrize(
    "text",
    [
        "user,item,rating,timestamp\n1,tt0012345,4.5,1365029107\n2,77,3,1365029108\n",
        "userId,movieId,rating,timestamp\r\n1,12345,4.5,1365029107\r\n2,77,3.0,1365029108\r\n",
        "My ratings;;;\n\nRating;User;Item;Timestamp\n4,5;1;12345;1365029107\n;;;\n3;2.0;77;1365029108\n",
        "user,item,rating,timestamp\n1,12345,4.5,2013-04-03 22:45:07\n2,77,3,2013-04-03T22:45:08Z\n",
        'user,item,rating,timestamp\n1,"12,345",4.5,1365029107\n2,7.7E+01,3,1365029108\n',
        "1::0012345::4.5::1365029107\n2::0000077::3::1365029108\n",
        '"1::0012345::4.5::1365029107"\r\n\r\n"2::0000077::3::1365029108"\r\n',
        "1,,12345,,4.5,,1365029107\n2,,77,,3,,1365029108\n",
        "1;12345;4,5;1365029107\n2;77;3;1365029108\n",
        "1\t12345\t4.5\t1365029107\n2\t77\t3\t1365029108",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_every_layout_gives_the_same_ratings(text, encoding):
    assert rows(text, encoding) == [("1", "12345", 4.5, 1365029107), ("2", "77", 3, 1365029108)]


def test_criteria_and_contexts_may_be_blank_and_in_any_case():
    text = "user,item,rating,Criterion: Story,criterion:none,CONTEXT:Mood\na,x,4,5,,Happy\nb,x,2,,,\nc,x,3,NA,,happy\n"

    history = parse_ratings(text.encode(), "r.csv", {})

    assert (history.criteria, history.conditions) == (("story",), (("mood", "happy"),))
    assert np.array_equal(history.marks[:, 1], [5, np.nan, np.nan], equal_nan=True)
    assert history.context.ravel().tolist() == [0, -1, 0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("user,item,rating\n1,2,3\n\n1,3,great\n", "line 4: rating should be a number"),
        ("user,item,rating\n1,2,3\n1,3,\n", "line 3: the rating is blank"),
        ("user,item,rating\n1,2,inf\n", "line 2: rating should be a number"),
        ("user,item,rating\n1,2,1365029107\n", "line 2: rating 1.36503e+09 is too large"),
        ("user,item,rating\n1,,3\n", "line 2: the item is blank"),
        ("user,item,rating\n1,1.80002E+09,3\n", "line 2: a spreadsheet has rounded the item"),
        ("user,item,rating,timestamp\n1,2,3,soon\n", "line 2: timestamp 'soon' is not a date"),
        ("1::2::3::1365029107\n1::3::x::1365029107\n", "line 2: rating should be a number"),
        ("1::2::3::1365029107\n1::3::4::1365029107::9\n", "line 2: expected only"),
        ("user,item,score\n1,2,3\n", "no column named 'rating'"),
        ("user,item,rating\n", "has no ratings"),
    ],
)
def test_a_bad_row_is_reported_with_its_line(text, message):
    with pytest.raises(MatineeError, match=re.escape(message)):
        rows(text)


@pytest.mark.parametrize(
    "text",
    [
        'item,title,year,genres\n12,"Dusk, ""Again""",1999.0,Children|Sci-Fi|Cookery\n',
        'movieId,title,genres\n12,"Dusk, ""Again"" (1999)",Children|Sci-Fi|Cookery\n',
        '0000012::Dusk, "Again" (1999)::Children|Sci-Fi|Cookery\n',
        '"0000012::Dusk, ""Again"" (1999)::Children|Sci-Fi|Cookery"\n',
        '12;"Dusk, ""Again"" (1999)";Children|Sci-Fi|Cookery\n',
    ],
)
def test_every_layout_gives_the_same_film(text):
    (film,) = parse_films(text.encode(), "f.csv").values()

    assert (film.id, film.title, film.year) == ("12", 'Dusk, "Again"', 1999)
    assert film.genres == ("family", "sci-fi", "cookery")


def test_a_film_may_be_repeated_but_not_contradicted():
    assert len(parse_films(b"item,year\n1,1999\n1,1999\n", "f.csv")) == 1
    with pytest.raises(MatineeError, match="line 3: item 1 is described twice"):
        parse_films(b"item,year\n1,1999\n1,2001\n", "f.csv")


def test_movielens_100k_is_read_as_it_is_published():
    def item(id_, title, *genres):
        return f"{id_}|{title}|01-Jan-1995||http://a.example|" + "|".join(str(int(at in genres)) for at in range(19))

    items = "\n".join([item(1, 'Café "Noir", The (1995) ', 4, 15), item(2, "unknown", 0), ""])
    films = parse_films(items.encode("latin-1"), "u.item")
    assert [(film.title, film.year, film.genres) for film in films.values()] == [
        ('Café "Noir", The', 1995, ("family", "sci-fi")),
        ("unknown", None, ()),
    ]
    assert len(parse_ratings(b"7\t1\t3\t880001001\n7\t2\t4\t880001002\n", "u.data", films)) == 2
    with pytest.raises(MatineeError, match="line 3: expected the 24 fields"):
        parse_films(f"{items}3|Cut short".encode(), "u.item")


def test_a_scraped_title_loses_its_html_escapes():
    (listed,) = parse_listed(b"10000001::Ann &amp; Bo&#39;s Day (2021)::\n", "movies.dat")

    assert (listed.film.title, listed.film.year) == ("Ann & Bo's Day", 2021)
