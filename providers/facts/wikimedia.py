"""The `FilmFacts` port: looks films up, remembers hits and misses, and fills only the gaps."""

import asyncio
import hashlib
import json
import logging
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from datetime import date, datetime, timedelta
from typing import Any

from engine.domain.film import Film
from engine.errors import ProviderError
from engine.identity.evidence import AUTHORITIES
from engine.identity.titles import loose_key
from engine.ports import Cache
from engine.reception.awards import fuller_list
from engine.reception.figures import with_review_figures
from providers.facts import ARTICLE, matching
from providers.facts.api import CALLS_AT_ONCE, Addresses, Api, chunks
from providers.facts.articles import split_article
from providers.facts.lookup import Lookup
from providers.net.http import Http, ServiceError
from providers.showtimes.source import SourceHealth, for_each

log = logging.getLogger(__name__)

BATCH = 12
LONGEST_RUN_SECONDS = 480  # What is left waits for the next refresh.
KEEP = timedelta(days=90)
FRESH_NEW_FILM, FRESH_OLD_FILM, FRESH_MISS = timedelta(days=3), timedelta(days=21), timedelta(days=3)
FRESH_WITHOUT_TEXT = timedelta(minutes=30)
GAPS = ("directors", "cast", "runtime_minutes", "language", "overview", "plot", "reception")
FROM_ARTICLE = ("overview", "plot", "reception", "page_views")
VERSION = 2  # Of what is asked for. A film that was looked up under an earlier one is looked up again.
NO_CONTACT = "set MATINEE_CONTACT to an email or web address, and Wikimedia allows 20 times as many calls"


@dataclass(frozen=True, slots=True)
class CachedFacts:
    asked: str  # A digest of the facts that were matched on.
    fresh_until: datetime
    found: Film | None
    version: int = VERSION


