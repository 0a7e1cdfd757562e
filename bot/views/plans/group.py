"""Group nights. What goes to the group names no place, trip, mood, rating or limit of any member."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from bot.messages.reply import Button, Reply
from bot.store.people.parties import GroupNight
from bot.views.picks import request
from bot.views.picks.card import book, directions
from bot.views.wording import clipped, dotted, film_line, footnotes, press, say, text, when
from engine.domain.answer import Recommendation
from engine.domain.film import Film
from engine.domain.programme import ACCESS_LABELS, Programme, Showing
from engine.domain.request import Wishes
from engine.language.change import Change

JOIN, SHOWING = "join-", "show-"  # What a link into the private chat starts with.
LONGEST_POLL_OPTION = 100

INTRODUCTION = say("Send /tonight, with a time or a wish if you like, and I'll find films that all of you can get to.")
ASK_IN_PRIVATE = say(
    "Here I only do /tonight. The rest is private.",
    buttons=[[Button("Message me", url="https://t.me/{bot}?start=hello")]],
)
POLL_REPLACED = say("Starting again, so the poll above no longer counts.")
NO_VOTES = say("Nobody has voted yet, of those who joined. Vote in the poll, or send /tonight to start again.")
NIGHT_IS_OVER = "That night is over. Send /tonight in the group to start another."


def invitation(night: GroupNight, needs: Wishes, said: Change, joined: int, now: datetime) -> Reply:
    """`needs` are those that were stated in the group."""
    wishes, unchecked = night.request.wishes, said.wishes.unchecked
    asked = dotted(*request.wanted(wishes), wishes.like and f"like {wishes.like}", *request.limits(needs, wishes))
    return say(
        f"A film together, {request.times(night.request.window, now)}?",
        f"Looking for: {text(asked, 500)}." if asked else None,
        f"Avoiding: {text(dotted(*sorted(wishes.no_described)), 400)}." if wishes.no_described else None,
        f"I can't check: {text('; '.join(unchecked), 200)}." if unchecked else None,
        unsure_of(said.unsure) if said.unsure else None,
        "I go by where each of you starts, not by a place named here." if said.place else None,
        "Each of you says in private how, and how far, you travel." if said.mode or said.within_minutes else None,
        "Join, and tell me in private where you are coming from. When everyone is in, tap Find showings.",
        f"In so far: {joined}." if joined else None,
        buttons=[_join_and_find(night)],
    )


def unsure_of(phrases: Sequence[str]) -> str:
    return f"I couldn't tell whether you want “{text('; '.join(phrases), 200)}” or want to avoid it."


def unclear_time(question: str) -> Reply:
    return say(f"{text(question, 300)} Send it with the command: /tonight after 8")


def joined(night: GroupNight, name: str, count: int) -> Reply:
    news = say(f"{text(name, 64) or 'Someone'} is in: {count} so far.", buttons=[_join_and_find(night)])
    return replace(news, chat_id=night.chat_id)


def party_changed(night: GroupNight, count: int) -> Reply:
    news = say(
        f"Who is coming, or how, has changed, so that poll is off. {count} are in.", buttons=[_join_and_find(night)]
    )
    return replace(news, chat_id=night.chat_id)


def members_only(night: GroupNight) -> Reply:
    return say("Only those who have joined this night can do that.", buttons=[_join_and_find(night)])


def too_few(night: GroupNight) -> Reply:
    return say("I need at least two of you to join first.", buttons=[_join_and_find(night)])


def nothing_for_all(night: GroupNight, day: datetime, now: datetime) -> Reply:
    return say(
        f"I found nothing {request.times(night.request.window, now)} that works for everyone. "
        "Send /tonight with another time, or:",
        buttons=[[press("Try the next day", "next-day", night.token, day.toordinal())], _join_and_find(night)],
    )


def poll_is_open(night: GroupNight) -> Reply:
    return say(
        "The poll above is still open. /tonight starts again with whoever has joined.", buttons=[[_settle(night)]]
    )


def poll_is_closed(night: GroupNight) -> Reply:
    return say("That poll is closed.", buttons=[[press("Find others", "find", night.token)]])


def poll(night: GroupNight, found: Recommendation, people: int, programme: Programme, now: datetime) -> list[Reply]:
    lines, options = list[str | None](), []
    for number, pick in enumerate(found.picks, 1):
        where = f"{when(pick.showing.starts, now)} {pick.cinema.name}"
        filler = "" if pick.as_wished else " (not quite what you asked for)"
        lines += ["", f"{number}. {_film_line(pick.film, pick.showing)}{filler}", text(pick.premise, 200) or None]
        lines.append(text(where, 200))
        options.append(clipped(f"{number}. {pick.film.title}, {where}", LONGEST_POLL_OPTION))
    # A router's credit would tell how somebody travels, and none of its figures is shown here.
    details = say(
        f"{'Both' if people == 2 else f'All {people}'} of you can get to these:",
        *lines,
        footnotes(programme.notes, programme.credits),
        buttons=[[_settle(night)]],
    )
    return [details, Reply("Which one? The votes of those who joined count.", poll=tuple(options), poll_tag=night.poll)]


def settled(showing: Showing, programme: Programme, now: datetime, *, only_choice: bool = False) -> Reply:
    cinema = programme.cinemas[showing.cinema_id]
    return say(
        "Just one film works for everyone:" if only_choice else "Settled:",
        _film_line(programme.films[showing.film_id], showing),
        f"{when(showing.starts, now)} {text(cinema.name)}",
        footnotes(programme.notes, programme.credits),
        buttons=[[book(showing), directions(cinema)], [in_private("When do I leave?", SHOWING + showing.id)]],
    )


def too_late(night: GroupNight) -> Reply:
    return say(
        "What you voted for has started, sold out, been withdrawn or no longer suits everyone.",
        buttons=[[press("Find others", "find", night.token)]],
    )


def _film_line(film: Film, showing: Showing) -> str:
    """An access label on every option would give away a member's need."""
    labels = tuple(label for label in showing.labels if label not in ACCESS_LABELS)
    return film_line(film, replace(showing, labels=labels))


def _settle(night: GroupNight) -> Button:
    return press("Settle it now", "settle", night.token, night.poll)


def _join_and_find(night: GroupNight) -> list[Button]:
    return [in_private("Join", JOIN + night.token), press("Find showings", "find", night.token)]


def in_private(label: str, payload: str) -> Button:
    return Button(label, url=f"https://t.me/{{bot}}?start={payload}")
