"""Rating a film by its title, or saying that it has been seen."""

import re
from dataclasses import replace

from bot.features.turn import Feature, StaleButtonError, Turn, one_of
from bot.runtime.event import Trigger
from bot.runtime.reply import Reply
from bot.store.viewings import Seen, record, unsee
from bot.views import rating as view
from engine.domain.film import Film, FilmRef
from engine.domain.people import Viewing
from engine.errors import MatineeError
from engine.identity.index import new_film
from engine.language.change import Change

feature = Feature()

STARS = {f"{halves / 2:g}": halves / 2 for halves in range(1, 11)}
LONGEST_TITLE = 200
_RATED = re.compile(
    r"(?P<title>.+?)[\s,:-]+(?P<mark>\d{1,2}(?:[.,]\d)?)\s*(?:(?:/|out of)\s*(?P<of>5|10)|stars?|[★*])?", re.I
)
_WITH_YEAR = re.compile(r"(?P<title>.+?)\s*\((?P<year>(?:18|19|20)\d\d)\)")


def known_film(turn: Turn, film_id: str) -> Film:
    if film := turn.edition.films.get(film_id):
        return film
    raise StaleButtonError


def typed_films(turn: Turn, title: str) -> list[Film]:
    """What a typed title may mean. An unknown one with its year is taken as it is, and looked up later."""
    films, dated = turn.edition.films.search(title[:LONGEST_TITLE]), _WITH_YEAR.fullmatch(title[:LONGEST_TITLE])
    if not dated:
        return films
    year = int(dated["year"])
    return [film for film in films if abs((film.year or year) - year) <= 1] or [new_film(FilmRef(dated["title"], year))]


def note(turn: Turn, film: Film, stars: float | None) -> None:
    turn.save(record, Seen(film.id, film.ref, stars, at=turn.now))
    turn.just_seen.append(Viewing(film, stars, at=turn.now))


def note_remarks(turn: Turn, change: Change) -> list[Reply]:
    """Keep what a message said in passing: "I loved Arrival", "seen Wicked". Always shown, as it may be misread."""
    replies = []
    for title, stars in {**dict.fromkeys(change.seen), **dict(change.ratings)}.items():
        films = turn.edition.films.search(title)
        on_now = [film for film in films if film.id in turn.edition.programme.films]
        if stars is None and len(on_now) == 1:
            films = on_now
        if len(films) == 1:
            note(turn, films[0], stars)
            replies.append(view.noted(films[0], stars))
        elif films and stars:
            replies.append(view.which_film(films, stars))
    return replies


@feature.command("rate", "Rate a film, or a quick round of them")
@feature.on(Trigger.TEXT, "rate")
async def rate(turn: Turn) -> list[Reply]:
    text = " ".join(turn.event.text.split())[:LONGEST_TITLE]
    if not text:
        turn.remember(awaiting="rate")
        return [view.RATE_WHAT]
    title, stars = _title_and_stars(turn, text)
    films = typed_films(turn, title)
    if not films or (stars is None and not turn.edition.films.get(films[0].id)):
        return [view.unknown_film(title)]
    if len(films) > 1:
        return [view.which_film(films, stars)]
    if stars is None:
        return [view.how_many_stars(films[0])]
    note(turn, films[0], stars)
    return [view.noted(films[0], stars)]


@feature.button("rate")
async def rated(turn: Turn) -> list[Reply]:
    film_id, mark = turn.parts(2)
    film = known_film(turn, film_id)
    if not mark:
        return [replace(view.how_many_stars(film), edits=turn.event.message_id)]
    note(turn, film, one_of(STARS, mark))
    return [replace(view.noted(film, STARS[mark]), edits=turn.event.message_id)]


@feature.button("seen")
async def seen(turn: Turn) -> list[Reply]:
    film = known_film(turn, turn.event.text)
    note(turn, film, None)
    return [view.noted(film, None)]


@feature.button("unrate")
async def remove(turn: Turn) -> list[Reply]:
    turn.save(unsee, turn.parts(1))
    return [replace(view.REMOVED, edits=turn.event.message_id)]


def _title_and_stars(turn: Turn, text: str) -> tuple[str, float | None]:
    """A number at the end is a rating, unless it belongs to a title such as "Toy Story 3"."""
    rated = _RATED.fullmatch(text)
    if not rated or turn.edition.films.titled(text):
        return text, None
    stars = float(rated["mark"].replace(",", ".")) * 5 / int(rated["of"] or 5)
    if not 0.5 <= stars <= 5:
        raise MatineeError("A rating goes from 0.5 to 5 stars, as in: /rate Arrival 4.5. Out of ten, write 9/10.")
    return rated["title"], round(stars * 2) / 2
