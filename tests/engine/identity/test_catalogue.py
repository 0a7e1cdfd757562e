from dataclasses import replace
from datetime import date

import pytest

from engine.domain.film import Film, FilmRef
from engine.identity.catalogue import load_catalogue, with_stored, without_the_obscure
from engine.identity.index import FilmIndex

TODAY = date(2027, 1, 8)
KNOWN = FilmIndex(load_catalogue())


@pytest.mark.parametrize(
    ("english", "original", "year"),
    [("Parasite", "Gisaengchung", 2019), ("The Sea Inside", "Mar adentro", 2004), ("Burning", "Beoning", 2018)],
)
def test_a_film_is_known_by_its_english_and_its_original_title(english, original, year):
    assert KNOWN.resolve(FilmRef(original, year)).title == english


def test_a_film_that_gained_an_imdb_id_kept_the_id_that_rows_hold():
    arrival = KNOWN.resolve(FilmRef("", aliases=("imdb:tt2543164",)))

    assert (arrival.title, arrival.id) == ("Arrival", "f35e08e6690c6f1")


def test_a_stored_film_keeps_its_id_and_facts_and_gains_the_awards():
    anora = KNOWN.resolve(FilmRef("Anora", 2024))
    for id_ in (anora.id, "minted"):
        stored = Film(id_, "Anora", 2024, aliases=anora.aliases, runtime_minutes=139)

        found = with_stored({id_: stored}, TODAY).resolve(anora.ref)

        assert found == replace(stored, awards=anora.awards, nominations=anora.nominations)


@pytest.mark.parametrize(("month", "day", "counts"), [(1, 1, (0, 0)), (1, 24, (6, 0)), (4, 1, (6, 5))])
def test_an_oscar_counts_only_from_its_date(month, day, counts):
    anora = with_stored({}, date(2025, month, day)).resolve(FilmRef("Anora", 2024))

    assert (len(anora.nominations), len(anora.awards)) == counts


def test_obscure_titles_are_not_looked_for_in_messages_but_stored_ones_are():
    listed = Film("listed", "The Harbour Light", 2026)

    films = without_the_obscure(with_stored({listed.id: listed}, TODAY))

    assert load_catalogue()[0] in films and listed in films and load_catalogue()[-1] not in films
