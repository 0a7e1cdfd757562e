"""Finds a batch of films on Wikidata, with as few and as small calls as will do."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

from engine.domain.film import Film
from engine.identity.titles import loose_key, titles_of
from providers.facts import entities, matching
from providers.facts.api import MOST_HITS, Api, RefusedError, chunks
from providers.showtimes.source import for_each

FOREIGN_ID = re.compile(r"(imdb):(tt\d{7,10})|(tmdb):(\d{1,10})")
IS_A_FILM = [f"{entities.INSTANCE_OF}={kind}" for kind in entities.FILM_CLASSES]
IDS_PER_SEARCH = 12  # A search is at most 300 characters.
FILMS_PER_CALL = 20  # A well-known film's statements run to hundreds of kilobytes.
TITLES_TRIED = 2


class Lookup:
    """Remembers the labels that it has fetched, so make one for each run."""

    def __init__(self, api: Api, this_year: int, country: str) -> None:
        self._api = api
        self._this_year = this_year
        self._country = country
        self._labels: dict[str, str] = {}

    async def find(self, films: Sequence[Film]) -> list[Film | None]:
        candidates = await self._read(await self._with_ids(films))
        found = [matching.by_id(film, candidates) for film in films]

        hits: dict[int, list[list[str]]] = {at: [] for at, match in enumerate(found) if match is None}

        async def search(at: int) -> None:
            for title in [title for title in titles_of(films[at]) if re.search(r"\w", title)][:TITLES_TRIED]:
                with suppress(RefusedError):  # One odd title does not cost the others.
                    hits[at].append(await self._api.search(title, IS_A_FILM))

        await for_each(list(hits), search, at_once=3)
        # Names are light and statements heavy, so only the hits that have one of the titles are read in full.
        named = await self._api.entities(
            (one for ids in hits.values() for page in ids for one in page), "labels|aliases"
        )
        wanted = {key for at in hits for key in matching.title_keys(films[at])}
        candidates = await self._read(
            one for one, entity in named.items() if not wanted.isdisjoint(map(loose_key, entities.names_of(entity)))
        )
        for at, pages in hits.items():
            whole = bool(pages) and all(len(page) < MOST_HITS for page in pages)
            found[at] = matching.by_title(films[at], candidates, self._this_year, all_namesakes=whole)
        return found

    async def _with_ids(self, films: Sequence[Film]) -> list[str]:
        ids, statements = [], []
        for film in films:
            own = [alias.removeprefix("wikidata:") for alias in film.aliases if alias.startswith("wikidata:")]
            ids += own
            for match in filter(None, map(FOREIGN_ID.fullmatch, () if own else film.aliases)):
                scheme, value = filter(None, match.groups())
                statements.append(f"{entities.ID_PROPERTIES[scheme]}={value}")
        for chunk in chunks(statements, IDS_PER_SEARCH):
            ids += await self._api.search("", chunk)
        return ids

    async def _read(self, ids: Iterable[str]) -> list[Film]:
        fetched = await self._api.entities(ids, "labels|aliases|claims|sitelinks", FILMS_PER_CALL)
        films = {one: entity for one, entity in fetched.items() if entities.is_film(entity)}
        unnamed = {item for entity in films.values() for item in entities.mentioned(entity)} - self._labels.keys()
        for item, entity in (await self._api.entities(unnamed, "labels")).items():
            if names := entities.names_of(entity):
                self._labels[item] = names[0]
        return [entities.read_film(one, entity, self._labels, self._country) for one, entity in films.items()]
