import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.domain.film import GENRES, Certificate
from engine.identity.genres import normalise_genres
from engine.identity.titles import from_capitals, loose_key, title_key
from engine.listings.certificates import certificates_of, read_certificate


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Amélie", "AMELIE "),
        ("Don’t Look Now", "Dont look now"),
        ("Bonnie & Clyde", "Bonnie and Clyde"),
        ("Łódź", "Lodz"),
    ],
)
def test_accents_case_and_punctuation_do_not_change_a_key(one, other):
    assert title_key(one) == title_key(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [("The Godfather: Part II", "godfather 2"), ("Matrix, The", "The Matrix"), ("Spider-Man", "Spiderman")],
)
def test_a_loose_key_forgives_articles_spacing_and_numerals(one, other):
    assert loose_key(one) == loose_key(other)


def test_titles_in_other_scripts_or_with_no_letters_stay_distinct():
    titles = ["七人の侍", "羅生門", "दिल", "दाल", "$", "?"]
    assert len({title_key(title) for title in titles} - {""}) == len(titles)


@pytest.mark.parametrize(
    "title",
    ["Rocky II", "The Girl with the Needle", "D.E.B.S.", "RRR", "Mrs Doubtfire", "Alien: The Return", "I'm Here"],
)
def test_a_shouted_title_gets_its_case_back(title):
    assert from_capitals(title.upper()) == title


def test_genres_are_normalised_and_junk_is_dropped():
    labels = ["Comedy drama", "Science fiction", "Musical ", "12A", "Event Cinema", "Kids", "Drama", "Award winner"]
    assert normalise_genres(labels) == ("comedy", "drama", "sci-fi", "musical", "family")


@given(st.lists(st.text() | st.sampled_from(GENRES)))
def test_normalised_genres_are_known_ones_and_stay_as_they_are(labels):
    genres = normalise_genres(labels)
    assert set(genres) <= set(GENRES)
    assert normalise_genres(genres) == genres


@pytest.mark.parametrize(
    ("label", "country", "expected"),
    [
        ("12a", "GB", Certificate("12A", 12)),
        ("Cert 15*", "GB", Certificate("15", 15)),
        ("15A", "IE", Certificate("15A", 15)),
        ("PG13", "US", Certificate("PG-13", 13)),
        ("Rated R", "US", Certificate("R", 17)),
        ("R", "CA", Certificate("R", 18)),
        ("ab 6 Jahren", "DE", Certificate("FSK 6", 6)),
        ("Tous publics", "FR", Certificate("Tous publics", 0)),
        ("MA 15+", "AU", Certificate("MA15+", 15)),
        ("16", "NL", Certificate("16+", 16)),
        ("TBC", "GB", None),
        ("NR", "US", None),
        ("", "GB", None),
        ("120", "GB", None),
    ],
)
def test_reads_a_certificate_as_its_country_writes_it(label, country, expected):
    assert read_certificate(label, country) == expected


def test_lists_a_countrys_certificates_mildest_first():
    assert [certificate.label for certificate in certificates_of("GB")] == ["U", "PG", "12A", "15", "18"]
