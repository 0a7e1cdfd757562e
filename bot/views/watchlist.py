"""The watchlist and its alerts."""

from collections.abc import Sequence
from datetime import datetime

from bot.runtime.reply import Button, Reply
from bot.store.people import Preferences
from bot.views.rating import told_apart
from bot.views.wording import bold, counted, in_rows, press, say, small_print, text, titled, when
from engine.domain.film import Film
from engine.domain.programme import Programme, Showing

PAGE = 10
MOST_ALERTED = 8
_STOP = press("Stop these alerts", "alerts", "off")
_SHOW = press("My watchlist", "watchlist")

REMOVED = say("That film is off your watchlist.", buttons=[[_SHOW]])


def watchlist(
    entries: Sequence[tuple[str, Film, Showing | None]], page: int, preferences: Preferences, now: datetime
) -> Reply:
    """Each entry is the id that it is stored under, the film, and its first showing near the user."""
    if not entries:
        return say("Your watchlist is empty. Add a film with /watchlist TITLE, or bring a list with /import.")
    shown = list(enumerate(entries, 1))[page * PAGE : (page + 1) * PAGE]
    lines = [
        f"{number}. {text(titled(film))}" + (f": on near you, {when(showing.starts, now)}" if showing else "")
        for number, (_, film, showing) in shown
    ]
    cards = [press(f"See {number}", "pick", showing.id) for number, (_, _, showing) in shown if showing]
    removals = [press(f"✕ {number}", "unwatch", stored_id) for number, (stored_id, _, _) in shown]
    pages = [
        press("Previous", "watchlist", page - 1) if page else None,
        press("Next", "watchlist", page + 1) if (page + 1) * PAGE < len(entries) else None,
    ]
    promise, button = _alerts(preferences)
    return say(
        f"Your watchlist, {counted(len(entries), 'film')}:",
        *lines,
        "",
        promise,
        buttons=[*in_rows(cards, 5), *in_rows(removals, 5), pages, [button]],
    )


def which_film(title: str, films: Sequence[Film]) -> Reply:
    advice = "If it is too new or too rare for me, add its year and I'll watch for it: <i>/watchlist Title (2027)</i>"
    lead = "Which one do you mean?" if films else f"I don't know “{text(title)}” yet."
    return say(lead, advice, buttons=[[press(told_apart(film), "watch", film.id)] for film in films])


def added(film: Film, showing: Showing | None, programme: Programme, preferences: Preferences, now: datetime) -> Reply:
    lead, undo = f"{bold(titled(film))} is on your watchlist.", press("Undo", "unwatch", film.id)
    if showing:
        near = f"It is on near you already: {_where(showing, programme, now)}."
        buttons = [[press("See it", "pick", showing.id), undo]]
        return say(lead, near, small_print(programme.notes, programme.credits), buttons=buttons)
    promise, button = _alerts(preferences)
    return say(lead, promise, buttons=[[button, undo]])


def alerts_set(preferences: Preferences) -> Reply:
    promise, button = _alerts(preferences)
    return say(promise, buttons=[[button, _SHOW]])


def alert(showings: Sequence[Showing], programme: Programme, now: datetime) -> Reply:
    films = [programme.films[showing.film_id] for showing in showings]
    pairs = list(zip(films, showings, strict=True))
    return say(
        "From your watchlist, now on near you:",
        *(f"{bold(film.title)}: {_where(showing, programme, now)}" for film, showing in pairs),
        small_print(programme.notes, programme.credits),
        buttons=[*([press(film.title, "pick", showing.id)] for film, showing in pairs), [_STOP]],
        alert=True,
    )


def _alerts(preferences: Preferences) -> tuple[str, Button]:
    if not preferences.watch_alerts:
        return "Watchlist alerts are off.", press("Turn alerts on", "alerts", "on")
    if not preferences.places:
        return "To tell you when a film comes near, I need a saved place.", press("Save home", "save-place", "home")
    return "I'll tell you once when a film on your watchlist gets a showing near you.", _STOP


def _where(showing: Showing, programme: Programme, now: datetime) -> str:
    return f"{when(showing.starts, now)} at {text(programme.cinemas[showing.cinema_id].name)}"