class Wikimedia:
    name = "Wikidata and Wikipedia"

    def __init__(self, http: Http, cache: Cache, addresses: Addresses, country: str) -> None:
        self._api = Api(http, addresses)
        self._cache = cache
        self._country = country

    async def complete(self, films: Sequence[Film], now: datetime) -> list[Film]:
        """Films are looked up in order. If the service fails or time runs out, the rest get what is cached."""
        answers = {film: await self._recall(film, now) for film in films}
        unknown = [film for film, answer in answers.items() if answer is None]
        stale = [film for film, answer in answers.items() if answer and answer.fresh_until <= now]
        lookup = Lookup(self._api, now.year, self._country)
        try:
            async with asyncio.timeout(LONGEST_RUN_SECONDS):
                for batch in chunks(unknown + stale, BATCH):
                    await self._learn(batch, lookup, answers, now)
        except (ProviderError, TimeoutError) as error:
            log.warning("Film facts wait for the next refresh: %s", str(error) or "there were too many for one")
        return [
            with_review_figures(_fill(film, answer.found)) if (answer := answers[film]) and answer.found else film
            for film in films
        ]

    async def check(self, now: datetime) -> SourceHealth:
        try:
            await self._api.entities(["Q11424"], "labels")
        except ServiceError as error:
            mend = "set MATINEE_CONTACT, or wait" if error.status in (403, 429) else "check MATINEE_WIKIDATA_URL"
            raise ProviderError(f"{error}; {mend}") from None
        slow = self._api.service.per_second and not self._api.has_contact
        return SourceHealth("Wikidata answers", problems=(NO_CONTACT,) if slow else ())

    async def _learn(
        self, films: Sequence[Film], lookup: Lookup, answers: dict[Film, CachedFacts | None], now: datetime
    ) -> None:
        earlier = [answer.found if (answer := answers[film]) else None for film in films]
        # A film that was matched before is fetched by its id, with no search.
        asked = [
            replace(f, aliases=(f"wikidata:{old.id}",)) if old else f for f, old in zip(films, earlier, strict=True)
        ]

        async def finish(job: tuple[Film, Film | None, Film | None]) -> None:
            film, found, old = job
            fresh_for = FRESH_MISS
            if found:
                found, whole = await self._with_article(found, old or found, now)
                recent = found.year is None or now.year - found.year <= 1
                fresh_for = (FRESH_NEW_FILM if recent else FRESH_OLD_FILM) if whole else FRESH_WITHOUT_TEXT
            answers[film] = answer = CachedFacts(_digest(film), now + fresh_for, found)
            await self._cache.put(_key(film), json.dumps(asdict(answer), default=str).encode(), KEEP)

        await for_each(zip(films, await lookup.find(asked), earlier, strict=True), finish, at_once=CALLS_AT_ONCE)

    async def _with_article(self, film: Film, old: Film, now: datetime) -> tuple[Film, bool]:
        """The film with its text and page views, and whether both are fresh."""
        article = next((alias.removeprefix(ARTICLE) for alias in film.aliases if alias.startswith(ARTICLE)), "")
        topics = film.categories
        film = replace(film, **{fact: getattr(old, fact) for fact in FROM_ARTICLE})
        film = replace(film, categories=_joined(topics, old.categories))
        try:
            if article:
                extract, categories = await self._api.article(article)
                overview, plot, reception = split_article(extract)
                film = replace(film, overview=overview, plot=plot, reception=reception)
                film = replace(film, categories=_joined(topics, categories))
                film = replace(film, page_views=await self._api.views(article, now.date()))
        except ProviderError:
            return film, False
        return film, True

    async def _recall(self, film: Film, now: datetime) -> CachedFacts | None:
        try:
            stored = json.loads(await self._cache.get(_key(film)) or b"")
            facts: dict[str, Any] = stored["found"] or {}
            facts |= {name: tuple(value) for name, value in facts.items() if isinstance(value, list)}
            if facts.get("opened"):
                facts["opened"] = date.fromisoformat(facts["opened"])
            found = Film(**facts) if facts else None
            outdated = found and stored.get("version") != VERSION
            answer = CachedFacts(
                stored["asked"], now if outdated else datetime.fromisoformat(stored["fresh_until"]), found
            )
        except (LookupError, TypeError, ValueError):
            return None
        if answer.asked == _digest(film):
            return answer
        # The listings now say something else of the film, so the match has to stand on that.
        stands = found and (
            matching.by_id(film, [found]) or matching.by_title(film, [found], now.year, all_namesakes=False)
        )
        return answer if stands else None


def _key(film: Film) -> str:
    return "film-facts:" + hashlib.sha256(ascii((film.id, loose_key(film.title))).encode()).hexdigest()[:32]


def _digest(film: Film) -> str:
    facts = (film.year, sorted(film.directors), sorted(film.cast), film.runtime_minutes, sorted(film.aliases))
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:16]


def _joined(first: Sequence[str], second: Sequence[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*first, *second]))


def _fill(film: Film, found: Film) -> Film:
    schemes = tuple(scheme for scheme in AUTHORITIES if not any(alias.startswith(scheme) for alias in film.aliases))
    if found.overview and not film.overview:
        schemes += (ARTICLE,)
    genres = film.genres or found.genres
    return replace(
        film,
        **{gap: getattr(film, gap) or getattr(found, gap) for gap in GAPS},
        year=found.year or film.year,  # A listing gives the local release, or only a guess.
        title=found.title if found.title and (not film.title or f"imdb:{film.title}" in film.aliases) else film.title,
        aliases=tuple(dict.fromkeys([*film.aliases, *(alias for alias in found.aliases if alias.startswith(schemes))])),
        lead=found.overview or film.lead,
        categories=_joined(film.categories, found.categories),
        genres=genres,
        # Wikidata is one more voice: too little to claim a genre against the cinemas, enough to exclude by.
        disputed_genres=tuple(g for g in dict.fromkeys(film.disputed_genres + found.genres) if g not in genres),
        opened=found.opened or film.opened,
        page_views=film.page_views if found.page_views is None else found.page_views,
        review_score=film.review_score if found.review_score is None else found.review_score,
        review_figures=found.review_figures or film.review_figures,
        awards=fuller_list(film.awards, found.awards),
        nominations=fuller_list(film.nominations, found.nominations),
    )
