"""Asks which film or cinema was meant."""

from collections.abc import Sequence
from datetime import datetime

from bot.messages.reply import Reply
from bot.views.wording import TONIGHT, press, say, when
from engine.domain.film import Film
from engine.domain.programme import Programme, Showing

NO_FILM_IN_VIEW = say("Which film do you mean? Name it, or let me find you some first.", buttons=[[TONIGHT]])
NO_CINEMA_IN_VIEW = say("Which cinema do you mean? Name it, or let me find you a film first.", buttons=[[TONIGHT]])
WHICH_TWO = say("Which films shall I compare? Name two, or let me find you some first.", buttons=[[TONIGHT]])


def which_one(
    options: Sequence[tuple[Film, Showing | None]], programme: Programme, serial: str, now: datetime, *, cinema: bool
) -> Reply:
    """Each label says what sets its option apart."""
    titles = [film.title for film, _ in options]

    def label(film: Film, showing: Showing | None) -> str:
        if showing is None or not (cinema or titles.count(film.title) > 1):
            return film.title
        name = programme.cinemas[showing.cinema_id].name
        return name if cinema else f"{when(showing.starts, now)} {name}"

    positions = {label(*option): at for at, option in enumerate(options)}
    buttons = [[press(words, "meant", serial, at)] for words, at in positions.items()]
    return say(f"Which {'cinema' if cinema else 'one'} do you mean?", buttons=buttons)
