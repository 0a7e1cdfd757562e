"""Reads the operator's film facts, reviews and posts. Each reader blocks, and keeps a cache."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from bot.services.cache_files import load_cache, save_cache
from bot.settings import Settings
from engine.associations.posts import associations_from_archive
from engine.domain.film import Film
from engine.domain.mood import EMOTIONS, Association
from engine.domain.programme import Programme
from engine.errors import MatineeError
from engine.fingerprint.library import Fingerprints
from engine.fingerprint.reviews.corpus import Corpus
from engine.fingerprint.reviews.counts import Review, ReviewCounts
from engine.fingerprint.themes import THEME_OF_WORD
from engine.identity.index import FilmIndex, new_film, short_id
from engine.listings.described_films import with_descriptions
from engine.ports import Encoder, MoodReader
from providers.files.film_facts import read_film_facts
from providers.files.post_archive import read_post_archive
from providers.files.reviews import films_beside, read_reviews


def build_fingerprints(
    settings: Settings, films: FilmIndex, reactions: Iterable[Review], encoder: Encoder | None = None
) -> Fingerprints:
    corpus = (
        match_corpus(*load_corpus(settings.home, settings.reviews_file), films)[0] if settings.reviews_file else None
    )
    return Fingerprints(corpus, reactions, encoder)


def with_film_facts(settings: Settings, programme: Programme, country: str) -> tuple[Programme, list[str]]:
    """The programme with what MATINEE_FILMS_FILE says, and why some of its rows were not used."""
    if settings.films_file is None:
        return programme, []
    return with_descriptions(programme, _film_facts(settings.films_file, country, *_stamp(settings.films_file)))


def films_file_stamp(settings: Settings) -> list[str]:
    """It changes when the file does. What is wrong with the file is left for `with_film_facts` to say."""
    with suppress(MatineeError):
        return _stamp(settings.films_file) if settings.films_file else []
    return []


@lru_cache(maxsize=1)
def _film_facts(path: Path, country: str, stamp: str) -> list[Film]:
    return read_film_facts(path, country)


def match_corpus(corpus: Corpus, reviewed: Iterable[Film], films: FilmIndex) -> tuple[Corpus, list[Film]]:
    """The corpus under our own ids, and its films as we know them. Done at each refresh, as more films become known."""
    tallies: dict[str, ReviewCounts] = {}
    found: dict[str, Film] = {}
    for described in reviewed:
        film = resolve_described(described, films)
        tally = corpus.tallies[described.id]
        tallies[film.id], found[film.id] = tallies[film.id] + tally if film.id in tallies else tally, film
    return replace(corpus, tallies=tallies, digests={}), list(found.values())


def resolve_described(described: Film, films: FilmIndex) -> Film:
    """The film that a file means. A bare title is enough if only one film has it."""
    namesakes = films.titled(described.title) if described.year is None and not described.aliases else []
    known = films.resolve(described.ref) or (namesakes[0] if len(namesakes) == 1 else None)
    return known or replace(described, id=new_film(described.ref).id)


def load_corpus(
    home: Path, path: Path, films_path: Path | None = None, *, afresh: bool = False
) -> tuple[Corpus, list[Film]]:
    """A file's reviews, read, and its films. Only films whose reviews changed since the last call are read again."""
    # An edit to the taxonomy makes every tally useless, so it gets a new cache.
    cache = home / "feel" / f"reviews-{short_id(path.resolve(), THEME_OF_WORD)}.npz"
    listed = films_path or films_beside(path)
    stamp = _stamp(path) + (_stamp(listed) if listed.exists() else [])
    known_stamp, corpus, films = (None if afresh else load_cache(cache, _corpus_of)) or ([], Corpus(), [])
    if known_stamp != stamp:
        file = read_reviews(path, films_path)
        corpus, films = corpus.updated(file.reviews), list(file.films.values())
        facts = [(film.id, film.title, film.year, film.aliases, film.genres) for film in films]
        save_cache(cache, {"stamp": stamp, "films": facts, **corpus.fields()})
    return corpus, films


def operator_associations(settings: Settings, films: FilmIndex, reader: MoodReader) -> list[Association]:
    """Neither the posts nor their authors' names are kept: a user is a number."""
    if settings.posts_file is None:
        return []
    cache = settings.home / "feel" / "posts.npz"
    stamp = [*_stamp(settings.posts_file), type(reader).__name__]
    known_stamp, associations = load_cache(cache, _associations_of) or ([], [])
    if known_stamp != stamp:
        archive = read_post_archive(settings.posts_file)
        numbered = {f"archive:{number}": posts for number, posts in enumerate(archive.values())}
        associations = associations_from_archive(numbered, films, reader)
        emotions = np.array([each.emotions for each in associations]).reshape(-1, len(EMOTIONS))
        pairs = [(each.user, each.film_id) for each in associations]
        save_cache(cache, {"stamp": stamp, "pairs": pairs, "emotions": emotions})
    return associations


def _corpus_of(fields: Mapping[str, Any]) -> tuple[list[str], Corpus, list[Film]]:
    films = [
        Film(id, title, year, tuple(aliases), tuple(genres)) for id, title, year, aliases, genres in fields["films"]
    ]
    return fields["stamp"], Corpus.from_fields(fields), films


def _associations_of(fields: Mapping[str, Any]) -> tuple[list[str], list[Association]]:
    rows = zip(fields["pairs"], fields["emotions"].tolist(), strict=True)
    return fields["stamp"], [Association(user, film_id, tuple(emotions)) for (user, film_id), emotions in rows]


def _stamp(path: Path) -> list[str]:
    try:
        status = path.stat()
    except OSError as error:
        raise MatineeError(f"{path}: {error.strerror}") from None
    return [f"{path.resolve()} {status.st_size} {status.st_mtime_ns}"]
