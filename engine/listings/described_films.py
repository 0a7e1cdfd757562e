"""Adds what an operator's file says of films to those on the programme."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from engine.domain.film import Film
from engine.domain.programme import Programme, Showing
from engine.identity.evidence import rival_ids
from engine.identity.index import FilmIndex
from engine.identity.titles import OTHER_TITLE, title_key
from engine.identity.years import GUESSED_YEAR, stated_year
from engine.listings.certificates import strictest
from engine.reception.awards import fuller_list
from engine.reception.figures import with_review_figures

# The operator's word replaces any other on these. Their year only fills a gap, and a certificate is never relaxed.
_REPLACED = ("overview", "plot", "reception", "advice", "categories", "genres", "directors", "cast", "opened")


def with_descriptions(programme: Programme, rows: Sequence[Film]) -> tuple[Programme, list[str]]:
    """The programme, and why some rows were not used. A row for a film that is not on is no fault."""
    listed, problems = FilmIndex(programme.films.values()), []
    rows_of: dict[str, list[Film]] = defaultdict(list)
    for row in rows:
        fitting = _films_meant(row, listed)
        if len(fitting) > 1:
            dates = " and ".join(str(stated_year(film) or "an undated one") for film in fitting)
            problems.append(f"“{row.title}” could be two listed films ({dates}): give its year or imdb id")
        elif fitting:
            rows_of[fitting[0].id].append(row)
    films = dict(programme.films)
    for film_id, its_rows in rows_of.items():
        years = sorted({row.year for row in its_rows if row.year})
        if years and years[-1] - years[0] > 1:
            problems.append(
                f"“{films[film_id].title}” is listed with no year, and could be of {years[0]} or {years[-1]}"
            )
            continue
        for row in sorted(its_rows, key=lambda row: bool(row.year or row.aliases)):  # The surest row last.
            films[film_id] = _described(films[film_id], row)
    return replace(programme, films=films, showings=tuple(_certified(programme, rows_of.keys(), films))), problems


def _films_meant(row: Film, listed: FilmIndex) -> list[Film]:
    ids = {alias for alias in row.aliases if not alias.startswith(OTHER_TITLE)}
    if ids and (film := listed.identify(replace(row, id="", title="", year=None))):
        return [film]
    namesakes = [film for film in listed.namesakes(row) if not rival_ids(row.aliases, film.aliases)]
    if row.year is None:
        # A row that names one namesake's director fits only that film.
        named = title_key(" ".join([*row.directors, row.overview]))
        return [film for film in namesakes if any(title_key(name) in named for name in film.directors)] or namesakes
    same_year = [film for film in namesakes if film.year and abs(film.year - row.year) <= 1]
    return [film for film in same_year if film.year == row.year] or same_year or [f for f in namesakes if not f.year]


def _described(film: Film, row: Film) -> Film:
    film = replace(
        film,
        **{fact: getattr(row, fact) for fact in _REPLACED if getattr(row, fact)},
        certificate=strictest([film.certificate, row.certificate]),
        vector=None if row.overview and row.overview != film.overview else film.vector,
    )
    if (reviewed := with_review_figures(row)).review_score is not None:
        film = replace(film, review_score=reviewed.review_score, review_figures=reviewed.review_figures)
    awards, nominations = fuller_list(row.awards, film.awards), fuller_list(row.nominations, film.nominations)
    film = replace(film, awards=awards, nominations=nominations)
    if row.year and not stated_year(film):
        aliases = tuple(alias for alias in film.aliases if not alias.startswith(GUESSED_YEAR))
        film = replace(film, year=row.year, aliases=aliases)
    return film


def _certified(programme: Programme, described: Iterable[str], films: Mapping[str, Film]) -> Iterator[Showing]:
    changed = {id for id in described if films[id].certificate != programme.films[id].certificate}
    for showing in programme.showings:
        if changed and not changed.isdisjoint(ids := (showing.film_id, *showing.other_film_ids)):
            certificates = [films[id].certificate for id in ids]
            if all(certificates) or showing.certificate:  # A double bill is uncertified while either half is.
                showing = replace(showing, certificate=strictest([showing.certificate, *certificates]))
        yield showing
