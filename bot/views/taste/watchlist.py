"""The watchlist and its alerts."""

from collections.abc import Sequence
from datetime import datetime

from bot.messages.reply import Button, Reply
from bot.store.people.preferences import Preferences
from bot.views.taste.rating import told_apart
from bot.views.wording import TONIGHT, bold, counted, footnotes, in_rows, press, say, text, titled, when
from engine.domain.film import Film
from engine.domain.programme import Programme, Showing

PAGE = 10
MOST_ALERTED = 8
_STOP = press("Stop these alerts", "alerts", "off")
_SHOW = press("My watchlist", "watchlist")


def watchlist(
    entries: Sequence[tuple[Film, Showing | None]],
    page: int,
    programme: Programme,
    preferences: Preferences,
    now: datetime,
    removed: Film | None,
    *,
    undoable: bool,
) -> Reply:
    """Each film comes with its first showing near the user."""
    lead = f"Removed {bold(titled(removed))}.\n" if removed else None
    undo = press("Put it back", "watch", removed.id) if removed and undoable else None
    if not entries:
        empty = "Your watchlist is empty. Add a film with /watchlist TITLE, or bring a list with /import."
        return say(lead, empty, buttons=[[undo, TONIGHT]])
    page = min(page, (len(entries) - 1) // PAGE)
    shown = list(enumerate(entries[page * PAGE : (page + 1) * PAGE], page * PAGE + 1))
    lines = [
        f"{number}. {text(titled(film))}" + (f": on near you, {when(showing.starts, now)}" if showing else "")
        for number, (film, showing) in shown
    ]
    cards = [press(f"See {number}", "pick", showing.id) for number, (_, showing) in shown if showing]
    removals = [press(f"✕ {number}", "unwatch", film.id, page) for number, (film, _) in shown]
    pages = [
        press("Previous", "watchlist", page - 1) if page else None,
        press("Next", "watchlist", page + 1) if (page + 1) * PAGE < len(entries) else None,
    ]
    promise, button = _alerts(preferences)
    clear = press("Clear the list", "unwatch-all") if len(entries) > 1 else None
    return say(
        lead,
        f"Your watchlist, {counted(len(entries), 'film')} still to see:",
        *lines,
        "",
        f"Add one with /watchlist TITLE. {promise}",
        footnotes(programme.notes, programme.credits) if cards else None,
        buttons=[[undo], *in_rows(cards, 5), *in_rows(removals, 5), pages, [button, clear]],
    )


def clear_all(serial: str) -> Reply:
    choices = [press("Clear it", "unwatch-all", serial, 0), press("Keep it", "unwatch-all", serial, 1)]
    return say("Take every film off your watchlist? Your ratings stay.", buttons=[choices])


def which_film(title: str, films: Sequence[Film]) -> Reply:
    advice = "For a film that is too new or too rare for me, add its year: <i>/watchlist Title (1999)</i>"
    lead = "Which one do you mean?" if films else f"I don't know “{text(title)}” yet."
    return say(lead, advice, buttons=[*([press(told_apart(film), "watch", film.id)] for film in films), [_SHOW]])


def added(film: Film, near: Showing | None, programme: Programme, preferences: Preferences, now: datetime) -> Reply:
    lead, undo = f"{bold(titled(film))} is on your watchlist.", press("Undo", "unwatch", film.id, 0)
    if near:
        where = f"It is on near you already: {_where(near, programme, now)}."
        buttons = [[press("See it", "pick", near.id), undo]]
        return say(lead, where, footnotes(programme.notes, programme.credits), buttons=buttons)
    promise, button = _alerts(preferences)
    elsewhere = next((s for s in programme.showings if s.film_id == film.id and s.starts > now), None)
    times = press("Where it is on now", "times", elsewhere.id) if elsewhere else None
    return say(lead, promise, buttons=[[times], [button, undo]])


def alerts_set(preferences: Preferences) -> Reply:
    promise, button = _alerts(preferences)
    return say(promise, buttons=[[button, _SHOW]])


def alert(news: Sequence[tuple[Film, Showing]], programme: Programme, now: datetime) -> Reply:
    shown, more = news[:MOST_ALERTED], len(news) - MOST_ALERTED
    return say(
        "From your watchlist, now on near you:",
        *(f"{bold(film.title)}: {_where(showing, programme, now)}" for film, showing in shown),
        f"And {more} more." if more > 0 else None,
        footnotes(programme.notes, programme.credits),
        buttons=[*([press(film.title, "pick", showing.id)] for film, showing in shown), [_SHOW, _STOP]],
        alert=True,
    )


def _alerts(preferences: Preferences) -> tuple[str, Button]:
    if not preferences.watch_alerts:
        return "Watchlist alerts are off.", press("Turn alerts on", "alerts", "on")
    if not preferences.places:
        return "To tell you when a film comes near, I need a saved place.", press("Save home", "save-place", "home")
    return "I'll tell you once when a listed film gets a showing near you.", _STOP


def _where(showing: Showing, programme: Programme, now: datetime) -> str:
    return f"{when(showing.starts, now)} at {text(programme.cinemas[showing.cinema_id].name)}"
