"""Group nights. What goes to the group names no place, trip, mood, rating or limit of any member."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime

from bot.runtime.reply import Button, Reply
from bot.store.parties import Night
from bot.store.people import Preferences
from bot.views import request
from bot.views.card import book, directions
from bot.views.wording import BY, clipped, dotted, film_line, press, say, small_print, text, when
from engine.domain.answer import Recommendation
from engine.domain.place import Mode, Place
from engine.domain.programme import Programme, Showing
from engine.domain.request import DEFAULT_WITHIN_MINUTES, Request

JOIN, SHOWING = "join-", "show-"  # What a link into the private chat starts with.
LONGEST_POLL_OPTION = 100

INTRODUCTION = say("Send /tonight, with a time or a wish if you like, and I'll find films that all of you can get to.")
ASK_IN_PRIVATE = say(
    "Here I only do /tonight. The rest is private.",
    buttons=[[Button("Message me", url="https://t.me/{bot}?start=hello")]],
)
POLL_IS_OPEN = say("The poll above is still open. /tonight starts again with whoever has joined.")
NO_VOTES = say("Nobody has voted yet.")
DROPPED_OUT = say("You are out of that night, and I have dropped your place from it.")


def invitation(night: Night, joined: int, now: datetime) -> Reply:
    wishes = night.request.wishes
    asked = dotted(*request.wanted(wishes), wishes.like and f"like {wishes.like}", *request.limits(wishes))
    return say(
        f"A film together, {request.times(night.request.window, now)}?",
        f"Looking for: {text(asked, 500)}." if asked else None,
        f"I can't check: {text('; '.join(wishes.unchecked), 200)}." if wishes.unchecked else None,
        "Join, and tell me in private where you are coming from. When everyone is in, tap Find showings.",
        f"In so far: {joined}." if joined else None,
        buttons=[_join_and_find(night)],
    )


def unclear_time(question: str) -> Reply:
    return say(f"{text(question, 300)} Send it with the command: /tonight after 8")


def joined(night: Night, name: str, count: int) -> Reply:
    news = say(f"{text(name, 64) or 'Someone'} is in: {count} so far.", buttons=[_join_and_find(night)])
    return replace(news, chat_id=night.chat_id)


def nobody_yet(night: Night) -> Reply:
    return say("Nobody has joined yet.", buttons=[_join_and_find(night)])


def nothing_for_all(night: Night, day: datetime) -> Reply:
    onwards = press("Try the next day", "next-day", night.token, day.toordinal())
    return say("I found nothing then that works for everyone. Try another time, with /tonight.", buttons=[[onwards]])


def poll(night: Night, found: Recommendation, people: int, programme: Programme, now: datetime) -> list[Reply]:
    lines, options = [], []
    for number, pick in enumerate(found.picks, 1):
        where = f"{when(pick.showing.starts, now)} {pick.cinema.name}"
        filler = "" if pick.as_wished else " (not quite what you asked for)"
        lines += ["", f"{number}. {film_line(pick.film, pick.showing)}{filler}", text(where, 200)]
        options.append(clipped(f"{number}. {pick.film.title}, {where}", LONGEST_POLL_OPTION))
    # A router's credit would tell how somebody travels, and none of its figures is shown here.
    details = say(
        f"{'You can' if people == 1 else f'All {people} of you can'} get to these:",
        *lines,
        small_print(programme.notes, programme.credits),
        buttons=[[press("Settle it now", "settle", night.token)]],
    )
    return [details, Reply("Which one?", poll=tuple(options), poll_tag=night.poll)]


def settled(showing: Showing, programme: Programme, now: datetime, *, only_choice: bool = False) -> Reply:
    cinema = programme.cinemas[showing.cinema_id]
    return say(
        "Just one film works for everyone:" if only_choice else "Settled:",
        film_line(programme.films[showing.film_id], showing),
        f"{when(showing.starts, now)} {text(cinema.name)}",
        small_print(programme.notes, programme.credits),
        buttons=[[book(showing), directions(cinema)], [_private("When do I leave?", SHOWING + showing.id)]],
    )


def too_late(night: Night) -> Reply:
    return say("Those showings have started or sold out.", buttons=[[press("Find others", "find", night.token)]])


def where_from(night: Night, saved: Mapping[str, Place]) -> Reply:
    question = say(
        "Where will you be coming from? Add how, or anything to avoid: <i>from the station, by bike, no horror</i>. "
        "The group sees none of it.",
        buttons=[[press(name.capitalize(), "join-from", night.token, name) for name in saved]],
    )
    return question if saved else replace(question, asks_location=True)


def you_are_in(night: Night, place: Place, own: Request, preferences: Preferences) -> Reply:
    way = BY[own.mode or preferences.mode or Mode.TRANSIT]
    minutes = own.within_minutes or preferences.within_minutes or DEFAULT_WITHIN_MINUTES
    outing = dotted(f"from {place.name}", f"within {minutes} min {way}", *request.limits(own.wishes))
    return say(
        f"You are in: {text(outing, 600)}. Your /settings hold too.",
        small_print((), [place.credit]),
        buttons=[[_private("Change that", JOIN + night.token), press("Drop out", "drop-out", night.token)]],
    )


def _join_and_find(night: Night) -> list[Button]:
    return [_private("Join", JOIN + night.token), press("Find showings", "find", night.token)]


def _private(label: str, payload: str) -> Button:
    return Button(label, url=f"https://t.me/{{bot}}?start={payload}")
