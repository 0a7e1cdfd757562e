"""Notes that a film was seen or rated, wherever in a conversation that is said."""

import re

from bot.messages.outcome import deferred
from bot.messages.reply import Reply
from bot.services.conversation.edits import save_films_undoably
from bot.services.turn import StaleButtonError, Turn
from bot.store.people.viewings import StoredViewing, record, seen_by
from bot.views.taste import rating as view
from engine.domain.film import Film, FilmRef
from engine.domain.people import Viewing
from engine.identity.index import new_film
from engine.identity.namesakes import OF_ANOTHER_YEAR
from engine.identity.years import stated_year
from engine.language.change import Change

LONGEST_TITLE = 200
_WITH_YEAR = re.compile(r"(?P<title>.+?)\s*\((?P<year>(?:18|19|20)\d\d)\)")


def known_film(turn: Turn, film_id: str) -> Film:
    if film := turn.snapshot.films.get(film_id):
        return film
    raise StaleButtonError


def typed_films(turn: Turn, title: str) -> list[Film]:
    """What a typed title may mean. An unknown one with its year is taken as it is, and looked up later."""
    title = " ".join(title.split())[:LONGEST_TITLE]
    films, dated = turn.snapshot.films.search(title), _WITH_YEAR.fullmatch(title)
    return [new_film(FilmRef(dated["title"], int(dated["year"])))] if dated and not films else films


async def already_noted(turn: Turn, film_id: str) -> StoredViewing | None:
    return next(iter(await turn.services.database.read(seen_by, turn.event.user_id, film_id)), None)


async def film_or_namesake(turn: Turn, film: Film, title: str) -> Film:
    """A year that is one out is forgiven, but not at the cost of a rating: it may mean another film of that name."""
    dated, before = _WITH_YEAR.fullmatch(title), await already_noted(turn, film.id)
    if dated and before and before.rating and stated_year(film) not in (None, int(dated["year"])):
        return new_film(FilmRef(dated["title"], int(dated["year"]), aliases=(OF_ANOTHER_YEAR,)))
    return film


def save_viewing(turn: Turn, film: Film, stars: float | None) -> None:
    seen = StoredViewing(film.id, film.ref, stars, at=turn.now)
    save_films_undoably(turn, [film.id], deferred(record, turn.event.user_id, seen))
    turn.just_seen.append(Viewing(film, stars, at=turn.now))


async def note(turn: Turn, film: Film, stars: float | None) -> Reply:
    """Keep it and say so, with a way back to what was there before."""
    save_viewing(turn, film, stars)
    return view.noted(film, stars, await already_noted(turn, film.id), known=bool(turn.snapshot.films.get(film.id)))


async def note_remarks(turn: Turn, said: Change) -> list[Reply]:
    """Keep what a message said in passing: "I loved Arrival", "seen Wicked". Always shown, as it may be misread."""
    replies = []
    for title, stars in {**dict.fromkeys(said.seen), **dict(said.ratings)}.items():
        films = turn.snapshot.films.search(title)
        on_now = [film for film in films if film.id in turn.snapshot.programme.films]
        if stars is None and len(on_now) == 1:
            films = on_now
        if len(films) == 1:
            replies.append(await note(turn, films[0], stars))
        elif films and stars:
            replies.append(view.which_film(films, stars))
    return replies
