import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.domain.film import Film
from engine.domain.programme import ListingKind
from tests.support.feeds import listed, only_film, understood

PAGE = "https://rex.example/on"
CREDITED = [listed(title, directors=[f"{title} Maker"]) for title in ("Heat", "Jaws", "Tootsie")]


@pytest.mark.parametrize(
    "title",
    [
        " Vertigo ",
        "VERTIGO",
        "Vertigo (70mm)",
        "Vertigo - 4K Restoration + Live Organ",
        "Vertigo • 65th Anniversary",
        "Vertigo in IMAX 3D",
        "Vertigo: The Director's Cut",
        "Vertigo (PG) + intro by Jo Bloggs, critic",
        "Vertigo (+ Q&A)",
        "Vertigo with Kim Novak Q&A",
        "Vertigo presented by the Night Owls",
        "Vertigo: Parents & Baby Screening",
        "Vertigo - Coastal Film Festival 2025",
        "Vertigo [Sueurs froides]",
        "Relaxed Screening : Vertigo",
        "Night Owls presents Vertigo",
        "Hitchcock Season: Vertigo (1958)",
        "CFF 2025: Preview: Vertigo",
        "Sing-A-Long-A Vertigo",
        "Vertigo *SOLD OUT*",
    ],
)
def test_takes_the_annotations_off_a_title(title):
    assert only_film(listed(title)).title == "Vertigo"


@pytest.mark.parametrize(
    "title",
    [
        "Romeo + Juliet",
        "Thelma & Louise",
        "(500) Days of Summer",
        "3:10 to Yuma",
        "Mission: Impossible - Fallout",
        "Birdman or (The Unexpected Virtue of Ignorance)",
        "Wonder Woman 1984",
        "Johnny English",
        "The Breakfast Club",
        "Quiz Show",
        "A Night at the Opera",
        "They Live",
        "Double Indemnity",
        "A Short Film About Love",
    ],
)
def test_leaves_a_films_own_name_alone(title):
    assert only_film(listed(title)).title == title


@pytest.mark.parametrize(
    ("title", "facts", "year"),
    [
        ("Jaws (1975) - 70mm", {"year": 2025}, 1975),
        ("Jaws (50th Anniversary)", {}, 1975),
        ("Jaws – 1975 version", {}, 1975),
        ("Jaws (Re-release)", {"year": 2025}, None),
    ],
)
def test_takes_the_year_from_the_title_rather_than_the_re_release(title, facts, year):
    assert only_film(listed(title, **facts)).year == year


def test_learns_a_strand_from_a_film_that_is_on_elsewhere():
    programme = understood(
        listed("Anora", "roxy", directors=["Sean Baker"]),
        listed("Afterglow: Anora", directors=["Sean Baker"]),
        listed("Afterglow: Tangerine", certificate="15"),
    )
    assert {film.title for film in programme.films.values()} == {"Anora", "Tangerine"}


def test_a_prefix_on_films_with_one_cast_is_a_series_and_not_a_strand():
    titles = {"Zorblax: The Awakening": "Ann Lee", "Zorblax: Last Stand": "Bob Ray"}
    programme = understood(*(listed(title, directors=[name], cast=["Cy Twombly"]) for title, name in titles.items()))
    assert {film.title for film in programme.films.values()} == set(titles)


def test_a_sequel_is_not_cut_down_to_its_original():
    people = {"directors": ["Todd Phillips"], "cast": ["Joaquin Phoenix"]}
    programme = understood(
        listed("Joker", runtime_minutes=122, **people), listed("Joker: Folie à Deux", runtime_minutes=138, **people)
    )
    assert len(programme.films) == 2


def test_a_known_title_keeps_what_looks_like_an_annotation():
    known = Film("f1", "Piranha 3D", 2010)
    assert only_film(listed("Piranha 3D", year=2010), known=[known]).id == "f1"


