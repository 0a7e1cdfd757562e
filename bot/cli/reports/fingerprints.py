"""What `matinee fingerprints` prints."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import typer

from bot.services.operator_files import load_corpus, match_corpus
from bot.settings import load_settings
from bot.views.picks.fingerprint_picture import fingerprint_picture
from engine.domain.film import Film
from engine.errors import MatineeError
from engine.fingerprint.groups import group_films
from engine.fingerprint.library import Fingerprints
from engine.identity.catalogue import load_catalogue
from engine.identity.index import FilmIndex

BEST_KNOWN = 1000  # Of the films that ship, when there are no reviews.


@dataclass(frozen=True, slots=True)
class ReportedFilms:
    fingerprints: Fingerprints
    films: Sequence[Film]  # Those that are grouped and offered.
    known: FilmIndex  # Those that may be named.

    @classmethod
    def load(cls, reviews: Path | None, films: Path | None, *, refit: bool) -> "ReportedFilms":
        settings, catalogue = load_settings(), FilmIndex(load_catalogue())
        if (reviews := reviews or settings.reviews_file) is None:
            if films or refit:
                raise MatineeError("--films and --refit need a file of reviews")
            typer.echo(f"No reviews were given, so these are the {BEST_KNOWN:,} best-known films.", err=True)
            return cls(Fingerprints(), load_catalogue()[:BEST_KNOWN], catalogue)
        corpus, reviewed = match_corpus(*load_corpus(settings.home, reviews, films, afresh=refit), catalogue)
        return cls(Fingerprints(corpus), reviewed, catalogue.extended(reviewed))

    def described(self, film: Film) -> dict[str, object]:
        return {"title": film.title, "year": film.year, "basis": self.fingerprints.of(film).basis}


def report_groups(reported: ReportedFilms, count: int, *, as_json: bool) -> None:
    groups, corpus = group_films(reported.fingerprints, reported.films), reported.fingerprints.corpus
    reviews = int(sum(tally.reviews.sum() for tally in corpus.tallies.values()))
    if as_json:
        listed = [{"name": group.name, "films": list(map(reported.described, group.films))} for group in groups]
        summary = {"films": len(reported.films), "reviews": reviews, "topics": corpus.topics.names}
        typer.echo(json.dumps({**summary, "groups": listed}))
        return
    bases = Counter(reported.fingerprints.of(film).basis for film in reported.films)
    sources = ", ".join(f"{number:,} from {basis}" for basis, number in bases.most_common())
    typer.echo(f"Reviews: {reviews:,}. Topics: {len(corpus.topics.names)}. Fingerprints: {sources}.")
    for group in groups:
        typer.echo(f"\n{group.name} ({len(group.films)})\n  " + "; ".join(map(_label, group.films[:count])))


def report_nearest(reported: ReportedFilms, title: str, count: int, picture: Path | None, *, as_json: bool) -> None:
    found = reported.known.search(title)
    if not found:
        raise MatineeError(f"no film is known as {title[:80]!r}")
    film, fingerprints = found[0], reported.fingerprints
    if found[1:]:
        typer.echo(f"The title could also mean {'; '.join(map(_label, found[1:]))}.", err=True)
    others = [other for other in reported.films if other.id != film.id]
    alike = fingerprints.prepare(others).like(film)
    nearest = [
        (others[at], round(float(alike[at]), 3), [theme.name for theme in fingerprints.shared_themes(film, others[at])])
        for at in np.argsort(-alike, kind="stable")[:count]
        if alike[at] > 0
    ]
    if not nearest:
        raise MatineeError(f"no other film has anything in common with {_label(film)}")
    if picture:
        picture.write_bytes(fingerprint_picture(fingerprints, film, nearest[0][0]))
    if as_json:
        listed = [{**reported.described(other), "likeness": like, "themes": themes} for other, like, themes in nearest]
        typer.echo(json.dumps({**reported.described(film), "nearest": listed}))
        return
    typer.echo(f"{_label(film)}, from {fingerprints.of(film).basis}:")
    for other, likeness, themes in nearest:
        typer.echo(f"  {likeness:.2f}  {_label(other)}" + (f": {', '.join(themes)}" if themes else ""))


def _label(film: Film) -> str:
    title = "".join(character if character.isprintable() else " " for character in film.title)
    return f"{title} ({film.year})" if film.year else title
