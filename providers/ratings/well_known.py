"""Chooses the catalogue's films, and joins what the sources say of each."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import pandas as pd

from engine.domain.film import GENRES, Film
from engine.identity.evidence import same_director
from engine.identity.index import new_film
from engine.identity.titles import OTHER_TITLE, loose_key, titles_of
from engine.reception.awards import honour_counts
from providers.ratings.film_sources import Description, our_list

FEWEST_RATINGS = 2  # Or one, for a film that has an article.
FEWEST_RATINGS_OF_A_SHORT = 5
FAME_PER_NOMINATION = 0.04
FAME_IF_LABELLED = 0.05
OSCARS_REMEMBERED_FROM = 1970  # An older film needs several nominations, or ratings.
YEAR_SLIP_COST = 1.5  # Sources date a film by different premieres. In the log of its number of ratings.
MAX_CAST = 6


@dataclass(slots=True)
class _Entry:
    """One film, and what each source says of it, the most trusted first."""

    listed: Description | None  # In the list that has IMDb's ids.
    ratings: int = 0
    said: dict[str, Description] = field(default_factory=dict)

    def descriptions(self, order: str = "ours shipped listed article labelled") -> list[Description]:
        by_source = {**self.said, "listed": self.listed}
        return [found for source in order.split() if (found := by_source.get(source))]

    @property
    def film(self) -> Film:
        return self.descriptions("listed ours shipped article labelled")[0].film


def well_known_films(
    listed: Sequence[Description],
    ratings: Counter[str],
    articles: Sequence[Description],
    labelled: Sequence[Film],
    shipped: Sequence[Film],
) -> tuple[list[Film], dict[str, str]]:
    """The catalogue, best known first, and the id that it gives to each IMDb number.

    Stored rows hold the ids of the `shipped` films, so each of those stays, under its id.
    """
    entries = _Entries(_Entry(one, ratings[one.film.id]) for one in listed)
    entries.join("ours", our_list())
    entries.join("shipped", (Description(film, wanted=True) for film in shipped))
    entries.join("labelled", (Description(film, fame=FAME_IF_LABELLED, wanted=True) for film in labelled))
    last_year = max((entry.film.year or 0 for entry in entries.all if entry.ratings), default=0)
    entries.join("article", (replace(one, wanted=(one.film.year or 0) >= last_year) for one in articles))

    chosen = [entry for entry in entries.all if _belongs(entry)]
    films = [_film(entry) for entry in chosen]
    ids = {entry.listed.film.id: film.id for entry, film in zip(chosen, films, strict=True) if entry.listed}
    table = pd.DataFrame(
        {
            "id": [film.id for film in films],
            "year": [film.year or 0 for film in films],
            "ratings": [entry.ratings for entry in chosen],
            "said": [max(one.fame for one in entry.descriptions()) for entry in chosen],
            "nominated": [FAME_PER_NOMINATION * len(film.nominations) for film in films],
            "sources": [len(entry.descriptions()) for entry in chosen],
        }
    )
    # Films that were in cinemas during the survey are rated far beyond their fame, so each year has its own scale.
    leaders = table.groupby("year")["ratings"].agg(lambda counts: counts.nlargest(10).mean())
    table["rated"] = table["ratings"] / table["year"].map(leaders.clip(lower=max(float(leaders.quantile(0.8)), 1.0)))
    table["fame"] = table[["rated", "said", "nominated"]].max(axis=1)
    order = table.sort_values(["fame", "sources", "year", "id"], ascending=False).drop_duplicates("id").index
    return [films[at] for at in order], ids


class _Entries:
    def __init__(self, entries: Iterable[_Entry]) -> None:
        self.all = list(entries)
        self._by_key: dict[str, list[_Entry]] = defaultdict(list)
        for entry in self.all:
            self._index(entry, entry.descriptions()[0])

    def join(self, source: str, descriptions: Iterable[Description]) -> None:
        """Give each description to its film. One that is wanted and fits none is a new film."""
        for one in descriptions:
            candidates = (entry for key in _keys(one) for entry in self._by_key.get(key, ()))
            fits = [(fit, entry) for entry in candidates if (fit := _fit(entry, source, one)) is not None]
            if not (fits or one.wanted):
                continue
            if not fits:
                self.all.append(_Entry(None))
            entry = max(fits, key=lambda pair: pair[0])[1] if fits else self.all[-1]
            first = entry.said.setdefault(source, one)
            if one.film.review_figures:  # One article may have only the lead, and another the reception.
                figures = {"review_figures": one.film.review_figures, "review_score": one.film.review_score}
                entry.said[source] = replace(first, film=replace(first.film, **figures))  # type: ignore[arg-type]
            self._index(entry, one)

    def _index(self, entry: _Entry, one: Description) -> None:
        for key in _keys(one):
            self._by_key[key].append(entry)


def _keys(one: Description) -> set[str]:
    return {*map(loose_key, titles_of(one.film)), _imdb(one.film), one.page and f"page:{one.page}"} - {""}


def _imdb(film: Film) -> str:
    return next((alias for alias in film.aliases if alias.startswith("imdb:")), "")


def _fit(entry: _Entry, source: str, one: Description) -> float | None:
    """How well a description fits a film that shares a title or an id with it. None if it is of another film."""
    film, known = one.film, entry.film
    if source == "shipped" and source in entry.said:
        return None
    if _imdb(film) and entry.listed:
        return math.inf if _imdb(film) == _imdb(known) else None
    slip = min(abs((film.year or 0) - (other.film.year or 0)) for other in entry.descriptions())
    if slip <= 1 and one.page and entry.listed and one.page == entry.listed.page:
        return math.inf
    others = [other.film for other in entry.descriptions()]
    genres, directed = {genre for other in others for genre in other.genres}, [o for o in others if o.directors]
    if not slip and one.wanted:  # The other articles hold many obscure namesakes.
        agrees = True
    elif film.directors and directed:
        agrees = any(same_director(film, other) for other in directed)
    else:
        agrees = not (film.genres and genres) or not genres.isdisjoint(film.genres)
    if slip > 1 or not agrees:
        return None
    return (
        math.log1p(entry.ratings)
        + len(entry.said)
        + any(d.wanted for d in entry.descriptions())
        - YEAR_SLIP_COST * slip
    )


def _belongs(entry: _Entry) -> bool:
    film = entry.film
    if any(one.wanted for one in entry.said.values()):
        return True
    if not (entry.listed and film.year) or "adult" in film.genres:
        return False
    if "short" in film.genres:
        return entry.ratings >= FEWEST_RATINGS_OF_A_SHORT
    nominations = honour_counts(film)
    remembered = nominations["main"] >= 2 or (film.year >= OSCARS_REMEMBERED_FROM and nominations.total() > 0)
    return entry.listed.wanted or remembered or entry.ratings + bool(entry.listed.page) >= FEWEST_RATINGS


def _film(entry: _Entry) -> Film:
    def first(fact: str, order: str) -> Mapping[str, object]:
        values = (getattr(one.film, fact) for one in entry.descriptions(order))
        return next(({fact: value} for value in values if value is not None and (fact == "vector" or value)), {})

    # An earlier catalogue may have had only the original title.
    titles = [title for one in entry.descriptions("ours labelled listed shipped") for title in titles_of(one.film)]
    by_key = {loose_key(title): title for title in reversed(titles or [entry.film.title])}
    named = entry.descriptions("ours listed shipped labelled article")[0].film
    title = named.title if entry.said.keys() & {"ours"} or named.aliases[1:] else (titles or [named.title])[0]
    imdb = next(filter(None, (_imdb(one.film) for one in entry.descriptions())), "")
    aliases = [imdb, *sorted(OTHER_TITLE + other for key, other in by_key.items() if key != loose_key(title))]
    facts = {
        **first("directors", "ours shipped listed article"),
        **first("cast", "ours shipped article listed"),
        **first("genres", "ours shipped listed article labelled"),
        **first("overview", "article ours listed labelled"),
        **first("vector", "shipped"),
        **first("nominations", "listed shipped"),
        **first("awards", "listed shipped"),
        **first("review_figures", "article shipped"),
        **first("review_score", "article shipped"),
    }
    film = Film("", title, entry.descriptions()[0].film.year, tuple(filter(None, aliases)), **facts)  # type: ignore[arg-type]
    id_ = entry.said["shipped"].film.id if "shipped" in entry.said else new_film(film.ref).id
    return replace(film, id=id_, genres=tuple(g for g in film.genres if g in GENRES), cast=film.cast[:MAX_CAST])
