"""Why a film that was asked for by name is not on offer."""

from collections.abc import Iterator

from bot.views.wording import length
from engine.domain.film import Film
from engine.domain.listing import Access
from engine.domain.party import Member
from engine.domain.programme import Programme
from engine.domain.request import Wishes
from engine.identity.titles import title_key


def why_not(titles: frozenset[str], member: Member, programme: Programme) -> list[str]:
    """Plain text. It says nothing of a film that only the time, the trip or the kind of showing keeps out."""
    said = []
    for title in sorted(titles):
        key = title_key(title)
        films = [film for film in programme.films.values() if title_key(film.title) == key]
        causes = [next(_causes(film, member.request.wishes, *member.limits), None) for film in films]
        if not films:
            said.append(f"{title} is not listed at any of my cinemas.")
        elif all(causes):
            said.append(f"I left out {title}: {causes[0]}.")
    return said


def _causes(film: Film, *all_limits: Wishes) -> Iterator[str]:
    for limits in all_limits:
        age = limits.youngest_age
        if age is not None and film.certificate is None:
            yield "no cinema gives its certificate"
        if age is not None and film.certificate and film.certificate.minimum_age > age:
            yield f"it is rated {film.certificate.label}, which is above the age limit"
        if Access.NO_FLASHING in limits.access and film.flashing_lights:
            yield "it has flashing lights"
        for genre in sorted(limits.no_genres.intersection((*film.genres, *film.disputed_genres))):
            yield f"you said no {genre}"
        if limits.max_minutes and (film.runtime_minutes or 0) > limits.max_minutes:
            yield f"it runs for {length(film.runtime_minutes)}"