@pytest.mark.parametrize(
    "event",
    [
        listed("NT Live: Hamlet", directors=["Jo Bloggs"], category="movie"),
        listed("The Big Film Quiz"),
        listed("Hamlet", directors=["Jo Bloggs"], genres=["Theatre"]),
        listed("The Wailers: One Night", directors=["Jo Bloggs"], genres=["Music"], notes="Event Cinema"),
        listed("Heat", category="talk"),
        listed("Library Lates: Heat", screen="Reuben Library", url=PAGE),
        listed("Friday Grooves", certificate="18", screen="Upstairs Bar", url=PAGE),
        listed("An Hour of Poems", url=PAGE),
        listed("Mystery Movie"),
        listed("Animated Shorts"),
        listed("Horror Double Bill"),
        listed("XYZ: Late Night Films", certificate="15", runtime_minutes=95, url=PAGE),
        listed("DogVideoFest 2024", directors=["Jo Bloggs"], genres=["Documentary"]),
        listed("HBO: The Crown Jewels + Q&A", directors=["Jo Bloggs"], cast=["Al Smith"]),
        listed("Al Smith presents The Long View + Q&A", directors=["Jo Bloggs"]),
    ],
    ids=lambda event: event.title,
)
def test_an_event_has_no_film_and_takes_none_with_it(event):
    programme = understood(*CREDITED, event)
    assert [entry.kind for entry in programme.entries] == [ListingKind.FILM] * 3 + [ListingKind.EVENT]
    assert len(programme.showings) == 3


@pytest.mark.parametrize(
    "film",
    [
        listed("Zombi (Turkish)", url=PAGE),
        listed("Zombi", times=2, url=PAGE),
        listed("Zombi", certificate="15", url=PAGE),
    ],
)
def test_a_film_whose_credits_are_not_in_yet_is_still_a_film(film):
    assert understood(*CREDITED, film).entries[-1].kind == ListingKind.FILM


@pytest.mark.parametrize(
    "film",
    [
        listed("Sky Original: Lee", directors=["Jo Bloggs"], runtime_minutes=117),
        listed("Al Smith presents: Zombi + Q&A", directors=["Jo Bloggs"], runtime_minutes=90),
        listed("Al Smith presents: Zombi + Q&A", certificate="15"),
        listed("I Like Movies", directors=["Jo Bloggs"]),
    ],
)
def test_a_broadcaster_or_a_presenter_does_not_make_a_film_an_event(film):
    assert understood(*CREDITED, film).entries[-1].kind == ListingKind.FILM


def test_a_documentary_sold_as_an_event_is_a_film():
    assert only_film(listed("Becoming a Band", genres=["Music", "Documentary"], notes="Event Cinema")).genres


def test_a_play_that_one_chain_marks_is_an_event_at_the_others():
    programme = understood(
        listed("Othello: Live Cast", "vue-1", directors=["Jo Bloggs"], notes="Big Screen Theatre: as on stage"),
        listed("OTHELLO: Live Cast", directors=["Jo Bloggs"], genres=["Drama"]),
    )
    assert not programme.films


def test_one_cinemas_gala_does_not_make_a_film_an_event_everywhere():
    elsewhere = [listed("Anora", cinema, directors=["Sean Baker"]) for cinema in "abcd"]
    assert len(understood(listed("Anora", directors=["Sean Baker"], category="event"), *elsewhere).showings) == 4


@pytest.mark.parametrize("title", ["Double Bill: Badlands & Moonrise Kingdom", "Badlands + Moonrise Kingdom + Q&A"])
def test_a_double_bill_shows_both_films_on_one_ticket(title):
    known = [Film("f1", "Badlands", 1973), Film("f2", "Moonrise Kingdom", 2012)]
    programme = understood(listed(title, runtime_minutes=200, certificate="15"), known=known)
    (showing,) = programme.showings
    assert programme.entries[0].kind == ListingKind.DOUBLE_BILL
    assert (showing.film_id, showing.other_film_ids, showing.runtime_minutes) == ("f1", ("f2",), 200)
    assert (showing.certificate.label, programme.films["f2"].certificate) == ("15", None)


PIECES = [
    ": ",
    " - ",
    " + ",
    " & ",
    "(",
    ")",
    "[",
    "]",
    "Q&A",
    "presents ",
    "3D",
    "Double Bill",
    "1999",
    "Up",
    " ",
    "*",
]


@given(st.lists(st.lists(st.sampled_from(PIECES) | st.text(max_size=4)).map("".join), min_size=1, max_size=4))
def test_any_titles_give_a_consistent_programme(titles):
    programme = understood(*map(listed, titles))
    assert len(programme.entries) == sum(bool(title.strip()) for title in titles)
    assert all(film.title.strip() for film in programme.films.values())
    assert {showing.film_id for showing in programme.showings} <= set(programme.films)
    assert len({showing.id for showing in programme.showings}) == len(programme.showings)
