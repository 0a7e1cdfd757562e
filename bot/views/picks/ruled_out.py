"""Why a film that was asked for by name is not on offer."""

from collections.abc import Iterable

from bot.views.picks.request import ACCESS
from bot.views.wording import length
from engine.domain.answer import Limit, RuledOut
from engine.domain.listing import Access
from engine.domain.programme import Showing

_CAUSES = {
    Limit.NO_CERTIFICATE: "no cinema gives its certificate",
    Limit.YOUNG_CHILD: "it is not listed as a film for children or families",
    Limit.GENRE: "you said no {}",
    Limit.THEME: "it has what you would rather avoid",
    Limit.TITLE: "you said not {}",
    Limit.PERSON: "you said no {}",
    Limit.CINEMA: "it is only on at {}",
    Limit.FORMAT: "every showing is {}",
    Limit.LANGUAGE: "it is not in a language that you asked for",
    Limit.CLASSIC: "you said no old films",
}


def why_not(films: Iterable[RuledOut]) -> str:
    """Plain text."""
    return " ".join(
        f"I left out {film.title}: {_cause(film.limit, film.value, film.showing)}."
        if film.limit and film.showing
        else f"{film.title} is not listed at any of my cinemas."
        for film in films
    )


def _cause(limit: Limit, value: str, showing: Showing) -> str:
    if limit is Limit.AGE and showing.certificate:
        return f"it is rated {showing.certificate.label}, which is above the age limit"
    if limit is Limit.ACCESS:
        need = Access(value)
        return "it has flashing lights" if need is Access.NO_FLASHING else f"no showing says “{ACCESS[need]}”"
    if limit is Limit.LENGTH:
        return (
            f"it runs for {length(showing.runtime_minutes)}" if showing.runtime_minutes else "its length is not given"
        )
    return _CAUSES[limit].format(value)
