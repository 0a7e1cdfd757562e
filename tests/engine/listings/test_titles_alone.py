"""Listings that give a title and no fact, so that only the known films can tell what they are."""

from pathlib import Path

import pytest

from engine.domain.film import Film
from engine.domain.programme import ListingKind
from engine.identity.catalogue import load_catalogue
from engine.identity.index import WELL_KNOWN, FilmIndex
from engine.identity.titles import loose_key
from engine.listings.doubtful_titles import other_readings
from tests.support.feeds import listed, only_film, understood
from tests.support.london import read_alone

CLASSICS = {
    "Local Hero": 1983,
    "Vertigo": 1958,
    "Predator": 1987,
    "Badlands": 1973,
    "Romeo + Juliet": 1996,
    "Three Colors: Blue": 1993,
    "The Others": 2001,
    "The Orphanage": 2007,
}
KNOWN = [Film(title, title, year) for title, year in CLASSICS.items()]
REPERTORY = [listed(title) for title in ("Local Hero", "Vertigo", "Badlands")]


def test_nineteen_in_twenty_messy_titles_come_out_right():
    lines = Path(__file__).with_name("messy_titles.txt").read_text(encoding="utf-8").splitlines()
    rows = [line.partition(" => ") for line in lines if line and not line.startswith("#")]
    wrong = [
        title
        for (title, _, label), films in zip(rows, read_alone([row[0] for row in rows], load_catalogue()), strict=True)
        if [loose_key(film.title) for film in films or [Film("", "event")]]
        != [loose_key(one) for one in (label or title).split(" // ")]
    ]
    assert len(wrong) <= len(rows) / 20, wrong


@pytest.mark.parametrize(
    ("title", "films"),
    [
        ("Owls: Local Hero", ["Local Hero"]),
        ("Local Hero - Highs & Lows - En Subs", ["Local Hero"]),
        ("Local Hero with Jo Bloggs", ["Local Hero"]),
        ("Cheese and wine + Local Hero", ["Local Hero"]),
        ("LSFF: Vertigo (PG)", ["Vertigo"]),
        ("Three Colours Trilogy: Blue", ["Three Colours: Blue"]),
        ("William Shakespeare's Romeo + Juliet", ["Romeo + Juliet"]),
        ("The Others/The Orphanage", ["The Others", "The Orphanage"]),
        ("Predator: Badlands", ["Predator: Badlands"]),
        ("Preview: Zorblax: Vertigo", ["Zorblax: Vertigo"]),
        ("Vertigo - Part 2", ["Vertigo - Part 2"]),
        ("Lecture: Vertigo", []),
        ("Sweet and Sour: Double Bill", []),
    ],
)
def test_a_known_film_shows_which_words_are_its_name(title, films):
    assert [film.title for film in read_alone([title], KNOWN)[0]] == films


def test_a_title_that_plays_all_week_or_was_only_ever_misread_is_no_evidence():
    assert only_film(listed("Zorblax: Vertigo", times=9), known=KNOWN).title == "Zorblax: Vertigo"
    misread = only_film(listed("Owls: Vertigo"))
    assert only_film(listed("Owls: Vertigo"), known=[*KNOWN, misread]).title == "Vertigo"


@pytest.mark.parametrize("wording", ["Flor (Part {})", "Flor (Flower) – Pt. {}", "Flor: Chapter {}", "Flor [{} of 2]"])
def test_the_parts_of_one_work_stay_apart(wording):
    facts = {"directors": ["Jo Bloggs"], "cast": ["Al Smith"], "year": 2018, "runtime_minutes": 200}
    known = [Film("whole", "Flor", 2018, ("title:Flower",), directors=("Jo Bloggs",))]
    assert len(understood(*(listed(wording.format(n), f"c{n}", **facts) for n in (1, 2)), known=known).films) == 2


@pytest.mark.parametrize("title", ["Zombi", "Long Live the Library", "The Dinner Party"])
def test_a_row_that_leaves_out_what_the_others_give_is_still_a_film(title):
    credited = [listed(name, directors=[f"{name} Maker"]) for name in ("Heat", "Jaws", "Tootsie")]
    assert understood(*credited, listed(title, screen="Bar")).entries[-1].kind is ListingKind.FILM


def test_what_is_on_three_days_running_is_no_comedy_night():
    kinds = [understood(listed("Harbour Comedy Club", times=times)).entries[0].kind for times in (1, 3)]
    assert kinds == [ListingKind.EVENT, ListingKind.FILM]


@pytest.mark.parametrize(
    ("listing", "others", "year"),
    [
        (listed("Predator"), REPERTORY, 1987),
        (listed("Predator (35mm)"), [], 1987),
        (listed("Predator (4K Restoration)"), [], 1987),
        (listed("Predator"), [], None),
        (listed("Predator + Q&A"), REPERTORY, None),
        (listed("Predator", times=5), REPERTORY, None),
        (listed("The Predator"), REPERTORY, None),
    ],
)
def test_a_bare_title_is_the_old_film_only_where_it_is_shown_as_one(listing, others, year):
    assert read_years(listing, *others, known=KNOWN)[0] == year


def test_a_namesake_leaves_a_revival_undated_unless_hardly_anybody_knows_it():
    remake, between = Film("remake", "Vertigo", 2011), [Film(str(n), "Filler") for n in range(WELL_KNOWN)]
    assert read_years(listed("Vertigo (35mm)"), known=[*KNOWN, remake]) == [None]
    assert read_years(listed("Vertigo (35mm)"), known=[*KNOWN, *between, remake]) == [1958]


def read_years(*listings, known):
    programme = understood(*listings, known=known)
    return [programme.films[entry.film_ids[0]].year for entry in programme.entries]


def test_a_film_database_settles_what_the_catalogue_cannot():
    listings = listed("Owls: Marrow"), listed("Zorblax: Vertigo"), listed("Kids Club: Tidewater (2020)")
    asked = other_readings(understood(*listings, known=KNOWN), FilmIndex(KNOWN))
    assert [film.title for film in asked] == ["Owls", "Marrow", "Zorblax: Vertigo"]
    found = [Film("q1", "Marrow", 2025, ("wikidata:Q1",)), Film("q2", "Zorblax: Vertigo", 2024, ("wikidata:Q2",))]
    assert [entry.film_ids for entry in understood(*listings[:2], known=[*KNOWN, *found]).entries] == [("q1",), ("q2",)]
