from datetime import date

import pytest

from engine.errors import MatineeError
from providers.files.reviews import read_reviews


def read(tmp_path, text):
    (tmp_path / "reviews.csv").write_text(text, encoding="utf-8")
    file = read_reviews(tmp_path / "reviews.csv")
    films = [file.films[review.film_id] for review in file.reviews]
    return [(f.title, f.year, r.at and r.at.date(), r.text) for f, r in zip(films, file.reviews, strict=True)], file


@pytest.mark.parametrize(
    "text",
    [
        "film,year,date,text\nHeat,1995,2024-03-25,Tense\nHeat,1995,2024-03-26,\n",
        "Our reviews\n\nReview;Movie;Review Date\nTense;Heat (1995);25.03.2024\n;;\n",
        "title,film,date,review\nWhat a night,Heat (1995),3/25/2024,Tense\n",
        "item,title,date,text\n0007,What a night,2024-03-25,Tense\n",
    ],
)
def test_reviews_read_the_same_however_they_are_saved(tmp_path, text):
    (tmp_path / "films.csv").write_text("item,title,year\n7,Heat,1995\n")

    assert read(tmp_path, text)[0] == [("Heat", 1995, date(2024, 3, 25), "Tense")]


def test_an_imdb_id_names_one_film_in_any_spelling(tmp_path):
    _, file = read(tmp_path, "imdb,text\ntt0113277,a\n113277,b\nhttps://www.imdb.com/title/tt0113277/,c\n")

    assert [film.aliases for film in file.films.values()] == [("imdb:tt0113277",)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("date,text\n2024-01-01,a\n", "which films"),
        ("item,text\n1,a\n", "films.csv beside it"),
        ("film,text\n", "no reviews"),
        ("film,text\n,a\n", "line 2: the film is blank"),
        ("film,year,text\nHeat,soon,a\n", "line 2: year"),
        ("imdb,text\nheat,a\n", "line 2: imdb"),
        ("film,date,text\nHeat,01/02/2024,a\n", "day/month or month/day"),
    ],
)
def test_a_faulty_file_gets_a_message_that_names_the_cause(tmp_path, text, message):
    with pytest.raises(MatineeError, match=message):
        read(tmp_path, text)
