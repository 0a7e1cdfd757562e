"""The one resolver, from a reference or a typed title to a film."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property

from engine.domain.film import Film, FilmRef
from engine.identity.evidence import AUTHORITIES, ENOUGH_SUPPORT, MORE_THAN_A_YEAR, is_checked, rival_ids, support
from engine.identity.namesakes import NAMESAKE, could_be_the_namesake, same_year_marks
from engine.identity.search import TitleSearch
from engine.identity.titles import OTHER_TITLE, loose_key, title_key, titles_of
from engine.identity.years import stated_year

# Ranks. Past the second, a film that shares a word or two with a listing does so by chance.
FAMOUS, WELL_KNOWN = 3000, 6500


def short_id(*parts: object) -> str:
    """Fourteen characters that depend only on the parts, so every process mints the same id."""
    return hashlib.blake2b("\n".join(map(str, parts)).encode(errors="replace"), digest_size=7).hexdigest()


def new_film(ref: FilmRef) -> Film:
    """A film that is not known yet. The same reference always gives the same id."""
    outside_id = next((alias for scheme in AUTHORITIES for alias in ref.aliases if alias.startswith(scheme)), None)
    director = min(map(title_key, ref.directors), default="")
    parts = (outside_id,) if outside_id else (title_key(ref.title), ref.year, director, *same_year_marks(ref))
    return Film(f"f{short_id(*parts)}", ref.title, ref.year, aliases=ref.aliases, directors=ref.directors)


def _support_needed(key: str, other_key: str) -> int:
    """The year alone does not make "Tower" and "The Tower" one film."""
    shorter, longer = sorted((key, other_key), key=len)
    return MORE_THAN_A_YEAR if " " not in shorter and longer.endswith(f" {shorter}") else ENOUGH_SUPPORT


class FilmIndex:
    """Films, best known first. Each look-up table is built when it is first needed."""

    def __init__(self, films: Iterable[Film] = ()) -> None:
        self._films: dict[str, Film] = {}
        for film in films:
            self._films.setdefault(film.id, film)

    def __iter__(self) -> Iterator[Film]:
        return iter(self._films.values())

    def __len__(self) -> int:
        return len(self._films)

    def get(self, film_id: str) -> Film | None:
        return self._films.get(film_id)

    def extended(self, films: Iterable[Film]) -> "FilmIndex":
        """A new index in which these films rank first, and replace any with the same id."""
        return FilmIndex((*films, *self))

    def resolve(self, ref: FilmRef) -> Film | None:
        """The film with one of these aliases, or with this title and its year or director. Never a guess."""
        return self.identify(new_film(ref))

    def identify(self, described: Film) -> Film | None:
        """As `resolve`, for a description that may also have a cast and a runtime to go by."""
        for alias in described.aliases:
            if (film := self._by_alias.get(alias)) and not rival_ids(described.aliases, film.aliases):
                return film
        if (film := self.get(described.id)) and support(described, film) is not None:
            return film
        key = title_key(described.title)
        ranked = [
            ((strength, title_key(film.title) == key), film)
            for film in self.namesakes(described)
            if (strength := support(described, film) or 0) >= _support_needed(key, title_key(film.title))
            and not could_be_the_namesake(described, film)
        ]
        best = max((rank for rank, _ in ranked), default=None)
        leaders = [film for rank, film in ranked if rank == best]
        # A tie is harmless only where the leaders are themselves one film, stored twice.
        return leaders[0] if leaders and all(support(leaders[0], film) for film in leaders[1:]) else None

    def namesakes(self, described: Film) -> list[Film]:
        """Every film that shares a title with this one, whether or not it is the same film."""
        found = {film.id: film for title in titles_of(described) for film in self.titled(title)}
        return list(found.values())

    def titled(self, title: str) -> list[Film]:
        return self._by_title.get(loose_key(title), [])

    def established(self, title: str) -> list[Film]:
        """The films with this title that have an id or a year. One with neither may be only a misread listing."""
        return [film for film in self.titled(title) if is_checked(film) or stated_year(film)]

    def rank(self, film: Film) -> int:
        """0 for the best known."""
        return self._ranks[film.id]

    def is_well_known(self, title: str, within: int = WELL_KNOWN) -> bool:
        return any(self.rank(film) < within for film in self.established(title))

    def has_series(self, name: str) -> bool:
        """Whether a famous film is called this, or any film is called this with a subtitle."""
        return self.is_well_known(name, FAMOUS) or loose_key(name) in self._series

    def is_stock_subtitle(self, words: str) -> bool:
        """Whether a film has it after its colon, as many do "The Beginning". For a famous title, it takes two."""
        return self._subtitles[loose_key(words)] > self.is_well_known(words, FAMOUS)

    def search(self, text: str, limit: int = 5) -> list[Film]:
        """What a typed title may mean: one film if that is clear, several for namesakes and close calls."""
        return self._search.find(text)[:limit]

    def prepare_search(self) -> None:
        """Build its tables now, so that the first search is as quick as any."""
        self.search("words of no known title")

    @cached_property
    def _by_alias(self) -> dict[str, Film]:
        return {
            alias: film
            for film in reversed(self._films.values())
            for alias in film.aliases
            if not alias.startswith((OTHER_TITLE, NAMESAKE))
        }

    @cached_property
    def _by_title(self) -> dict[str, list[Film]]:
        table: dict[str, list[Film]] = {}
        for film in self:
            for key in {loose_key(title) for title in titles_of(film)}:
                table.setdefault(key, []).append(film)
        return table

    @cached_property
    def _series(self) -> set[str]:
        # Only checked titles count, or a strand that was once stored with its film would pass for a series.
        return {loose_key(film.title.partition(": ")[0]) for film in self if ": " in film.title and is_checked(film)}

    @cached_property
    def _subtitles(self) -> Counter[str]:
        return Counter(
            loose_key(film.title.rpartition(": ")[2]) for film in self if ": " in film.title and is_checked(film)
        )

    @cached_property
    def _ranks(self) -> dict[str, int]:
        return {film_id: rank for rank, film_id in enumerate(self._films)}

    @cached_property
    def _search(self) -> TitleSearch:
        return TitleSearch(list(self), self._by_title)
