"""The other ways to read a listed title, for a film database to confirm. One that it knows decides the next reading."""

from engine.domain.film import Film, FilmRef
from engine.domain.programme import ListingKind, Programme
from engine.identity.evidence import is_checked
from engine.identity.index import FilmIndex, new_film
from engine.identity.titles import loose_key, title_key
from engine.listings.known_titles import is_the_movie
from engine.listings.listed_titles import read_listed_title, without_tail
from engine.listings.releases import is_old
from engine.listings.strand_words import LIKELY_A_STRAND, SURELY_A_STRAND

FEWEST_VIEWS_FOR_A_NAMESAKE = 3000  # Of its article, in 30 days. Some little film shares nearly every classic's title.


def other_readings(programme: Programme, known: FilmIndex) -> list[Film]:
    """The whole of a title that was cut, the parts of one that no database has, and an old film's new namesake."""
    readings: dict[str, Film] = {}
    this_year = programme.published_at.year
    listed = {entry.listed_title: entry.film_ids[0] for entry in programme.entries if entry.kind is ListingKind.FILM}
    for title, film_id in listed.items():
        film, wording = programme.films[film_id], read_listed_title(title)
        may_be_new = is_old(film, this_year) and not wording.year
        if may_be_new and all(is_old(other, this_year) for other in known.established(film.title)):
            readings.setdefault(loose_key(film.title), new_film(FilmRef(film.title, this_year - 1)))
        named = [at for at, part in enumerate(wording.parts) if not SURELY_A_STRAND.search(title_key(part))]
        if len(named) < 2:
            continue
        whole = without_tail(wording.text(named[0], named[-1] + 1))[0]
        parts = [without_tail(wording.parts[at])[0] for at in named if not is_the_movie(wording.parts[at])]
        parts = [part for part in parts if not LIKELY_A_STRAND.search(title_key(part))]
        if len(parts) == len(named) and loose_key(whole) != loose_key(film.title):
            doubts = [FilmRef(whole, wording.year)]
        else:
            doubts = [] if is_checked(film) else [FilmRef(part, wording.year, film.directors) for part in parts]
        for ref in doubts:
            if loose_key(ref.title) != loose_key(film.title) and not known.established(ref.title):
                readings.setdefault(loose_key(ref.title), new_film(ref))
    return list(readings.values())


def settles_a_reading(found: Film, known: FilmIndex) -> bool:
    """Whether what the database gave for one of `other_readings` is to join the known films."""
    noticed = (found.page_views or 0) >= FEWEST_VIEWS_FOR_A_NAMESAKE
    return is_checked(found) and not known.identify(found) and (noticed or not known.established(found.title))
