from datetime import date

import pytest

from engine.errors import MatineeError
from providers.files.film_facts import read_film_facts


def read(tmp_path, text):
    (tmp_path / "films.csv").write_text(text)
    return read_film_facts(tmp_path / "films.csv", "GB")[0]


@pytest.mark.parametrize("cells", ["93% on The Herald,", "93%,The Herald", "0.93,The Herald", '"0,93",The Herald'])
def test_a_review_score_keeps_its_source_however_it_was_saved(tmp_path, cells):
    film = read(tmp_path, f"title,review_score,review_source\nDusk,{cells}\n")

    assert (film.review_score, film.review_figures) == (0.93, ("93% on The Herald",))


@pytest.mark.parametrize("cell", ["2024-11-29", "29/11/2024", "29 Nov 2024"])
def test_an_opening_day_is_read_however_it_is_spelt(tmp_path, cell):
    assert read(tmp_path, f"title,Opened\nDusk,{cell}\n").opened == date(2024, 11, 29)


def test_a_score_with_no_scale_is_refused(tmp_path):
    with pytest.raises(MatineeError, match=r"line 2: review score should show its scale"):
        read(tmp_path, "title,review score\nDusk,4\n")


def test_awards_and_nominations_are_lists(tmp_path):
    film = read(tmp_path, "title,awards,nominations\nDusk,Golden Lion,Oscar for Best Sound|Palme d'Or\n")

    assert (film.awards, film.nominations) == (("Golden Lion",), ("Oscar for Best Sound", "Palme d'Or"))


def test_awards_may_be_counted_in_words_and_a_score_may_be_a_bare_percentage(tmp_path):
    film = read(tmp_path, "title,awards,review_score\nDusk,Won 2 Oscars; Nominated for the Golden Lion,81\n")

    assert (film.awards, film.nominations, film.review_score) == (("Oscar", "Oscar"), ("Golden Lion",), 0.81)
