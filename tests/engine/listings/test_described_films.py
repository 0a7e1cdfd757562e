from dataclasses import replace

import pytest

from engine.domain.film import Film
from engine.errors import MatineeError
from engine.listings.described_films import with_descriptions
from providers.files.film_facts import read_film_facts
from tests.support.programmes import film, recommender, show

OLD = replace(film("Tide", year=1931, directors=("Ola Berg",), aliases=("imdb:tt0000042",)), id="old")
NEW = replace(film("Tide", year=2024, directors=("Ann Other",)), id="new")
LARKS = film("Larks", "comedy", overview="Old words.")
PROGRAMME = recommender(show(OLD), show(NEW), show(LARKS, certificate="U")).table.programme


def described(tmp_path, text):
    (tmp_path / "films.csv").write_text(text)
    return with_descriptions(PROGRAMME, read_film_facts(tmp_path / "films.csv", "GB"))


def test_a_row_adds_its_facts_and_a_stricter_certificate(tmp_path):
    programme, problems = described(
        tmp_path,
        "Our films\n\nTitle;Synopsis;Advice;Cert;Cast;Genres;Shelf\n"
        "LARKS;Two friends open a bakery.;strong language;15;Al Pha, Be Ta;Comedy|Romance;3\nNot On;No.;;;;;4\n",
    )

    larks = programme.films["Larks"]
    assert (larks.overview, larks.advice, larks.cast) == (
        "Two friends open a bakery.",
        "strong language",
        ("Al Pha", "Be Ta"),
    )
    assert larks.genres == ("comedy", "romance") and not problems
    assert [one.certificate.label for one in programme.showings if one.film_id == "Larks"] == ["15"]


def test_a_laxer_certificate_changes_no_showing(tmp_path):
    assert described(tmp_path, "title,year,certificate\nTide,2024,U\n")[0].showings == PROGRAMME.showings


@pytest.mark.parametrize(
    ("row", "meant"),
    [
        ("Tide,1931,,Text", "old"),
        ("Tide,2025,,Text", "new"),
        ("Flut,,tt42,Text", "old"),
        ("Tide,,,By Ann Other", "new"),
    ],
)
def test_namesakes_are_told_apart_by_year_id_or_director(tmp_path, row, meant):
    programme, problems = described(tmp_path, f"title,year,imdb,overview\n{row}\n")

    assert [key for key in ("old", "new") if programme.films[key].overview] == [meant] and not problems


def test_a_row_that_two_listed_films_fit_is_reported_and_not_used(tmp_path):
    programme, (problem,) = described(tmp_path, "title,overview\nTide,The sea comes in.\n")

    assert programme.films == PROGRAMME.films
    assert "1931 and 2024" in problem


def test_an_undated_film_that_two_rows_fit_is_reported():
    rows = [Film("1", "Larks", 1950, overview="One."), Film("2", "Larks", 2020, overview="Two.")]

    programme, (problem,) = with_descriptions(PROGRAMME, rows)

    assert programme.films["Larks"] == LARKS and "1950 or 2020" in problem


@pytest.mark.parametrize(("text", "cause"), [("title,year\nA,soon\n", "line 2: year"), ("name\nA\n", "title")])
def test_a_bad_file_is_refused_with_the_cause(tmp_path, text, cause):
    with pytest.raises(MatineeError, match=cause):
        described(tmp_path, text)
