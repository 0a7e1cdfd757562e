"""The settings that are typed rather than tapped: places, cinemas and subjects to avoid."""

from collections.abc import Sequence
from dataclasses import replace

from bot.messages.reply import Button, Reply
from bot.store.people.preferences import Preferences
from bot.views.wording import in_rows, press, say, text
from engine.domain.programme import Programme
from engine.identity.index import short_id

USUAL_PLACES = ("home", "work")
MOST_PLACES = 8
MOST_CINEMA_BUTTONS = 40
MOST_SUBJECTS, LONGEST_SUBJECT = 20, 60
_BACK = press("Back to settings", "settings")

WHAT_NAME = say("What shall I call it? A word or two, such as <i>gym</i> or <i>mum's</i>.", buttons=[[_BACK]])
BAD_NAME = say(
    "I need a word or two that means nothing else to me: no time, film or cinema.",
    buttons=[[press("Try another name", "save-place"), _BACK]],
)
TOO_MANY_PLACES = say(
    f"I keep up to {MOST_PLACES} places, home and work included. Remove one first.",
    buttons=[[press("My places", "settings", "places")]],
)
WHICH_CINEMAS = {
    "favourite": say("Which cinemas or chains are your favourites? Separate them with commas.", buttons=[[_BACK]]),
    "excluded": say("Which cinemas or chains shall I leave out? Separate them with commas.", buttons=[[_BACK]]),
}
WHICH_SUBJECTS = say(
    "What shall I keep away from? A few words each, with commas between: <i>clowns, plane crashes</i>.",
    buttons=[[_BACK]],
)
TOO_MANY_SUBJECTS = say(
    f"I keep up to {MOST_SUBJECTS} subjects, of {LONGEST_SUBJECT} characters each. Send fewer words, or remove some.",
    buttons=[[press("My subjects", "settings", "avoid")]],
)


def where_is(name: str) -> Reply:
    how = "Type an area, a street or a postcode, or share a location. I keep it until you remove it."
    return replace(say(f"Where is {text(name)}? {how}"), asks_location=True)


def unknown_cinemas(typed: Sequence[str], kind: str, programme: Programme) -> Reply:
    names = sorted({cinema.chain or cinema.name for cinema in programme.cinemas.values()})
    return say(
        f"I don't know a cinema called “{text(', '.join(typed))}”. I know {text(', '.join(names), 600)}.",
        buttons=[[press("Try again", "cinemas", kind), _BACK]],
    )


def state(page: str, preferences: Preferences) -> list[str]:
    """Plain text."""
    if page == "places":
        return [f"{name} is {place.name}" for name, place in preferences.places.items()]
    if page == "cinemas":
        liked, excluded = sorted(preferences.favourite_cinemas), sorted(preferences.excluded_cinemas)
        return [*(f"♥ {name}" for name in liked), *(f"not {name}" for name in excluded)]
    return sorted(preferences.avoided_words) if page == "avoid" else []


def buttons(page: str, preferences: Preferences) -> list[Sequence[Button]]:
    if page == "places":
        adding = [
            *(press(f"Set {name}", "save-place", name) for name in USUAL_PLACES),
            press("Add another", "save-place"),
        ]
        return [adding, *in_rows([press(f"✕ {name}", "drop-place", name) for name in preferences.places], 3)]
    if page == "cinemas":
        named = sorted(preferences.favourite_cinemas | preferences.excluded_cinemas)[:MOST_CINEMA_BUTTONS]
        adding = [press("Add favourites", "cinemas", "favourite"), press("Exclude some", "cinemas", "excluded")]
        return [adding, *in_rows([press(f"✕ {name}", "drop-cinema", short_id(name)) for name in named], 2)]
    if page == "avoid":
        typed = [press(f"✕ {words}", "drop-subject", short_id(words)) for words in sorted(preferences.avoided_words)]
        return [[press("Type another subject", "subjects")], *in_rows(typed, 2)]
    return []
