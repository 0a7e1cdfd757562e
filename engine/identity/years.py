"""A year that is only a guess, from a new release's first showing. It helps to match the film, and is never shown."""

from dataclasses import replace

from engine.domain.film import Film

GUESSED_YEAR = "guessed-year:"  # An alias, so that stored films and references keep it.


def with_guessed_year(film: Film, year: int) -> Film:
    return replace(film, year=year, aliases=(*film.aliases, f"{GUESSED_YEAR}{year}:{film.id}"))


def has_guessed_year(film: Film) -> bool:
    """Until a listing or Wikidata dates it."""
    mark = f"{GUESSED_YEAR}{film.year}:"
    marked = any(alias.startswith(mark) for alias in film.aliases)
    return marked and not any(alias.startswith("wikidata:") for alias in film.aliases)


def stated_year(film: Film) -> int | None:
    return None if has_guessed_year(film) else film.year
