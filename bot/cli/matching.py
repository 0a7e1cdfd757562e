"""What `matinee match` ranks, and how it prints them."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path

from bot.cli.local import local_turn
from bot.clock import Clock
from bot.jobs.vectors import with_vectors
from bot.messages.reply import MAX_TEXT_CHARACTERS
from bot.services.models import build_encoder
from bot.settings import load_settings
from bot.wiring.listings import area_served
from engine.domain.film import Film
from engine.domain.listing import Feed
from engine.errors import MatineeError
from engine.fingerprint.library import Fingerprints
from engine.fingerprint.wishes.ranking import WishRanker
from engine.identity.catalogue import load_catalogue, without_the_obscure
from engine.identity.index import FilmIndex
from engine.language.names.vocabulary import Vocabulary
from engine.language.parse import parse
from engine.listings.programme import understand
from providers.files.film_facts import read_film_facts


@dataclass(frozen=True)
class Matching:
    films: Sequence[Film]
    fingerprints: Fingerprints
    vocabulary: Vocabulary
    known: FilmIndex
    now: datetime
    country: str

    @classmethod
    def of_programme(cls) -> "Matching":
        async def load() -> Matching:
            async with local_turn() as turn:
                snapshot, country = turn.snapshot, turn.services.area.country
                films, fingerprints = snapshot.recommender.table.films, snapshot.recommender.models.fingerprints
                return cls(films, fingerprints, snapshot.vocabulary, snapshot.films, turn.now, country)

        return asyncio.run(load())

    @classmethod
    def of_file(cls, path: Path) -> "Matching":
        settings = load_settings()
        country, now = area_served(settings, serving=False).country, Clock(settings.now)()
        films, encoder = read_film_facts(path, country), build_encoder(settings)
        if len({film.id for film in films}) < len(films):
            raise MatineeError(f"{path.name} has two rows with the same item")
        films = asyncio.run(with_vectors(films, encoder, settings))
        known = FilmIndex(load_catalogue())
        vocabulary = Vocabulary.of(understand(Feed((), (), now), known, country), without_the_obscure(known), encoder)
        return cls(films, Fingerprints(encoder=encoder), vocabulary, known, now, country)

    def scores(self, text: str) -> dict[str, float]:
        if len(text) > MAX_TEXT_CHARACTERS:
            raise MatineeError(f"a text holds {MAX_TEXT_CHARACTERS:,} characters at most")
        wishes = parse(text, self.now, self.vocabulary, self.country).wishes
        like = next(iter(self.known.search(wishes.like)), None) if wishes.like else None
        scores = self._ranker.scores(wishes, like).tolist()
        return {film.id: round(score, 6) for film, score in zip(self.films, scores, strict=True)}

    def in_words(self, scores: dict[str, float], count: int) -> str:
        if not any(scores.values()):
            return "I found no wish or refusal about a film in that."
        best = sorted(self.films, key=lambda film: -scores[film.id])[:count]
        lines = (
            f"{scores[film.id]:5.2f}  {film.title or film.id}. {self.fingerprints.of(film).premise}" for film in best
        )
        return "\n".join("".join(filter(str.isprintable, line)) for line in lines)

    @cached_property
    def _ranker(self) -> WishRanker:
        return WishRanker(self.films, self.fingerprints)
