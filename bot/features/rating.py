"""Rating a film by its title, and taking a rating back."""

import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from bot.features.asking import message
from bot.messages.event import Trigger
from bot.messages.reply import Reply
from bot.services.conversation.new_requests import is_new_request, may_be_a_request
from bot.services.conversation.understanding import read_message
from bot.services.turn import Feature, StaleButtonError, Turn, one_of
from bot.services.viewings import LONGEST_TITLE, already_noted, film_or_namesake, known_film, note, typed_films
from bot.store.people.viewings import save_seen, unsee
from bot.views.taste import rating as view
from engine.domain.film import Film
from engine.identity.titles import title_key

feature = Feature()

STARS = {f"{halves / 2:g}": halves / 2 for halves in range(1, 11)}
DOUBLE_TAP = timedelta(seconds=10)
_RATED = re.compile(
    r"(?P<title>.+?)[\s,:-]+(?P<mark>\d{1,2}(?:[.,]\d\d?)?)\s*(?:(?:/|out of)\s*(?P<of>5|10)|stars?|[★⭐*])?[.!]*", re.I
)
_DRAWN = re.compile(r"(?P<title>.+?)[\s,:-]*(?P<stars>[★⭐]{1,5})(?P<half>½?)")
_TIMESTAMP = re.compile(r"[0-9]{0,10}")


@feature.command("rate", "Rate a film, or a quick round of them")
async def rate(turn: Turn) -> list[Reply]:
    return await (_rate(turn) if _typed(turn) else ask_which(turn))


@feature.button("rate-what")
async def ask_which(turn: Turn) -> list[Reply]:
    turn.remember(awaiting="rate")
    return [view.RATE_WHAT]


@feature.on(Trigger.TEXT, "rate")
async def title_given(turn: Turn) -> list[Reply]:
    """A title comes first, as "Something Wild" and "Tomorrow Never Dies" also read as requests."""
    title, _ = _title_and_stars(_typed(turn))
    if turn.snapshot.films.titled(title) or turn.snapshot.films.titled(_typed(turn)):
        return await _rate(turn)
    named = [film for name, _ in read_message(turn, _typed(turn)).ratings for film in turn.snapshot.films.search(name)]
    if len(named) == 1 and title == _typed(turn):  # "I like Alien" says which film, but not how many stars.
        _await_stars(turn, named[0])
        return [view.how_many_stars(named[0], await already_noted(turn, named[0].id))]
    asks = is_new_request(turn) or (may_be_a_request(turn) and not typed_films(turn, title))
    return await (message(turn) if asks else _rate(turn))


@feature.on(Trigger.TEXT, "stars")
async def stars_given(turn: Turn) -> list[Reply]:
    """A number that was typed rather than tapped, which would otherwise be read as a time."""
    title, stars = _title_and_stars(f"it {_typed(turn)}")
    film = turn.snapshot.films.get(turn.dialogue.about)
    if film is None or stars is None or title != "it":
        return await message(turn)
    if stars not in STARS.values():
        _await_stars(turn, film)
        return [view.OUT_OF_RANGE]
    return [await note(turn, film, stars)]


@feature.button("rate")
async def rated(turn: Turn) -> list[Reply]:
    film_id, mark = turn.parts(2)
    film, before = known_film(turn, film_id), await already_noted(turn, film_id)
    if not mark:
        _await_stars(turn, film)
        return [replace(view.how_many_stars(film, before), edits=turn.event.message_id)]
    stars = one_of(STARS, mark)
    if before and before.rating == stars and before.at and abs(turn.now - before.at) < DOUBLE_TAP:
        return []  # Answering again would make Undo lead back to these same stars.
    return [replace(await note(turn, film, stars), edits=turn.event.message_id)]


@feature.button("seen")
async def seen(turn: Turn) -> list[Reply]:
    film = known_film(turn, turn.event.text)
    _await_stars(turn, film)
    return [await note(turn, film, None)]


@feature.button("unrate")
async def undo(turn: Turn) -> list[Reply]:
    film_id, mark, stamp = turn.parts(3)
    stars = one_of({**STARS, view.UNRATED: None, view.UNSEEN: None}, mark)
    if not _TIMESTAMP.fullmatch(stamp):
        raise StaleButtonError
    row = await already_noted(turn, film_id)
    if row and mark != view.UNSEEN:
        row = replace(row, rating=stars, at=datetime.fromtimestamp(int(stamp), UTC) if stamp else None)
        turn.save(save_seen, [row])
    elif row:
        row = None
        turn.save(unsee, film_id)
    return [replace(view.undone(turn.snapshot.films.get(film_id), row), edits=turn.event.message_id)]


async def _rate(turn: Turn) -> list[Reply]:
    text, known = _typed(turn), turn.snapshot.films
    title, stars = _title_and_stars(text)
    films, or_else = typed_films(turn, title), None
    # A number at the end is a rating, unless it belongs to a title such as "Toy Story 3".
    number = text.rpartition(" ")[2]
    if stars is not None and (numbered := [f for f in known.search(text) if number in title_key(f.title).split()]):
        or_else = (films[0], stars) if len(films) == 1 and films != numbered and stars in STARS.values() else None
        films, stars = numbered, None
    if stars is not None and stars not in STARS.values():
        return [view.OUT_OF_RANGE]
    if not films or (stars is None and not known.get(films[0].id)):
        return [view.unknown_film(title)]
    if len(films) > 1:
        return [view.which_film(films, stars)]
    if stars is None:
        _await_stars(turn, films[0])
        return [view.how_many_stars(films[0], await already_noted(turn, films[0].id), or_else)]
    return [await note(turn, await film_or_namesake(turn, films[0], title), stars)]


def _await_stars(turn: Turn, film: Film) -> None:
    turn.remember(awaiting="stars", about=film.id)


def _typed(turn: Turn) -> str:
    return " ".join(turn.event.text.replace("\ufe0f", "").split())[:LONGEST_TITLE]


def _title_and_stars(text: str) -> tuple[str, float | None]:
    if rated := _RATED.fullmatch(text):
        stars = float(rated["mark"].replace(",", ".")) * 5 / int(rated["of"] or 5)
        return rated["title"], int(stars * 2 + 0.5) / 2
    if drawn := _DRAWN.fullmatch(text):
        return drawn["title"], len(drawn["stars"]) + len(drawn["half"]) / 2
    return text, None
