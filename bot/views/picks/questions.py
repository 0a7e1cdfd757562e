"""What the bot asks when a request lacks something, and the menus that correct one."""

from collections.abc import Sequence
from dataclasses import replace

from bot.messages.reply import Reply
from bot.views.picks import request
from bot.views.wording import BY, MY_PICKS, TONIGHT, footnotes, in_rows, press, say, text
from engine.domain.party import Member
from engine.domain.place import Place
from engine.domain.programme import Programme
from engine.mood.words import CHOICES

TIMES = {"Now": "now", "Tonight": "tonight", "Late": "late show", "Tomorrow": "tomorrow", "Weekend": "this weekend"}
_TIME_BUTTONS = in_rows([press(label, "when", phrase) for label, phrase in TIMES.items()], 3)

HOW_DO_YOU_FEEL = say(
    "How do you feel? Tap one, or tell me in your own words.",
    buttons=in_rows([press(word.capitalize(), "mood", word) for word in CHOICES], 4),
)
WHAT_TO_CHANGE = say(
    "Tap a change, or type one, such as “tomorrow at 7” or “within 15 minutes”.",
    buttons=[
        *_TIME_BUTTONS,
        *in_rows([press(words.capitalize(), "change", mode) for mode, words in BY.items()], 2),
        [press("Closer", "change", "closer"), press("Further", "change", "further")],
        [press("Another place", "menu", "place")],
    ],
)
NOT_UNDERSTOOD = say(
    "I didn't catch a place, a time, a wish or a mood in that. Try “later”, “no horror” or “is the first one funny?”.",
    buttons=[[MY_PICKS, press("Help", "help")]],
)
NOTHING_IN_FORWARD = say("I read that for mood, and found none to speak of.", buttons=[[MY_PICKS]])
LOCATION_FAILED = say("Your app did not send a location. Type where you are instead: an area, a street or a postcode.")
LIKE_WHICH = say("Which film should it feel like? Send me its title.", buttons=[[TONIGHT]])


def where_are_you(programme: Programme, so_far: Member | None = None) -> Reply:
    question = say(
        request.looking_for(so_far) if so_far else None,
        "Where are you? Type an area, a street or a postcode, or share your location.",
        footnotes(programme.notes, ()),
    )
    return replace(question, asks_location=True)


def unknown_film(title: str) -> Reply:
    advice = "Check the spelling, or name a better-known film with the same feel."
    return say(f"I don't know a film called “{text(title)}”. {advice}", buttons=[[TONIGHT]])


def unknown_place(words: str, programme: Programme) -> Reply:
    if words.casefold() in ("home", "work"):
        lead = f"I don't know where {words.casefold()} is: /settings can save it. For now, type"
    else:
        lead = f"I couldn't find “{text(words, 60)}”. Try"
    question = f"{lead} a nearby area, a postcode or a cinema's name, or share your location."
    return replace(say(question, footnotes(programme.notes, ())), asks_location=True)


def which_place(places: Sequence[Place], serial: str, button: str = "place") -> Reply:
    choices = [[press(place.name, button, serial, position)] for position, place in enumerate(places)]
    return say("Which one do you mean?", footnotes((), (place.credit for place in places)), buttons=choices)


def wanted_or_not(words: str, serial: str) -> Reply:
    choices = [press(label, "unsure", serial, at) for at, label in enumerate(("I want that", "Avoid it", "Neither"))]
    return say(f"About “{text(words)}”: do you want that, or should I avoid it?", buttons=[choices])


def when(question: str) -> Reply:
    return say(text(question, 300), buttons=_TIME_BUTTONS)


def unknown_other_place(words: str) -> Reply:
    advice = "Tell me a nearby area or a postcode, as in “she's in Camden”."
    return say(f"I couldn't find “{text(words, 60)}”. {advice}", buttons=[[MY_PICKS]])
