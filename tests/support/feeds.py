"""Small feeds, written in a line or two."""

from datetime import UTC, datetime, timedelta

from engine.domain.film import Film
from engine.domain.listing import Cinema, Feed, Listing, Performance
from engine.domain.place import Point
from engine.identity.index import FilmIndex
from engine.listings.programme import understand

NOW = datetime(2025, 1, 24, 17, tzinfo=UTC)


def listed(title, at="rex", *, times=1, starts=NOW, notes="", flags="", screen="", **facts):
    """A cinema named "odeon-2" belongs to the chain "odeon"."""
    performances = tuple(
        Performance(starts + timedelta(days=day), screen=screen, notes=notes, flags=frozenset(flags.split()))
        for day in range(times)
    )
    return Listing(at, title, performances, **{key: tuple(v) if isinstance(v, list) else v for key, v in facts.items()})


def understood(*listings, known=(), country="GB", now=NOW):
    cinemas = tuple(
        Cinema(name, name, Point(51.5, 0), "Europe/London", chain=name.rpartition("-")[0])
        for name in dict.fromkeys(listing.cinema_id for listing in listings)
    )
    return understand(Feed(cinemas, listings, now), FilmIndex(known), country)


def only_film(*listings, **options) -> Film:
    (film,) = understood(*listings, **options).films.values()
    return film
